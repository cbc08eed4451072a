"""A family's name, a weight and a slant in, the nearest font out; and the fonts to try for a character it lacks."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from generator.files import Files
from generator.problems import Problem, error, nearest, quote
from generator.text import sources
from generator.text.fonts import OpenTypeFont
from generator.text.sources import Typeface

DEFAULT_FAMILY = "Alegreya Sans"
EMOJI_FAMILY = "Noto Emoji"

_GENERIC = {
    **dict.fromkeys(("sansserif", "sans", "systemui", "uisansserif", "uirounded"), DEFAULT_FAMILY),
    **dict.fromkeys(("serif", "uiserif", "cursive"), "Vollkorn"),
    **dict.fromkeys(("monospace", "uimonospace"), "Fira Mono"),
    "fantasy": "Cinzel",
    "emoji": EMOJI_FAMILY,
    "math": "Noto Sans Math",
}
_SYMBOLS = ("Noto Sans Symbols 2", "Noto Sans Symbols", "Noto Sans Math", EMOJI_FAMILY, "Noto Music")
_COLOUR_TABLES = frozenset({"sbix", "CBDT", "COLR", "SVG "})


class Catalogue:
    """Every font that one game can use. Each place is searched only when those before it have no answer."""

    def __init__(self, files: Files) -> None:
        self.problems: list[Problem] = []
        """What is wrong with the game's own font files."""
        self._own = sources.game_faces(files, self.problems)
        self._families: dict[str, list[Typeface]] = {}
        self._choices: dict[tuple[str, int, bool], OpenTypeFont | None] = {}
        self._fonts: dict[tuple[Typeface, float, bool, bool], OpenTypeFont] = {}
        self._opened: dict[Typeface, hb.Face] = {}

    def font(self, family: str, weight: int, italic: bool) -> OpenTypeFont | None:
        key = family, weight, italic
        if key not in self._choices:
            faces = self._family(_fold(family))
            self._choices[key] = self._nearest(faces, weight, italic) if faces else None
        return self._choices[key]

    def fallbacks(self, char: str, weight: int, italic: bool) -> Iterator[OpenTypeFont]:
        """The likeliest fonts first, and those that every machine has before the system's."""
        script = "NotoSans" + unicodedata.name(char, "?").split()[0].title()
        likely = [script] if script in self._noto else [EMOJI_FAMILY] if char >= "\U0001f300" else []
        own = [face.family for face in self._own]
        for family in dict.fromkeys([*likely, DEFAULT_FAMILY, "Noto Sans", *_SYMBOLS, *own, *self._noto]):
            # A slanted or thickened star only looks broken.
            if font := self.font(family, 400, False) if family in _SYMBOLS else self.font(family, weight, italic):
                yield font
        # In a font that nobody chose, a private or control code would draw something arbitrary.
        if unicodedata.category(char) not in ("Co", "Cc"):
            faces = [face for face, font in self._system_probes if font.get_nominal_glyph(ord(char))]
            for family in dict.fromkeys(face.family for face in faces):
                yield self._nearest([face for face in faces if face.family == family], weight, italic)

    def unknown(self, family: str) -> Problem:
        """The error for a family that is nowhere."""
        installed = [face.family for folder in self._packages.values() for face in sources.package_faces(folder)]
        noto = [face.family for paths in self._noto.values() for face in sources.file_faces(paths[0])]
        portable = [*(face.family for face in self._own), *installed]
        others = [face.family for face in (*self._packed, *self._system)]
        if match := nearest(family, [*others, *noto, *portable, "serif", "sans-serif", "monospace"]):
            hint = f"did you mean \"{match}\"? If not, put the font's .ttf or .otf file in the game's fonts folder"
        else:
            choice = ", ".join(list(dict.fromkeys(portable))[:8])
            hint = f"put its .ttf or .otf file in the game's fonts folder, or choose from {choice}"
        return error("unknown-font", f"there is no font {quote(family)}", hint=hint, subject=family)

    @cached_property
    def _packages(self) -> dict[str, Path]:
        return {_fold(slug): folder for slug, folder in sources.package_folders().items()}

    @cached_property
    def _noto(self) -> dict[str, list[Path]]:
        return sources.noto_files()

    @cached_property
    def _packed(self) -> list[Typeface]:
        return sources.packed_faces()

    @cached_property
    def _system(self) -> list[Typeface]:
        return sources.system_faces()

    @cached_property
    def _system_probes(self) -> list[tuple[Typeface, hb.Font]]:
        """Colour fonts are left out: their plain outlines are often blank."""
        plain = [face for face in self._system if _COLOUR_TABLES.isdisjoint(self._open(face).table_tags)]
        return [(face, hb.Font(self._open(face))) for face in plain]

    def _family(self, name: str) -> list[Typeface]:
        if name not in self._families:
            self._families[name] = _named(name, self._own) or self._installed(name) or _named(name, self._system)
        return self._families[name]

    def _installed(self, name: str) -> list[Typeface]:
        if name in _GENERIC:
            return self._family(_fold(_GENERIC[name]))
        if name in self._packages:
            return sources.package_faces(self._packages[name])
        paths = [path for family, paths in self._noto.items() if _fold(family) == name for path in paths]
        return [face for path in paths for face in sources.file_faces(path)] or _named(name, self._packed)

    def _open(self, face: Typeface) -> hb.Face:
        if face not in self._opened:
            self._opened[face] = face.load()
        return self._opened[face]

    def _nearest(self, faces: list[Typeface], weight: int, italic: bool) -> OpenTypeFont:
        face = min(faces, key=lambda face: (abs(face.stretch - 100), face.italic != italic, _distance(face, weight)))
        actual = _reach(face, weight)
        bold, slanted = weight >= 600 > actual, italic and not face.italic
        key = face, actual, bold, slanted
        if key not in self._fonts:
            opened = self._open(face)
            ranges = {axis.tag: axis for axis in opened.axis_infos}
            axes = {"wght": actual} if "wght" in ranges else {}
            if slanted and "ital" in ranges:
                axes["ital"], slanted = ranges["ital"].max_value, False
            elif slanted and "slnt" in ranges and ranges["slnt"].min_value < 0:
                axes["slnt"], slanted = max(ranges["slnt"].min_value, -14), False
            self._fonts[key] = OpenTypeFont(opened, axes, bold=bold, slanted=slanted, mark=face.mark)
        return self._fonts[key]


def _fold(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFC", name).casefold() if char.isalnum())


def _named(name: str, faces: Iterable[Typeface]) -> list[Typeface]:
    """A whole family, or failing that the faces known by this name, such as "Lato Black"."""
    faces = list(faces)
    family = [face for face in faces if _fold(face.family) == name]
    return family or [face for face in faces if name in map(_fold, face.aliases)]


def _reach(face: Typeface, weight: int) -> float:
    return max(face.weights[0], min(face.weights[1], weight))


def _distance(face: Typeface, weight: int) -> tuple[int, float]:
    """The order of CSS: bold looks heavier first, light looks lighter first, and regular looks up to 500 first."""
    actual = _reach(face, weight)
    if weight > 500:
        rank = int(actual < weight)
    elif 400 <= weight <= actual <= 500:
        rank = -1
    else:
        rank = int(actual > weight)
    return rank, abs(actual - weight)
