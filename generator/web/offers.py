"""The games that the page offers when it was started on none, each with the face that stands for it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generator.faces import FaceRenderer
from generator.game import Game, read
from generator.game.locate import GAME_FILE
from generator.impose import Press
from generator.problems import GameError
from generator.proofing.drawing import page_of
from generator.scene.fingerprint import Fingerprints
from generator.web.pictures import PictureSubject, face_subject
from generator.web.showing import printed_cards


class OfferedGame(NamedTuple):
    """`game` is None if it cannot be read."""

    name: str
    own: bool
    game: Game | None = None
    cover: PictureSubject | None = None


def games_in(folder: Path) -> dict[str, Path]:
    """Those directly inside it. A link could lead anywhere, and is not followed."""
    with suppress(OSError):
        found = (path.parent for path in folder.glob(f"*/{GAME_FILE}"))
        return {path.name: path for path in sorted(found) if not path.is_symlink()}
    return {}


def offer_game(path: Path, *, own: bool) -> OfferedGame:
    try:
        game = read(path)
    except GameError:
        return OfferedGame(path.name, own)
    for _, component, card in printed_cards(game):
        if front := FaceRenderer(game, page_of(Press())).face(component, card, "front"):
            return OfferedGame(path.name, own, game, face_subject(front.likeness, Fingerprints()))
    return OfferedGame(path.name, own, game)
