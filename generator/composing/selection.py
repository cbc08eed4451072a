"""Chooses what goes in each file."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.problems import UsageError
from generator.proofing.options import Options, file_stem, is_chosen
from generator.proofing.proof import Design, Proof
from generator.reprints.changes import Changes
from generator.reprints.inventory import label


class Selection(NamedTuple):
    """Keyed by file name, without its ending."""

    designs: Mapping[str, list[Design]]
    documents: tuple[str, ...]
    changes: Changes | None = None
    """Those of a reprint's changes that `--only` and `--card` leave."""


def select(proof: Proof, options: Options, changes: Changes | None = None) -> Selection:
    """With `changes`, only the copies that are lacking, and no documents. That may well be nothing."""
    only, cards = set(options.only), set(options.cards)
    chosen = [each for each in proof.designs if is_chosen(each.component, each.card.id, only, cards)]
    documents = tuple(name for name in proof.documents if name in only or not (only or cards))
    if (only or cards) and not chosen and not documents:
        raise UsageError("that choice of --only and --card leaves nothing to print")
    if changes is not None:
        changes, documents = _narrowed(changes, chosen, options), ()
        chosen = [each._replace(copies=changes.copies[_key(each)]) for each in chosen if _key(each) in changes.copies]
    designs: dict[str, list[Design]] = {}
    for design in chosen:
        designs.setdefault(file_stem(design.component), []).append(design)
    return Selection(designs, documents, changes)


def _key(design: Design) -> tuple[str, str]:
    return design.component.name, design.card.id


def _narrowed(changes: Changes, chosen: Sequence[Design], options: Options) -> Changes:
    """Nobody should be told to take out a card whose replacement this build leaves unprinted."""
    keys, remove = set(map(_key, chosen)), changes.remove
    if options.cards:
        names = {(each.component.name, label(each.card.name, each.card.id)) for each in chosen}
        remove = tuple(each for each in remove if (each.component, each.name) in names)
    elif options.only:
        components = {component for component, _ in keys}
        remove = tuple(each for each in remove if each.component in components)
    return Changes({key: copies for key, copies in changes.copies.items() if key in keys}, remove)
