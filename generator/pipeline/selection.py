"""A proof and the `--only` and `--card` choices in; what goes in each file out."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.game.model import Component, Game
from generator.pipeline.options import Options
from generator.pipeline.proof import Design, Proof
from generator.problems import UsageError, quote, suggest

_SHARED_FILES = {"deck": "cards", "tokens": "tokens"}


class Selection(NamedTuple):
    """Keyed by file name, without its ending."""

    designs: Mapping[str, list[Design]]
    documents: tuple[str, ...]


def file_stem(component: Component) -> str:
    return _SHARED_FILES.get(component.kind, component.name)


def check_names(game: Game, options: Options) -> None:
    components = game.components.values()
    _require(options.only, [*game.components, *map(file_stem, components), *game.documents], "--only", "part")
    ids = [card.id for component in components for card in component.cards]
    qualified = [f"{component.name}/{card.id}" for component in components for card in component.cards]
    _require([name for name in options.cards if "/" not in name], ids, "--card", "card")
    _require([name for name in options.cards if "/" in name], qualified, "--card", "card")


def _require(asked: Iterable[str], known: list[str], flag: str, what: str) -> None:
    for name in asked:
        if name not in known:
            raise UsageError(f"{flag}: this game has no {what} {quote(name)}; {suggest(name, known)}")


def select(proof: Proof, options: Options) -> Selection:
    only, cards = set(options.only), set(options.cards)
    designs: dict[str, list[Design]] = {}
    for design in proof.designs:
        name, stem = design.component.name, file_stem(design.component)
        if (not only or only & {name, stem}) and (not cards or cards & {design.card.id, f"{name}/{design.card.id}"}):
            designs.setdefault(stem, []).append(design)
    documents = tuple(name for name in proof.documents if name in only or not (only or cards))
    if (only or cards) and not designs and not documents:
        raise UsageError("that choice of --only and --card leaves nothing to print")
    return Selection(designs, documents)
