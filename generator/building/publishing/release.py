"""A game in; the pack that its designer uploads out: a build for each paper, ink and layout, a README and a zip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from generator.building.build import render_build
from generator.building.drawing import Progress
from generator.building.options import Options, settle_press
from generator.building.output import default_out
from generator.building.proof import Proof, prove
from generator.building.publishing import pack
from generator.choices import Layout
from generator.game.model import Game
from generator.problems import GameError, Problem, errors
from generator.translation import in_language

_PAPERS = ("a4", "letter")
_ONE_SIDED = "one-sided"


class Edition(NamedTuple):
    """One folder of the pack. `way` is "duplex", "fold" or, for a game without backs, "one-sided"."""

    paper: str
    low_ink: bool
    way: str

    @property
    def folder(self) -> str:
        return f"{self.paper}-{'low-ink' if self.low_ink else 'colour'}-{self.way}"


@dataclass(frozen=True, slots=True)
class Release:
    """What a release wrote, and its warnings."""

    title: str
    out: Path
    editions: tuple[Edition, ...]
    archive: Path
    problems: tuple[Problem, ...]


def release_game(game: Game, out: Path | None, options: Options, progress: Progress | None = None) -> Release:
    """`options` holds what the editions share. Nothing is written until every one of them has been made."""
    game = in_language(game, options.lang)
    has_backs = any(card.back and card.count for component in game.components.values() for card in component.cards)
    editions = _editions(("duplex", "fold") if has_backs else (_ONE_SIDED,))
    out = out or default_out(game, "-release")
    contents = {pack.README: _readme(game, editions).encode()}
    problems: dict[Problem, None] = {}
    proof: Proof | None = None
    for done, edition in enumerate(editions):
        if progress:
            progress(f"Making {edition.folder}", done, len(editions))
        own = replace(options, paper=edition.paper, low_ink=edition.low_ink, layout=_layout(game, edition))
        if proof and edition.way == "fold":
            # Faces and rules do not depend on the layout, so those of the duplex edition before it serve again.
            proof = replace(proof, press=settle_press(game, own))
        else:
            proof = prove(game, own)
            problems |= dict.fromkeys(proof.problems)
            if proof.problems if options.strict else errors(proof.problems):
                raise GameError(tuple(problems))
        built = render_build(proof, own, out / edition.folder)
        contents |= {f"{edition.folder}/{name}": data for name, data in built.contents.items()}
    if progress:
        progress("Packing", len(editions), len(editions))
    folders = [edition.folder for edition in _editions(("duplex", "fold", _ONE_SIDED))]
    archive = pack.write_pack(out, game.edition, contents, folders, game.files.read)
    return Release(game.title, out, tuple(editions), archive, tuple(problems))


def _editions(ways: Sequence[str]) -> list[Edition]:
    return [Edition(paper, low_ink, way) for paper in _PAPERS for low_ink in (False, True) for way in ways]


def _layout(game: Game, edition: Edition) -> Layout:
    if edition.way == "fold":
        return "fold"
    # Without backs these two place pieces alike, but the guide of one asks for card and the other's for sleeves.
    return "sleeve" if edition.way == _ONE_SIDED and game.printing.layout in (None, "sleeve") else "duplex"


def _readme(game: Game, editions: Sequence[Edition]) -> str:
    say = game.say
    meanings = [
        ("a4", say("A4 paper, as in most of the world")),
        ("letter", say("Letter paper, as in the USA and Canada")),
        ("colour", say("the full art")),
        ("low-ink", say("lighter art, to save ink or for a black-and-white printer")),
    ]
    if len({edition.way for edition in editions}) > 1:
        meanings += [
            ("duplex", say("for a printer that prints on both sides")),
            ("fold", say("for any printer: print one side, then fold and glue")),
        ]
    a4, letter = (Edition(paper, False, editions[-1].way).folder for paper in _PAPERS)
    paragraphs = [
        " ".join(f"{game.title} {game.version or ''}".split()),
        say("Print just one folder: each holds the whole game. Choose by the words in its name."),
        "\n".join(f"  {word:<9}{meaning}" for word, meaning in meanings),
        say("If in doubt, take {folder}, or {other} for Letter paper.", folder=a4, other=letter),
        say("Open {guide} first. It says what goes on which paper, and what else you need.", guide="print-guide.pdf"),
        say('Always print at "Actual size" (100%), never "Fit to page".'),
        *game.credits,
        pack.SIGNATURE,
    ]
    return "\n\n".join(paragraphs) + "\n"
