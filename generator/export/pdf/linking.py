"""Writes the objects that a file's pages lead to, and puts their numbers in the place of their keys."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import cast

from generator.export.pdf.file import PdfFile
from generator.export.pdf.fonts import EmbeddedFont
from generator.export.pdf.objects import (
    KEY,
    Entries,
    Objects,
    Operators,
    PictureObject,
    PlainObject,
    SpecialGlyph,
    pdf_entries,
    ref,
)
from generator.scene import Font

_RESOURCE_KINDS = {"F": "Font", "G": "ExtGState", "P": "Pattern", "S": "Shading", "X": "XObject"}
_RESOURCE = re.compile(rf"/([FGPSX]{KEY}) ")
_FORM = re.compile(rf"/X({KEY}) Do\n")
_SHOWN = re.compile(rf"/X({KEY}) Do")
_REFERENCE = re.compile(rf"({KEY}) 0 R")
_SPECIAL_GLYPH = re.compile(rf"{{({KEY})}}")
_WORTH_A_FORM = 400
_NEAR = 1.25
"""A copy of a picture serves for any that is smaller by no more than this factor."""


class Linker:
    """`pages` are the keys of the operators of all the file's pages."""

    def __init__(self, objects: Objects, file: PdfFile, pages: Iterable[int]) -> None:
        self._objects, self._file = objects.by_key, file
        self._uses: Counter[int] = Counter()
        self._counted: set[int] = set()
        self._characters: dict[int, set[str]] = {}
        self._fonts: dict[int, EmbeddedFont] = {}
        self._number, self._code = cache(self._write), cache(self._new_code)
        for key in pages:
            self._count(key)
        self._larger = self._larger_copies()

    def content(self, key: int) -> tuple[str, Entries]:
        """The operators with this key as they go into the file, and the resources that they use."""
        self._count(key)
        content = _SPECIAL_GLYPH.sub(lambda match: self._code(match[1]), self._inlined(key))
        resources: dict[str, dict[str, str]] = {}
        for name in dict.fromkeys(_RESOURCE.findall(content)):
            resources.setdefault(_RESOURCE_KINDS[name[0]], {})[name] = ref(self._number(int(name[1:])))
        return content, resources

    def linked(self, entries: Entries) -> Entries:
        """The entries, once all that they refer to has been written."""
        return {
            name: _REFERENCE.sub(lambda match: ref(self._number(int(match[1]))), text)
            for name, text in pdf_entries(entries).items()
        }

    def embed_fonts(self) -> None:
        for font in self._fonts.values():
            font.embed()

    def _count(self, key: int) -> None:
        if key not in self._counted and isinstance(item := self._objects[key], Operators):
            self._counted.add(key)
            for font, characters in item.characters:
                self._characters.setdefault(font, set()).update(characters)
            for inner in map(int, _SHOWN.findall(item.content)):
                self._uses[inner] += 1
                self._count(inner)

    def _larger_copies(self) -> dict[int, int]:
        """One picture in a box that grows or shrinks from card to card would otherwise be stored at every size."""
        copies: dict[object, list[tuple[tuple[int, int], int]]] = {}
        for key in self._uses:
            if isinstance(item := self._objects[key], PictureObject):
                grid = item.picture.grid or (item.picture.width, item.picture.height)
                copies.setdefault((item.picture.digest, item.smooth), []).append((grid, key))
        larger = {}
        for sizes in copies.values():
            (kept, kept_key), *rest = sorted(sizes, reverse=True)
            for grid, key in rest:
                if all(side <= most <= side * _NEAR for side, most in zip(grid, kept, strict=True)):
                    larger[key] = kept_key
                else:
                    kept, kept_key = grid, key
        return larger

    def _inlined(self, key: int) -> str:
        return _FORM.sub(self._form_or_content, cast(Operators, self._objects[key]).content)

    def _form_or_content(self, match: re.Match[str]) -> str:
        item = self._objects[key := int(match[1])]
        if not isinstance(item, Operators) or not item.optional:
            return match[0]
        short = len(item.content) < _WORTH_A_FORM and "/X" not in item.content
        return self._inlined(key) if short or self._uses[key] == 1 else match[0]

    def _write(self, key: int) -> int:
        if key in self._larger:
            return self._number(self._larger[key])
        item = self._objects[key]
        if isinstance(item, PlainObject):
            return self._file.write(self.linked(item.entries), item.data)
        if isinstance(item, Operators):
            content, resources = self.content(key)
            return self._file.write({**self.linked(item.entries), "Resources": resources}, content.encode())
        if isinstance(item, PictureObject):
            from generator.export.pdf.images import embed_picture

            return embed_picture(item, self._file)
        return self._font(key).number

    def _font(self, key: int) -> EmbeddedFont:
        if key not in self._fonts:
            self._fonts[key] = EmbeddedFont(cast(Font, self._objects[key]), self._characters.get(key, ()), self._file)
        return self._fonts[key]

    def _new_code(self, key: str) -> str:
        glyph = cast(SpecialGlyph, self._objects[int(key)])
        return self._font(glyph.font).new_code(glyph)
