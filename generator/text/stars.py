"""Decides which stars in a text are bold or italic markup, and which are signs, as in `2*X` or `*/*`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from generator.text.scripts import has_script

_STARS = re.compile(r"\\.|(\*+)")
_CANNOT_START = re.compile(r"[/)\]},;:=×]|\.(?![.\d])|[+\-−]\*(?!\*)")
"""What no italic text begins with."""
_CANNOT_END = "/([{=×"
_LETTERS_BEFORE = re.compile(r"[^\W\d_]*$")
_LETTERS_AFTER = re.compile(r"[^\W\d_]*")
_NUMBER = re.compile(r"\.?\d")
_WITH_UNIT = re.compile(r"\d[%°\"'″′$€£]\*\d")
_LONGEST_WORD = 40


@dataclass(slots=True)
class StarRun:
    """A row of stars: how many are unpaired and so print, and how the paired ones change the depth of each style."""

    start: int
    end: int
    spare: int
    bold: int = 0
    italic: int = 0


def pair_stars(text: str, spans: Iterable[tuple[int, int]]) -> list[StarRun]:
    """Pairs the rows of stars at `spans`. Stars count only in pairs that touch their text."""
    runs = [StarRun(start, end, end - start) for start, end in spans]
    unclosed: list[StarRun] = []
    for run in runs:
        before, after = text[run.start - 1 : run.start], text[run.end : run.end + 1]
        single = run.spare == 1
        if single and _NUMBER.match(text, run.end) and (before.isdigit() or _has_unit(text, run)):
            continue
        # Stars that lead into a word after a bracket or quote open, as in **Gain (*once*)**.
        opening = (before in "([“‘«" and after.isalnum()) or (single and before in _CANNOT_END)
        if before.strip() and not opening and _close(text, run, unclosed) == "product":
            continue
        times_fraction = before.isalnum() and after == "."
        if run.spare and after.strip() and not (single and (times_fraction or _CANNOT_START.match(text, run.end))):
            unclosed.append(run)
    return runs


def literal_stars(text: str) -> set[int]:
    """The offsets of the stars that are no part of any markup."""
    spans = [match.span() for match in _STARS.finditer(text) if match[1]]
    paired = pair_stars(text, spans)
    return {at for run in paired if run.spare == run.end - run.start for at in range(run.start, run.end)}


def _close(text: str, run: StarRun, unclosed: list[StarRun]) -> Literal["product"] | None:
    """Pairs the run with what it can close, unless it is a times sign within them."""
    in_word = text[run.end : run.end + 1].isalnum()
    while run.spare and unclosed:
        opener = unclosed[-1]
        if _is_product(text, opener, run):
            if not _joins_operands(text, opener):
                return "product"
            unclosed.pop()
            continue
        if {opener.spare, run.spare} == {1, 2} and in_word and not (run.bold or run.italic):
            break  # the other style begins inside a word, as in *un**bold**ed*
        taken = min(opener.spare, run.spare, 2)
        if taken == 2:
            opener.bold, run.bold = opener.bold + 1, run.bold - 1
        else:
            opener.italic, run.italic = opener.italic + 1, run.italic - 1
        opener.spare -= taken
        run.spare -= taken
        if not opener.spare:
            unclosed.pop()
    return None


def _joins_operands(text: str, run: StarRun) -> bool:
    """Whether the stars stand where a times sign could. In scripts without spaces, all markup stands so."""
    before, after = text[run.start - 1 : run.start], text[run.end : run.end + 1]
    if before in ("", " ") or after in ("", " ") or run.bold or run.italic:
        return False
    are_operands = (before.isalnum() or before in ")]}") and (after.isalnum() or after in "([{")
    return are_operands and not has_script("unspaced", before + after) and not has_script("hangul", after)


def _has_unit(text: str, run: StarRun) -> bool:
    """Whether a number with a sign after it, such as 50%, is multiplied by another."""
    return run.start > 1 and bool(_WITH_UNIT.fullmatch(text, run.start - 2, run.end + 1))


def _is_product(text: str, opener: StarRun, closer: StarRun) -> bool:
    """Whether one of two rows of stars is arithmetic, so that they make no pair."""
    opens_inside, closes_inside = _joins_operands(text, opener), _joins_operands(text, closer)
    if not opens_inside and not closes_inside:
        return False
    between = text[opener.end : min(closer.start, opener.end + _LONGEST_WORD)]
    if opens_inside and closes_inside:
        if opener.spare > 1 and closer.spare > 1:
            return " " in between and text[opener.end].isdigit() and text[closer.end].isdigit()
        return opener.spare == 1 and not _is_syllable(text, opener, closer)
    if opens_inside:
        return opener.spare == 1 and (closer.spare > 1 or (" " in between and text[opener.start - 1].isalnum()))
    # Italics may end inside a word, as in *word*s, but a figure or a capital on either side makes it a product.
    neighbours = text[closer.start - 1] + text[closer.end]
    return closer.spare == 1 and not (neighbours.isalpha() and neighbours[1].islower())


def _is_syllable(text: str, opener: StarRun, closer: StarRun) -> bool:
    """Tells `un*believ*able` from `a*b*c` and `gold*wood*stone`."""
    before = _LETTERS_BEFORE.search(text, max(opener.start - _LONGEST_WORD, 0), opener.start)
    after = _LETTERS_AFTER.match(text, closer.end)
    assert before and after
    if closer.start - opener.end > _LONGEST_WORD:
        return False
    parts = before[0], text[opener.end : closer.start], after[0]
    lengths = list(map(len, parts))
    word = "".join(parts)
    return word.isalpha() and word[1:].islower() and min(lengths) > 1 and min(lengths[0], lengths[2]) < 3
