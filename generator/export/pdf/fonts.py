"""Turns shaped words into text operators, and embeds the fonts that a file uses.

A character code stands for a glyph together with its text, so that copying is right even where one glyph serves
several characters. A letter and its marks, or a whole syllable, become one glyph: readers take loose marks for separate
words, and disagree about ActualText.

A character in its usual glyph has its own number for a code, which needs no agreement between processes.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count

from generator.export.pdf.file import PdfFile
from generator.export.pdf.objects import Cluster, Entries, Objects, SpecialGlyph, pdf_number, ref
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


class WordOperators(dict[Word, str]):
    """For one font. Looking up a word gives what draws it inside a TJ array, at a font size of 1."""

    def __init__(self, font: Font, objects: Objects) -> None:
        self.key = objects.put(font, f"font {font.name}")
        self.usual: dict[Word, str] = {}
        """The characters of each word that are shown in their usual glyphs."""
        self._font, self._objects = font, objects
        self._width, self._code = cache(partial(_width, font)), cache(self._code_for)

    def _code_for(self, shape: int | Cluster, text: str) -> str:
        if len(text) == 1 and " " <= text < "\ud800" and self._font.nominal(text) == shape:
            return f"{ord(text):04X}"
        glyph = SpecialGlyph(self.key, shape, text)
        return f"{{{self._objects.put(glyph, repr(glyph))}}}"

    def __missing__(self, word: Word) -> str:
        parts, usual = [], ""
        owed = 0.0  # thousandths of an em that the viewer's pen lags behind the shaper's
        for cluster in _clusters(word.glyphs):
            shape: int | Cluster
            shape, advance, dx, dy, text = cluster[0]
            if len(cluster) > 1:
                shape, advance, dx, dy = _compound(cluster), sum(glyph.advance for glyph in cluster), 0, 0
            move = round(owed + dx * 1000)
            code = self._code(shape, text)
            usual += "" if code[0] == "{" else text
            shown = f"{-move}<{code}>" if move else f"<{code}>"
            parts.append(f"]TJ {pdf_number(-dy)} Ts[{shown}]TJ 0 Ts[" if dy else shown)
            owed += advance * 1000 - move - self._width(shape)
        if round(owed):
            parts.append(f"{-round(owed)} ")
        self[word], self.usual[word] = "".join(parts), usual
        return self[word]


class EmbeddedFont:
    """One font in one file, which shows `characters` in their usual glyphs."""

    def __init__(self, font: Font, characters: Iterable[str], file: PdfFile) -> None:
        self.number = file.reserve()
        self._font, self._file = font, file
        self._glyphs: dict[int, tuple[int | Cluster, str]] = {
            ord(char): (font.nominal(char), char) for char in characters
        }
        self._spare_codes = (code for code in count(1) if code not in self._glyphs)

    def new_code(self, glyph: SpecialGlyph) -> str:
        self._glyphs[code := next(self._spare_codes)] = glyph.shape, glyph.text
        return f"{code:04X}"

    def embed(self) -> None:
        """Write the font, once every glyph has its code."""
        font, file, codes = self._font, self._file, sorted(self._glyphs)
        glyphs = [self._glyphs[code][0] for code in codes]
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
            "FontFile2": ref(file.write({"Length1": len(program)}, program)),
        }
        by_code = bytearray(2 * max(codes, default=0) + 2)
        for code, own in zip(codes, ids, strict=True):
            by_code[2 * code : 2 * code + 2] = own.to_bytes(2)
        descendant = file.write(
            {
                "Type": "/Font",
                "Subtype": "/CIDFontType2",
                "BaseFont": name,
                "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
                "FontDescriptor": ref(file.write(descriptor)),
                "W": [f"{code}[{_width(font, glyph)}]" for code, glyph in zip(codes, glyphs, strict=True)],
                "CIDToGIDMap": ref(file.write({}, bytes(by_code))),
            }
        )
        file.write(
            {
                "Type": "/Font",
                "Subtype": "/Type0",
                "BaseFont": name,
                "Encoding": "/Identity-H",
                "DescendantFonts": [ref(descendant)],
                "ToUnicode": ref(file.write({}, self._to_unicode().encode())),
            },
            number=self.number,
        )

    def _program(self, glyphs: list[int | Cluster]) -> tuple[bytes, list[int]]:
        """The font file, and each glyph's number in it."""
        plain = [glyph for glyph in glyphs if isinstance(glyph, int)]
        if len(plain) == len(glyphs):
            program, ids = self._font.subset(set(plain))
            return program, [ids[glyph] for glyph in plain]
        order = {glyph: index for index, glyph in enumerate(dict.fromkeys([0, *glyphs]))}
        shapes = [(self._outline(glyph), _width(self._font, glyph) / 1000) for glyph in order]
        return self._font.redrawn(shapes), [order[glyph] for glyph in glyphs]

    def _outline(self, glyph: int | Cluster) -> Path:
        if isinstance(glyph, int):
            return self._font.outline(glyph)
        return Path.joined(self._font.outline(own).transformed(Matrix.translation(x, y)) for own, x, y in glyph.parts)

    def _to_unicode(self) -> str:
        rows = [
            f"<{code:04X}> <{_as_seen(text).encode('utf-16-be', 'replace').hex().upper()}>\n"
            for code, (_, text) in sorted(self._glyphs.items())
            if text
        ]
        blocks = (rows[start : start + 100] for start in range(0, len(rows), 100))
        return _TO_UNICODE.format("".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks))


def _width(font: Font, glyph: int | Cluster) -> int:
    return round((font.advance(glyph) if isinstance(glyph, int) else max(glyph.width, 0)) * 1000)


def _compound(cluster: tuple[Glyph, ...]) -> Cluster:
    parts, pen = [], 0.0
    for glyph in cluster:
        parts.append((glyph.id, pen + glyph.dx, glyph.dy))
        pen += glyph.advance
    return Cluster(tuple(parts), pen)


def _as_seen(text: str) -> str:
    """Readers reverse right-to-left text character by character, even within one glyph."""
    return text[::-1] if unicodedata.bidirectional(text[0]) in ("R", "AL") else text


def _clusters(glyphs: tuple[Glyph, ...]) -> Iterator[tuple[Glyph, ...]]:
    starts = [index for index, glyph in enumerate(glyphs) if glyph.text or not index]
    for start, end in zip(starts, [*starts[1:], len(glyphs)], strict=False):
        yield glyphs[start:end]
