"""Chooses what goes in each file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator import limits
from generator.problems import UsageError
from generator.proofing.choosing import DesignChoice, file_stem
from generator.proofing.options import Options
from generator.proofing.proof import Design, Proof
from generator.reprints.changes import Changes
from generator.reprints.inventory import design_label


class Selection(NamedTuple):
    """Keyed by file name, without its ending."""

    designs: Mapping[str, list[Design]]
    documents: tuple[str, ...]
    changes: Changes | None = None
    """Those of a reprint's changes that `--only`, `--card` and `--where` leave."""


def select_for_files(proof: Proof, options: Options, changes: Changes | None = None) -> Selection:
    """With `changes`, only the copies that are lacking and the documents that are new. That may well be nothing."""
    choice = DesignChoice(proof.game, options.only, options.cards, options.where)
    chosen = [
        Design(component, card, copies, drawn)
        for component, card, needed, drawn in proof.designs
        if (copies := choice.copies(component, card, needed))
    ]
    documents = tuple(filter(choice.has_document, proof.documents))
    if (options.only or choice.by_card) and not chosen and not documents:
        raise UsageError("that choice of --only, --card and --where leaves nothing to print")
    if sum(design.copies for design in chosen) > limits.PIECES:
        raise UsageError(f"--card asks for more than {limits.PIECES:,} pieces")
    if changes is not None:
        changes = _narrowed(changes, chosen, choice, by_component=bool(options.only))
        documents = tuple(name for name in documents if name in changes.documents)
        chosen = [each._replace(copies=changes.copies[_key(each)]) for each in chosen if _key(each) in changes.copies]
    designs: dict[str, list[Design]] = {}
    for design in chosen:
        designs.setdefault(file_stem(design.component), []).append(design)
    return Selection(designs, documents, changes)


def _key(design: Design) -> tuple[str, str]:
    return design.component.name, design.card.id


def _narrowed(changes: Changes, chosen: Sequence[Design], choice: DesignChoice, *, by_component: bool) -> Changes:
    """Nobody should be told to take out a card whose replacement this build leaves unprinted."""
    asked, remove = {_key(design): design for design in chosen}, changes.remove
    if choice.by_card:
        names = {(each.component.name, design_label(each.card.name, each.card.id)) for each in chosen}
        remove = tuple(each for each in remove if (each.component, each.name) in names)
    elif by_component:
        components = {component for component, _ in asked}
        remove = tuple(each for each in remove if each.component in components)
    copies = {
        key: asked[key].copies if choice.is_counted(asked[key].component, asked[key].card) else lacking
        for key, lacking in changes.copies.items()
        if key in asked
    }
    return replace(changes, copies=copies, remove=remove)
