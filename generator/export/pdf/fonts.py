"""Shaped words in; text operators and embedded Type 0 fonts out.

A character code stands for a glyph together with its text, so that copying is right even where one glyph serves
several characters. A letter and its marks, or a whole syllable, become one glyph: readers take loose marks for separate
words, and disagree about ActualText.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from generator.export.pdf.objects import Entries, Objects, number, ref
from generator.scene import Font, Glyph, Matrix, Path, Word

_TO_UNICODE = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{}endcmap
CMapName currentdict /CMap defineresource pop
end
end
"""


class _Compound(NamedTuple):
    """A cluster's glyphs, each with its x and y."""

    parts: tuple[tuple[int, float, float], ...]
    width: float


class EmbeddedFont(dict[Word, str]):
    """One font in one file. Looking up a word gives what draws it inside a TJ array, at a font size of 1."""

    def __init__(self, font: Font, objects: Objects) -> None:
        self.number = objects.reserve()
        self._font = font
        self._objects = objects
        self._width = cache(self._measured)
        self._codes: dict[tuple[int | _Compound, str], int] = {}

    def __missing__(self, word: Word) -> str:
        parts = []
        owed = 0.0  # thousandths of an em that the viewer's pen lags behind the shaper's
        for cluster in _clusters(word.glyphs):
            shape: int | _Compound
            shape, advance, dx, dy, text = cluster[0]
            if len(cluster) > 1:
                shape, advance, dx, dy = _compound(cluster), sum(glyph.advance for glyph in cluster), 0, 0
            move = round(owed + dx * 1000)
            code = self._codes.setdefault((shape, text), len(self._codes) + 1)
            shown = f"{-move}<{code:04X}>" if move else f"<{code:04X}>"
            parts.append(f"]TJ {number(-dy)} Ts[{shown}]TJ 0 Ts[" if dy else shown)
            owed += advance * 1000 - move - self._width(shape)
        if round(owed):
            parts.append(f"{-round(owed)} ")
        self[word] = "".join(parts)
        return self[word]

    def embed(self) -> None:
        """Write the font, once every word has been looked up."""
        font, objects = self._font, self._objects
        glyphs = [glyph for glyph, _ in self._codes]
        program, ids = self._program(glyphs)
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', font.name)}"
        ascent, descent = round(font.ascent * 1000), -round(font.descent * 1000)
        descriptor: Entries = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": f"[-500 {descent} 1500 {ascent}]",
            "ItalicAngle": 0,
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": round(font.cap_height * 1000),
            "StemV": 80,
            "FontFile2": ref(objects.stream({"Length1": len(program)}, program)),
        }
        descendant = objects.add(
            {
                "Type": "/Font",
                "Subtype": "/CIDFontType2",
                "BaseFont": name,
                "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
                "FontDescriptor": ref(objects.add(descriptor)),
                "W": f"[1[{' '.join(str(self._width(glyph)) for glyph in glyphs)}]]",
                "CIDToGIDMap": ref(objects.stream({}, b"\0\0" + b"".join(own.to_bytes(2) for own in ids))),
            }
        )
        objects.fill(
            self.number,
            {
                "Type": "/Font",
                "Subtype": "/Type0",
                "BaseFont": name,
                "Encoding": "/Identity-H",
                "DescendantFonts": [ref(descendant)],
                "ToUnicode": ref(objects.stream({}, self._to_unicode().encode())),
            },
        )

    def _program(self, glyphs: list[int | _Compound]) -> tuple[bytes, list[int]]:
        """The font file, and each glyph's number in it."""
        plain = [glyph for glyph in glyphs if isinstance(glyph, int)]
        if len(plain) == len(glyphs):
            program, ids = self._font.subset(set(plain))
            return program, [ids[glyph] for glyph in plain]
        order = {glyph: index for index, glyph in enumerate(dict.fromkeys([0, *glyphs]))}
        shapes = [(self._outline(glyph), self._width(glyph) / 1000) for glyph in order]
        return self._font.redrawn(shapes), [order[glyph] for glyph in glyphs]

    def _outline(self, glyph: int | _Compound) -> Path:
        if isinstance(glyph, int):
            return self._font.outline(glyph)
        return Path.joined(self._font.outline(own).transformed(Matrix.translation(x, y)) for own, x, y in glyph.parts)

    def _measured(self, glyph: int | _Compound) -> int:
        return round((self._font.advance(glyph) if isinstance(glyph, int) else max(glyph.width, 0)) * 1000)

    def _to_unicode(self) -> str:
        rows = [
            f"<{code:04X}> <{_as_seen(text).encode('utf-16-be', 'replace').hex().upper()}>\n"
            for (_, text), code in self._codes.items()
            if text
        ]
        blocks = (rows[start : start + 100] for start in range(0, len(rows), 100))
        return _TO_UNICODE.format("".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks))


def _compound(cluster: tuple[Glyph, ...]) -> _Compound:
    parts, pen = [], 0.0
    for glyph in cluster:
        parts.append((glyph.id, pen + glyph.dx, glyph.dy))
        pen += glyph.advance
    return _Compound(tuple(parts), pen)


def _as_seen(text: str) -> str:
    """Readers reverse right-to-left text character by character, even within one glyph."""
    return text[::-1] if unicodedata.bidirectional(text[0]) in ("R", "AL") else text


def _clusters(glyphs: tuple[Glyph, ...]) -> Iterator[tuple[Glyph, ...]]:
    starts = [index for index, glyph in enumerate(glyphs) if glyph.text or not index]
    for start, end in zip(starts, [*starts[1:], len(glyphs)], strict=False):
        yield glyphs[start:end]
