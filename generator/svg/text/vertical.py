"""Turns lines of text into columns that run from right to left.

A column is a line turned a quarter clockwise, in which Chinese, Japanese and Korean characters are stood up again.
"""

import unicodedata
from collections.abc import Iterator
from itertools import groupby

from generator.scene import GlyphRun, Group, Matrix, Node, Word
from generator.svg.reading.tree import Element
from generator.svg.styling.style import Style
from generator.svg.text.textpath import clusters
from generator.svg.walk import Walk

TURN = Matrix.rotation(90)
"""From the space in which columns are set as lines."""
_LEFTWARDS = ("tb", "tb-rl", "vertical-rl", "sideways-rl")
_RIGHTWARDS = ("tb-lr", "vertical-lr", "sideways-lr")
_EM_MIDDLE = 0.38
"""How far above the baseline the middle of an ideograph is, in ems."""


def in_columns(style: Style) -> bool:
    return style.writing_mode in _LEFTWARDS


def stands_up(style: Style) -> bool:
    """Whether any character is turned back."""
    return in_columns(style) and "sideways" not in style.writing_mode + style.text_orientation


def report_unsupported_modes(walk: Walk, element: Element, style: Style) -> None:
    if style.writing_mode in _RIGHTWARDS:
        walk.unsupported(element, f'writing-mode "{style.writing_mode}" is not supported', "use vertical-rl")
    elif stands_up(style) and style.text_orientation == "upright":
        walk.unsupported(element, 'text-orientation "upright" is not supported', "put each letter on its own line")


def as_columns(node: Node, style: Style, words: str) -> Group:
    if not stands_up(style) or not any(map(_is_wide_letter, words)):
        return Group((node,), TURN)
    # PDF readers would take upright characters row by row.
    return Group(tuple(_upright(node)), TURN, reading=words.replace("\n", " "))


def _upright(node: Node) -> Iterator[Node]:
    if isinstance(node, Group) and not node.clip:  # an icon is always clipped
        yield node._replace(children=tuple(part for child in node.children for part in _upright(child)))
    elif isinstance(node, GlyphRun):
        x = node.x
        for wide, group in groupby((cluster for word in node.words for cluster in clusters(word)), _is_wide):
            for words in [(cluster,) for cluster in group] if wide else [tuple(group)]:
                run = node._replace(x=x, words=words)
                middle = x + run.width / 2, node.y - _EM_MIDDLE * node.size
                yield Group((run,), Matrix.rotation(-90, *middle)) if wide else run
                x += run.width
    else:
        yield node


def _is_wide(cluster: Word) -> bool:
    return bool(cluster.text) and _is_wide_letter(cluster.text[0])


def _is_wide_letter(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in ("W", "F")
