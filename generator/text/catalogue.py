"""Finds the font for a family and style, and fallback fonts for characters that it lacks."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from generator.files import Files
from generator.problems import Problem, error, nearest, quote, warning
from generator.text import sources
from generator.text.fonts import OpenTypeFont
from generator.text.matching import FontRequest, clamp_to_axis, faces_named, family_key, for_region, nearest_face
from generator.text.scripts import han_region, has_script
from generator.text.sources import Typeface
from generator.text.substitutes import same_metrics

DEFAULT_FAMILY = "Alegreya Sans"
EMOJI_FAMILY = "Noto Emoji"

_GENERIC = {
    **dict.fromkeys(("sansserif", "sans", "systemui", "uisansserif", "uirounded"), DEFAULT_FAMILY),
    **dict.fromkeys(("serif", "uiserif", "cursive"), "Vollkorn"),
    **dict.fromkeys(("monospace", "uimonospace"), "Fira Mono"),
    "fantasy": "Cinzel",
    **dict.fromkeys(("emoji", "applecoloremoji", "notocoloremoji", "segoeuiemoji"), EMOJI_FAMILY),
    "math": "Noto Sans Math",
}
_SYMBOLS = ("Noto Sans Symbols 2", "Noto Sans Symbols", "Noto Sans Math", EMOJI_FAMILY, "Noto Music")


class FontCatalogue:
    """Every font that one game can use. Each place is searched only when those before it have no answer."""

    def __init__(self, files: Files, substitutes: Mapping[str, str]) -> None:
        self._substitutes = {family_key(name): other for name, other in substitutes.items()}
        self.problems: list[Problem] = []
        """What is wrong with the game's own font files."""
        self._own = sources.game_faces(files, self.problems)
        self._families: dict[str, list[Typeface]] = {}
        self._choices: dict[tuple[str, FontRequest], OpenTypeFont | None] = {}
        self._fonts: dict[tuple[object, ...], OpenTypeFont] = {}
        self._opened: dict[Callable[[], hb.Face], hb.Font] = {}

    def font(self, family: str, request: FontRequest) -> OpenTypeFont | None:
        key = family, request
        if key not in self._choices:
            faces = self._family(family_key(family))
            self._choices[key] = self._nearest(faces, request) if faces else None
        return self._choices[key]

    def choose(self, families: Sequence[str], request: FontRequest) -> Iterator[OpenTypeFont]:
        """The fonts that there are of the families that a style names, with the game's substitutes in their place."""
        for family in families:
            if font := self.font(self._substitutes.get(family_key(family), family), request):
                yield font

    def stand_in(self, families: Sequence[str], request: FontRequest) -> tuple[OpenTypeFont | None, Problem]:
        """For families of which there is none: a font of the same metrics and a warning, or else the error."""
        families = [self._substitutes.get(family_key(family), family) for family in families]
        for family in families:
            others, bold, italic = same_metrics(family)
            wanted = request._replace(weight=max(request.weight, 700 * bold), italic=request.italic or italic)
            for other in others:
                if font := self.font(other, wanted):
                    message = f"there is no font {quote(family)}, so {other} is used, whose letters are as wide"
                    hint = (
                        f"put the font's file in the game's fonts folder, or agree to this in game.toml: "
                        f'under [fonts], write {quote(family)} = "{other}"'
                    )
                    return font, warning("substituted-font", message, hint=hint, subject=family)
        return None, self._unknown(families[0])

    def fallbacks(self, char: str, request: FontRequest, language: str) -> Iterator[OpenTypeFont]:
        """The likeliest fonts first, and those that every machine has before the system's."""
        region = han_region(language) or "SC"
        if has_script("cjk", char) and unicodedata.category(char) not in ("No", "So"):
            yield from self._fonts_with(char, self._own, request, region)
            yield from self._fonts_with(char, self._package_faces, request, region)
            yield from self._fonts_with(char, self._system, request, region)
        script = "NotoSans" + unicodedata.name(char, "?").split()[0].partition("-")[0].title()
        likely = [script] if script in self._noto else [EMOJI_FAMILY] if char >= "\U0001f300" else []
        own = [face.family for face in self._own]
        for family in dict.fromkeys([*likely, DEFAULT_FAMILY, "Noto Sans", *_SYMBOLS, *own, *self._noto]):
            # A slanted or thickened star only looks broken.
            if font := self.font(family, FontRequest() if family in _SYMBOLS else request):
                yield font
        # In a font that nobody chose, a private or control code would draw something arbitrary.
        if unicodedata.category(char) not in ("Co", "Cc"):
            yield from self._fonts_with(char, self._package_faces, request, region)
            yield from self._fonts_with(char, self._system, request, region)

    def _unknown(self, family: str) -> Problem:
        """The error for a family that is nowhere."""
        installed = [face.family for folder in self._packages.values() for face in sources.package_faces(folder)]
        noto = [face.family for paths in self._noto.values() for face in sources.file_faces(paths[0])]
        portable = [*(face.family for face in self._own), *installed]
        others = [face.family for face in (*self._pymupdf_faces, *self._cjk, *self._system)]
        if alike := same_metrics(family).families:
            free = "it" if family_key(family) == family_key(alike[0]) else f"{alike[0]}, which has the same widths,"
            hint = f"put {free} in the game's fonts folder, or name another under [fonts] in game.toml, as in "
            hint += f'{quote(family)} = "{DEFAULT_FAMILY}"'
        elif match := nearest(family, [*others, *noto, *portable, "serif", "sans-serif", "monospace"]):
            hint = f"did you mean \"{match}\"? If not, put the font's .ttf or .otf file in the game's fonts folder"
        else:
            choice = ", ".join(list(dict.fromkeys(portable))[:8])
            hint = f"put its .ttf or .otf file in the game's fonts folder, or choose from {choice}"
        return error("unknown-font", f"there is no font {quote(family)}", hint=hint, subject=family)

    @cached_property
    def _packages(self) -> dict[str, Path]:
        return {family_key(slug): folder for slug, folder in sources.package_folders().items()}

    @cached_property
    def _noto(self) -> dict[str, list[Path]]:
        return sources.noto_files()

    @cached_property
    def _pymupdf_faces(self) -> list[Typeface]:
        return sources.pymupdf_faces()

    @cached_property
    def _system(self) -> list[Typeface]:
        return sources.system_faces()

    @cached_property
    def _package_faces(self) -> list[Typeface]:
        """The faces of every font package, be it ours or one that the user installed."""
        return [*self._cjk, *(face for folder in self._packages.values() for face in sources.package_faces(folder))]

    @cached_property
    def _cjk(self) -> list[Typeface]:
        return sources.cjk_faces()

    def _fonts_with(
        self, char: str, faces: list[Typeface], request: FontRequest, region: str
    ) -> Iterator[OpenTypeFont]:
        """The nearest face of each family that has the character."""
        able = [face for face in faces if self._open(face).get_nominal_glyph(ord(char))]
        for family in dict.fromkeys(face.family for face in for_region(able, region)):
            yield self._nearest([face for face in able if face.family == family], request)

    def _family(self, name: str) -> list[Typeface]:
        if name not in self._families:
            self._families[name] = (
                faces_named(name, self._own) or self._installed(name) or faces_named(name, self._system)
            )
        return self._families[name]

    def _installed(self, name: str) -> list[Typeface]:
        if name in _GENERIC:
            return self._family(family_key(_GENERIC[name]))
        if name in self._packages:
            return sources.package_faces(self._packages[name])
        paths = [path for family, paths in self._noto.items() if name.startswith(family_key(family)) for path in paths]
        folders = [folder for slug, folder in self._packages.items() if name.startswith(slug)]
        return (
            faces_named(name, self._pymupdf_faces)
            or faces_named(name, (face for path in paths for face in sources.file_faces(path)))
            or faces_named(name, (face for folder in folders for face in sources.faces_in_folder(folder)))
            or faces_named(name, self._cjk)
        )

    def _open(self, face: Typeface) -> hb.Font:
        if face.load not in self._opened:
            self._opened[face.load] = hb.Font(face.load())
        return self._opened[face.load]

    def _nearest(self, faces: list[Typeface], request: FontRequest) -> OpenTypeFont:
        face = nearest_face(faces, request)
        opened = self._open(face).face
        spans = {axis.tag: (axis.min_value, axis.max_value) for axis in opened.axis_infos}
        weight, width = clamp_to_axis(face.weights, request.weight), clamp_to_axis(face.widths, request.stretch)
        axes = {"wght": weight, **({"wdth": width} if face.widths != (100, 100) else {})}
        axes |= face.axes
        slanted = request.italic and not face.italic
        if slanted and "ital" in spans:
            axes["ital"], slanted = spans["ital"][1], False
        elif slanted and "slnt" in spans and spans["slnt"][0] < 0:
            axes["slnt"], slanted = -14, False
        axes |= request.variations
        axes = {tag: clamp_to_axis(spans[tag], value) for tag, value in axes.items() if tag in spans}
        bold = request.weight >= 600 > weight
        key = face.load, tuple(axes.items()), bold, slanted
        if key not in self._fonts:
            self._fonts[key] = OpenTypeFont(opened, axes, bold=bold, slanted=slanted, mark=face.mark)
        return self._fonts[key]
