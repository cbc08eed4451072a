"""Bends a line of text along a `textPath`."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from generator.problems import error
from generator.scene import GlyphRun, Group, Matrix, Node, Path, Shape, Word
from generator.scene.bounds import bounds
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.shapes import outline
from generator.svg.syntax import values
from generator.svg.syntax.pathdata import parse_path
from generator.svg.text.tracks import PathBaseline
from generator.svg.walk import Walk
from generator.text.scripts import has_script

_side = values.keyword("left right")
_RULE_STEPS = 48

Placed = tuple[tuple[Node, ...], Matrix]


class TextPath(NamedTuple):
    """The track that a `textPath` follows, and how far along it the text is anchored."""

    element: Element
    track: PathBaseline
    offset: float


class _Letter(NamedTuple):
    """`matrix` leads to the straight line, on which the letter's middle is at `middle`."""

    node: Node
    matrix: Matrix
    middle: float
    half_width: float
    inked: bool = True


def read_text_path(walk: Walk, element: Element, scope: Scope) -> TextPath | None:
    """None, after saying why, if there is no path to follow."""
    claimed = 0.0
    if data := element.attributes.get("path"):
        path = parse_path(data).path
    elif not (href := element.attributes.get("href")):
        walk.fault(element, "this <textPath> has no path to follow", 'add href="#id", with the id of a path')
        return None
    elif target := walk.find(href, element, "path", *sorted(vocabulary.SHAPES - {"path"})):
        inner, own = walk.enter(target.element, scope)
        found = outline(walk, target.element, inner)
        path = found.path.transformed(own.transform) if found else Path("", ())
        claimed = walk.read(target.element, "pathLength", values.number, 0.0)
    else:
        return None
    walk.limit_parts(len(path.verbs) // 10, element)
    track = PathBaseline(path, backwards=walk.read(element, "side", _side, "left") == "right")
    if not 0 < track.length < values.LARGEST:
        walk.fault(element, "the path that this text follows has no length", "draw it with at least two points")
        return None
    start = walk.read(element, "startOffset", values.length, values.Length(0))
    offset = start.resolve(scope.style.font_size, (track.length, track.length))
    if start.unit != "%" and claimed > 1 / values.LARGEST:
        offset *= track.length / claimed
    return TextPath(element, track, offset)


def bend_along_path(walk: Walk, text_path: TextPath, line: list[Placed], words: str) -> Group:
    """In `line`, x is the distance along the track and y the distance below it."""
    track = text_path.track
    letters = [letter for nodes, matrix in line for node in nodes for letter in _letters(node, matrix)]
    walk.limit_parts(len(letters) // 10, text_path.element)
    inked = [letter for letter in letters if letter.inked]
    if inked and (fault := _overrun(track, inked)):
        hint = "shorten the text, make it smaller, lengthen the path, or change startOffset"
        if walk.origin.template:
            message = f"the text does not fit: {fault}"
            walk.problems.append(error("overflow", message, text_path.element.place, hint=hint, subject=words))
        else:
            walk.fault(text_path.element, f"the text is cut short: {fault}", hint)
            letters = [letter for letter in letters if track.closed or 0 <= letter.middle <= track.length]
    # PDF readers put loose letters in order from left to right, which would scramble those on a ring.
    reading = "" if has_script("right-to-left", words) else words
    return Group(tuple(_place_on_path(letter, track) for letter in letters), reading=reading)


def _overrun(track: PathBaseline, letters: list[_Letter]) -> str | None:
    """As in SVG, a letter is on the path as long as its middle is. On a loop, the last must not meet the first."""
    first = min(letter.middle - letter.half_width for letter in letters)
    last = max(letter.middle + letter.half_width for letter in letters)
    early = min(letter.middle for letter in letters) < 0
    off = early or max(letter.middle for letter in letters) > track.length
    if last - first > track.length and (off or track.closed):
        return f"it is {math.ceil(100 * ((last - first) / track.length - 1))}% longer than its path"
    return f"it runs off the {'start' if early else 'end'} of its path" if off and not track.closed else None


def _letters(node: Node, matrix: Matrix) -> Iterator[_Letter]:
    if not isinstance(node, GlyphRun):
        if box := bounds(node, matrix, painted=False):
            yield _Letter(node, matrix, box.centre[0], box.width / 2, not isinstance(node, Shape))
        return
    x = node.x
    for cluster in (cluster for word in node.words for cluster in clusters(word)):
        half = cluster.width * node.size / 2
        inked = bool(cluster.text.strip() and (node.fill or node.stroke))
        yield _Letter(
            node._replace(x=x, words=(cluster,)),
            matrix,
            matrix.e + (x + half) * _squeeze(matrix),
            half * _squeeze(matrix),
            inked,
        )
        x += 2 * half


def _squeeze(matrix: Matrix) -> float:
    return math.hypot(matrix.a, matrix.b)


def clusters(word: Word) -> Iterator[Word]:
    """Accents stay with their letters."""
    first, glyphs = 0, word.glyphs
    for stop in range(1, len(glyphs) + 1):
        if stop == len(glyphs) or (glyphs[stop].text and glyphs[stop].advance):
            yield Word("".join(glyph.text for glyph in glyphs[first:stop]), glyphs[first:stop])
            first = stop


def _place_on_path(letter: _Letter, track: PathBaseline) -> Node:
    node = letter.node
    if isinstance(node, Shape) and (rule := node.path.transformed(letter.matrix).bounds()):
        distances = [rule.x + rule.width * step / _RULE_STEPS for step in range(_RULE_STEPS + 1)]
        upper, lower = ([track.at(x).apply(0, y) for x in distances] for y in (rule.y, rule.bottom))
        return node._replace(path=Path.through([*upper, *reversed(lower)], closed=True))
    return Group((node,), track.at(letter.middle) @ Matrix.translation(-letter.middle, 0) @ letter.matrix)
