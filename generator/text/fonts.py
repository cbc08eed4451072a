"""One font face, which shapes text, draws glyphs and subsets itself for a PDF."""

import copy
import re
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise

import uharfbuzz as hb

from generator.scene import Box, Glyph, Path, Subset

_POSTSCRIPT_NAME = hb.OTNameIdPredefined.POSTSCRIPT_NAME
_WITHOUT_IGNORABLES = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
_EMBOLDEN = 0.03
_SLANT = 0.2
_TRACKING_STEP = 0.04
_COLOUR_TABLES = frozenset({"sbix", "CBDT", "COLR", "SVG "})
_SIGN_BY_LETTER = re.compile(r"""[~^`'",´¨](?=[^\W\d_])|[^\W\d_](?=[~^`'",´¨])""")
_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"STAT", b"COLR", b"CPAL", b"SVG ", b"sbix")


class OpenTypeFont:
    """One face at one place on its axes, thickened or slanted if its family has no such face. A `scene.Font`."""

    def __init__(self, face: hb.Face, axes: dict[str, float], *, bold: bool, slanted: bool, mark: str = "") -> None:
        self.is_games_own = bool(mark)
        self._face = face
        self._axes = axes
        self._synthetic = bold or slanted
        self._em: int = face.upem
        self._font = hb.Font(face)
        self._inks: dict[int, Box | None] = {}
        self._outlines: dict[int, Path] = {}
        self._tracking = 0.0
        self._tracked: dict[int, OpenTypeFont] = {}
        if axes:
            self._font.set_variations(axes)
        extents = self._font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self._em
        self.descent: float = abs(extents.descender) / self._em
        if bold:
            self._font.synthetic_bold = (_EMBOLDEN, _EMBOLDEN / 3, False)
        if slanted:
            self._font.synthetic_slant = _SLANT
        own = re.sub(r"[^A-Za-z0-9-]", "", face.get_name(_POSTSCRIPT_NAME) or "")[:60] or "Font"
        settings = [f"{tag}{value:g}" for tag, value in axes.items()]
        self.name = "-".join(filter(None, [own, *settings, "Thickened" * bold, "Slanted" * slanted, mark]))

    def __reduce__(self) -> tuple[object, ...]:
        """So that scenes can be sent to another process. HarfBuzz's own objects do not pickle."""
        bold, slanted = bool(self._font.synthetic_bold[0]), bool(self._font.synthetic_slant)
        own = {"name": self.name, "_tracking": self._tracking, "_synthetic": self._synthetic}
        return _reopened, (self._face.blob.data, self._face.index, self._axes, bold, slanted), own

    def __copy__(self) -> "OpenTypeFont":
        font = object.__new__(OpenTypeFont)
        vars(font).update(vars(self))
        return font

    def __repr__(self) -> str:
        return f"<font {self.name}>"

    @cached_property
    def cap_height(self) -> float:
        # Measured, because the height that fonts declare is often missing or wrong.
        glyph = self._font.get_nominal_glyph(ord("H"))
        ink = self.ink(glyph) if glyph else None
        return -ink.y if ink else 0.7

    @cached_property
    def plain_letters(self) -> frozenset[str]:
        """The printable ASCII that it surely draws, so that no other font need be considered."""
        return frozenset(() if self.coloured else filter(self.has, map(chr, range(0x20, 0x7F))))

    def nominal(self, char: str) -> int:
        return self._font.get_nominal_glyph(ord(char)) or 0

    def has(self, char: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(char)))

    def leaves_blank(self, cluster: str) -> bool:
        """Whether a colour font has only a picture for this, and no plain outline to print."""
        if not self.coloured or cluster.isspace():
            return False
        return not any(self.ink(glyph.id) for glyph in self.shape(cluster, 0, len(cluster), {}, rtl=False))

    @cached_property
    def coloured(self) -> bool:
        return not _COLOUR_TABLES.isdisjoint(self._face.table_tags)

    def advance(self, glyph: int) -> float:
        own: float = self._font.get_glyph_h_advance(glyph) / self._em
        return own and own + self._tracking

    def tracked(self, spacing: float) -> "OpenTypeFont":
        """This font with about `spacing` ems added to each glyph's own width. Shaping is unchanged.

        PDF readers take gaps between glyphs for spaces, so a widely spaced title could not otherwise be searched for.
        """
        steps = int(min(spacing, 2) / _TRACKING_STEP)
        if steps <= 0:
            return self
        if steps not in self._tracked:
            font = self._tracked[steps] = copy.copy(self)
            font._tracking, font._synthetic = steps * _TRACKING_STEP, True
            font.name = f"{self.name}-Spaced{steps}"
        return self._tracked[steps]

    def ink(self, glyph: int) -> Box | None:
        if glyph not in self._inks and self.coloured:  # HarfBuzz would measure the picture
            box = self.outline(glyph).bounds()
            self._inks[glyph] = box if box and box.width and box.height else None
        if glyph not in self._inks:
            extents, em = self._font.get_glyph_extents(glyph), self._em
            self._inks[glyph] = (
                Box(extents.x_bearing / em, -extents.y_bearing / em, extents.width / em, -extents.height / em)
                if extents and extents.width > 0 > extents.height
                else None
            )
        return self._inks[glyph]

    def outline(self, glyph: int) -> Path:
        if glyph not in self._outlines:
            pen = _Pen(self._em)
            self._font.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = Path("".join(pen.verbs), tuple(pen.numbers))
        return self._outlines[glyph]

    def shape(
        self, text: str, start: int, end: int, features: dict[str, int], *, rtl: bool, language: str = ""
    ) -> list[Glyph]:
        """The glyphs of `text[start:end]` from left to right. The rest of `text` only decides how letters join."""
        codes = list(map(ord, text))
        if "\u2010" in text or "\u2011" in text:  # few fonts have these hyphens, and all have one that looks the same
            codes = [0x2D if code in (0x2010, 0x2011) and not self.has(chr(code)) else code for code in codes]
        buffer = hb.Buffer()
        buffer.add_codepoints(codes, start, end - start)
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language or "und"  # else the machine's locale would choose letter forms
        buffer.flags = _WITHOUT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, features)
        infos, em = buffer.glyph_infos, self._em
        if not infos:
            return []
        clusters = [info.cluster for info in infos]
        texts: Sequence[str] = text[start:end]
        if clusters != list(range(start, end)):  # not a glyph for each character
            starts = sorted(set(clusters))
            if cut := _swallowed_sign(text, start, end, starts):
                halves = [self.shape(text, *span, features, rtl=rtl, language=language) for span in pairwise(cut)]
                return [glyph for half in (halves[::-1] if rtl else halves) for glyph in half]
            by_cluster = {first: text[first:last] for first, last in zip(starts, [*starts[1:], end], strict=True)}
            texts = [by_cluster.pop(cluster, "") for cluster in clusters]
        return [
            Glyph(info.codepoint, at.x_advance / em, at.x_offset / em, -at.y_offset / em, own)
            for info, at, own in zip(infos, buffer.glyph_positions, texts, strict=True)
        ]

    def subset(self, glyphs: Collection[int]) -> Subset:
        wanted = sorted({0, *glyphs})
        if not self._synthetic and "glyf" in self._face.table_tags and (subset := self._harfbuzz_subset(wanted)):
            return subset
        program = self.redrawn([(self.outline(glyph), self.advance(glyph)) for glyph in wanted])
        return Subset(program, {glyph: number for number, glyph in enumerate(wanted)})

    def redrawn(self, shapes: Sequence[tuple[Path, float]]) -> bytes:
        from generator.text.truetype import write_truetype

        return write_truetype(self, shapes)

    def _harfbuzz_subset(self, glyphs: list[int]) -> Subset | None:
        """None if HarfBuzz finds a table too damaged to cut, though the outlines may still draw."""
        request = hb.SubsetInput()
        request.glyph_set.update(glyphs)
        request.drop_table_tag_set.update([int.from_bytes(tag) for tag in _LAYOUT_TABLES])
        flags = hb.SubsetFlags
        request.flags = flags.NO_HINTING | flags.NOTDEF_OUTLINE | flags.NO_LAYOUT_CLOSURE | flags.SET_OVERLAPS_FLAG
        if self._face.has_var_data:
            request.pin_all_axes_to_default(self._face)
            for tag, value in self._axes.items():
                request.pin_axis_location(self._face, tag, value)
        try:
            plan = hb.SubsetPlan(self._face, request)
            program = plan.execute().blob.data
            numbers = plan.old_to_new_glyph_mapping
            return Subset(program, {glyph: numbers[glyph] for glyph in glyphs})
        except (RuntimeError, MemoryError, KeyError):
            return None


def _swallowed_sign(text: str, start: int, end: int, starts: list[int]) -> list[int]:
    """Where to cut text in which the font has made a keyboard sign an accent, as some do with ~g. Else empty."""
    cuts = [match.end() for match in _SIGN_BY_LETTER.finditer(text, start, end) if match.end() not in starts]
    return [start, *cuts, end] if cuts else []


def _reopened(data: bytes, index: int, axes: dict[str, float], bold: bool, slanted: bool) -> OpenTypeFont:
    return OpenTypeFont(hb.Face(hb.Blob(data), index), axes, bold=bold, slanted=slanted)


class _Pen:
    """Collects an outline in ems with y down. HarfBuzz chooses the names of the methods."""

    def __init__(self, em: int) -> None:
        self._em = em
        self.verbs: list[str] = []
        self.numbers: list[float] = []

    def _add(self, verb: str, *points: tuple[float, float]) -> None:
        self.verbs.append(verb)
        for x, y in points:
            self.numbers += (x / self._em, -y / self._em)

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("L", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def qCurveTo(self, handle: tuple[float, float], end: tuple[float, float]) -> None:
        x, y = self.numbers[-2] * self._em, -self.numbers[-1] * self._em
        across, up = 2 * handle[0], 2 * handle[1]
        self._add("C", ((x + across) / 3, (y + up) / 3), ((end[0] + across) / 3, (end[1] + up) / 3), end)

    def closePath(self) -> None:
        self._add("Z")
