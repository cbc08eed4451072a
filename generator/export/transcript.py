"""Lists a scene's words, a line at a time and in reading order."""

from collections.abc import Iterator
from itertools import groupby
from unicodedata import bidirectional

from generator.scene import GlyphRun, Group


def transcript(scene: Group) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in _lines(scene))))


def _lines(group: Group) -> Iterator[str]:
    if group.reading:
        yield group.reading
        return
    written = (child for child in group.children if isinstance(child, Group | GlyphRun))
    for _, nodes in groupby(written, lambda node: node.y if isinstance(node, GlyphRun) else None):
        words: list[str] = []
        for node in nodes:
            if isinstance(node, Group):
                yield from _lines(node)
            else:
                words += (word.text for word in node.words)
        yield "".join(_as_read(words))


def _as_read(words: list[str]) -> list[str]:
    """Words stand from left to right. Those that go against most of their line are a stretch to be read backwards."""
    ways = [_way(word) for word in words]
    if "R" not in ways:
        return words
    against = "R"
    if ways.count("R") >= ways.count("L"):
        words, ways, against = words[::-1], ways[::-1], "L"
    strong = (index for index, way in enumerate(ways) if way)
    for way, indexes in groupby(strong, ways.__getitem__):
        stretch = list(indexes)
        if way == against:
            span = slice(stretch[0], stretch[-1] + 1)
            words[span] = words[span][::-1]
    return words


def _way(word: str) -> str:
    return next((kind.replace("AL", "R") for kind in map(bidirectional, word) if kind in ("L", "R", "AL")), "")
