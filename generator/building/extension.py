"""Finds what an owner of a base game lacks of a game that extends it, for `--added`."""

from collections.abc import Sequence
from dataclasses import replace

from generator.game.model import Game
from generator.problems import GameError, UsageError, errors, quote
from generator.proofing.options import Options
from generator.proofing.proof import Proof, prove
from generator.proofing.tasks import workers_for
from generator.reprints.changes import Changes, compare_designs
from generator.reprints.inventory import DesignRecord, common_backs, inventory
from generator.reprints.notes import ChangeNote


def require_base(game: Game) -> None:
    if not game.base and not errors(game.problems):
        raise UsageError(f"--added is for a game that extends another, and {quote(game.title)} has no `extends`")


def added_to_base(proof: Proof, options: Options, records: Sequence[DesignRecord]) -> Changes:
    """A piece that differs only by showing the new title, version or credits is not worth printing again."""
    game, base = proof.game, proof.game.base
    assert base
    held = _inventory(base, options)
    retitled = replace(game, title=base.title, version=base.version, credits=base.credits)
    if (game.title, game.version, game.credits) != (base.title, base.version, base.credits):
        records = _inventory(retitled, options)
    # A box says how many cards it holds, so it would be printed again for every card that is added.
    boxes = {name for name, each in game.components.items() if each.kind == "box" and name in base.components}
    boxes -= set(options.only)
    changes = compare_designs(*([each for each in side if each.component not in boxes] for side in (held, records)))
    own = tuple(name for name in game.documents if _has_own_text(game, name) or name in options.only)
    notes = [
        ChangeNote("old-box", name)
        for name in sorted(boxes)
        if game.components[name].size != base.components[name].size or _is_deeper(game, base, name)
    ]
    if changes.copies or changes.remove:
        notes += (ChangeNote("base-outdated", name) for name in game.documents if name not in own)
    return replace(changes, documents=own, remarks=tuple(notes), base=base.title)


def _is_deeper(game: Game, base: Game, box: str) -> bool:
    now, before = (getattr(each.components[box].solid, "depth", 0) for each in (game, base))
    return bool(now > before)


def _has_own_text(game: Game, name: str) -> bool:
    document = game.documents[name]
    is_new = game.base is not None and name not in game.base.documents
    return is_new or any(game.files.is_own(each.source.name) for each in (document, *document.additions))


def _inventory(game: Game, options: Options) -> list[DesignRecord]:
    plain = Options(paper=options.paper, layout=options.layout, players=options.players)
    with workers_for(replace(game, documents={})) as workers:
        proof = prove(workers, plain, painted=True)
    if failures := errors(proof.game.problems):
        raise GameError(failures)
    return inventory(proof, common_backs(proof.designs))
