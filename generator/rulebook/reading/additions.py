"""Puts the sections of house rules into the document that they add to."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from generator.problems import Place, Problem, error, quote, suggest
from generator.rulebook.blocks import Block, Heading, PageBreak, WideBlock, unwrapped


class _Entry(NamedTuple):
    """A block and the wide block that holds it, if any. A section may begin or end inside a wide block."""

    block: Block
    wide: WideBlock | None


def with_addition(
    base: Sequence[Block], addition: Sequence[Block], credits: Place | None, problems: list[Problem]
) -> list[Block]:
    """A section goes where its heading says. The rest goes last, or before a last section with the credits."""
    entries, added = _entries(base), _entries(addition)
    main_level = _main_level(entries)
    placed_after: dict[str, int] = {}
    rest: list[_Entry] = []
    start = 0
    while start < len(added):
        heading = added[start].block
        if not isinstance(heading, Heading) or not (name := heading.replaces or heading.after):
            rest.append(added[start])
            start += 1
            continue
        section = added[start : _section_end(added, start)]
        start += len(section)
        headings = {a: n for n, (b, _) in enumerate(entries) if isinstance(b, Heading) for a in (b.anchor, *b.aliases)}
        if name not in headings:
            hint = suggest(name, headings) or "name a heading of the base's rules"
            problems.append(error("unknown-heading", f"no heading is {quote('#' + name)}", heading.place, hint=hint))
            rest += section
            continue
        first = headings[name]
        end, old = _section_end(entries, first), entries[first].block
        assert isinstance(old, Heading)
        section = _at_level(section, old.level)
        if heading.replaces:
            # Links to any heading that is taken out lead to the new one.
            aliases = tuple(anchor for anchor, index in headings.items() if first <= index < end)
            section[0] = section[0]._replace(block=heading._replace(level=old.level, aliases=aliases))
            entries[first:end] = section
        else:
            end += placed_after.get(name, 0)
            placed_after[name] = placed_after.get(name, 0) + len(section)
            entries[end:end] = section
    mains = [n for n, (block, _) in enumerate(entries) if isinstance(block, Heading) and block.level == main_level]
    has_credits = len(mains) > 1 and any(block.place == credits for block, _ in entries[mains[-1] :])
    end = mains[-1] if has_credits else len(entries)
    entries[end:end] = _at_level(rest, main_level) if main_level else rest
    return _blocks(entries)


def _entries(blocks: Sequence[Block]) -> list[_Entry]:
    return [_Entry(inner, b if isinstance(b, WideBlock) else None) for b in blocks for inner in unwrapped([b])]


def _blocks(entries: Sequence[_Entry]) -> list[Block]:
    blocks: list[Block] = []
    for _, group in groupby(entries, lambda entry: id(entry.wide)):
        inner, (wide, *_) = zip(*group, strict=True)
        blocks += [wide._replace(blocks=inner)] if wide else inner
    return blocks


def _levels(entries: Sequence[_Entry]) -> list[int]:
    return [block.level for block, _ in entries if isinstance(block, Heading)]


def _main_level(entries: Sequence[_Entry]) -> int | None:
    """The level of the main headings, passing over a title above all the others."""
    levels = _levels(entries)
    titled = levels[:1] == [1] and levels.count(1) == 1 and isinstance(entries[0].block, Heading)
    return min(levels[1:], default=2) if titled else min(levels, default=None)


def _section_end(entries: Sequence[_Entry], start: int) -> int:
    """A page break at its end belongs to the next section."""
    (level,) = _levels(entries[start : start + 1])
    later = range(start + 1, len(entries))
    end = next((n for n in later if isinstance(b := entries[n].block, Heading) and b.level <= level), len(entries))
    return end - isinstance(entries[end - 1].block, PageBreak)


def _at_level(entries: Sequence[_Entry], level: int) -> list[_Entry]:
    """With their outermost headings at that level, however many # they were written with."""
    shift = level - min(_levels(entries), default=level)
    return [_Entry(b._replace(level=b.level + shift) if isinstance(b, Heading) else b, wide) for b, wide in entries]
