"""Finds font faces in the game's folder, in font packages and on the system."""

import json
import os
import struct
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from generator.files import Files, Source
from generator.problems import Place, Problem, Refusal, error, quote, warning

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".xz")
_UNREAD = (*_ARCHIVES, ".pfb", ".pfa", ".dfont", ".fon", ".fnt", ".eot", ".bdf", ".pcf", ".sfd", ".glyphs")
_OUTLINES = frozenset({"glyf", "CFF ", "CFF2"})
_NAMES = hb.OTNameIdPredefined
# Family, then the keys of its regular and bold faces in pymupdf-fonts.
_PYMUPDF_FAMILIES = {
    "Noto Sans Symbols 2": ("symbol2",),
    "Noto Sans Math": ("math",),
    "Noto Music": ("music",),
    "Fira Mono": ("fimo", "fimbo"),
}


class Typeface(NamedTuple):
    """A face that could be opened. A variable one has a range of `weights` or `widths`."""

    family: str
    weights: tuple[float, float]
    italic: bool
    load: Callable[[], hb.Face]
    widths: tuple[float, float] = (100, 100)
    aliases: tuple[str, ...] = ()
    mark: str = ""
    """Tells a game's own file from any other that has the same name inside."""
    axes: tuple[tuple[str, float], ...] = ()
    """Where a named instance lies in its variable font."""


def game_faces(files: Files, problems: list[Problem]) -> list[Typeface]:
    """Everything in `fonts/` and the folders below it, as downloads are often unpacked."""
    faces: list[Typeface] = []
    seen: set[Path] = set()
    web_fonts: list[Source] = []
    unread: list[Source] = []
    for folder in files.folders(files.root / "fonts"):
        unread += files.listing(folder, *_UNREAD)
        web_fonts += files.listing(folder, ".woff", ".woff2")
        for source in files.listing(folder, *_SUFFIXES):
            if source.path in seen:  # many links to one large file
                continue
            seen.add(source.path)
            try:
                data = files.read_bytes(source)
            except Refusal as refusal:
                problems.append(refusal.problem.at(Place(source.name)))
                continue
            try:
                found = list(_faces_in(hb.Blob(data), source.path.stem)) if _is_whole(data) else []
            except (hb.HarfBuzzError, UnicodeError):  # such as a table's name that is not text
                found = []
            faces += [face._replace(mark=f"{zlib.crc32(data):08x}") for face in found]
            if not found:
                problems.append(_web_font(source) if data.startswith(b"wOF") else _unusable(source, data))
    # Downloads often hold each font in every format.
    stems = {path.stem.casefold() for path in seen}
    problems += [_web_font(source) for source in web_fonts if source.path.stem.casefold() not in stems]
    if unread:
        known = " ".join(
            map(
                _letters,
                [*(path.stem for path in seen), *(path.parent.name for path in seen), *(face.family for face in faces)],
            )
        )
        problems += [
            _unread(source) for source in unread if _letters(source.name.rpartition("/")[2].split(".")[0]) not in known
        ]
    return faces


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _unread(source: Source) -> Problem:
    if source.name.lower().endswith(_ARCHIVES):
        message, hint = "is an archive, so the fonts in it are not used", "unpack it in that folder"
    else:
        message, hint = "is a kind of font that cannot be read", "replace it with the font's .ttf or .otf file"
    return warning("unread-file", f"{quote(source.name)} {message}", Place(source.name), hint=hint)


def _unusable(source: Source, data: bytes) -> Problem:
    message = f"{quote(source.name)} is damaged, or is not a font with outlines"
    hint = "replace it with a TrueType or OpenType file, or remove it"
    if b"CBDT" in data[:512] or b"sbix" in data[:512]:
        hint = "remove it: a font of colour pictures cannot be printed, and emoji print in one colour without it"
    return error("bad-font", message, Place(source.name), hint=hint)


def _web_font(source: Source) -> Problem:
    message = f"{quote(source.name)} is a web font (WOFF), which cannot be read"
    hint = "replace it with the font's .ttf or .otf file, which its maker offers or fontTools can unpack"
    return error("bad-font", message, Place(source.name), hint=hint)


def package_folders() -> dict[str, Path]:
    """Installed `fontpkg-*` packages by their family's slug. Reading entry points instead takes tens of ms."""
    folders: dict[str, Path] = {}
    for entry in sys.path:
        try:
            names = os.listdir(entry)  # noqa: PTH208 (a Path for every installed package would be wasted)
        except OSError:
            continue
        for name in sorted(names):
            if name.startswith("fontpkg_") and "." not in name:
                folders.setdefault(name.removeprefix("fontpkg_"), Path(entry, name))
    return folders


def package_faces(folder: Path) -> list[Typeface]:
    """From the package's own index, so that no font is opened until it is used."""
    try:
        index = json.loads((folder / "metadata.json").read_bytes())
        spans = {axis["tag"]: (axis["min"], axis["max"]) for axis in index["axes"]}
        return [
            Typeface(
                index["family"],
                (file["weight"], file["weight"]) if file["weight"] else spans.get("wght", (400, 400)),
                file["style"] == "italic",
                partial(_open, folder / file["path"]),
                spans.get("wdth", (100, 100)),
            )
            for file in index["files"]
        ]
    except (OSError, ValueError, KeyError):  # what an uninstall left behind
        return []


def noto_files() -> dict[str, list[Path]]:
    """The Noto fonts that are installed with the program, by family without spaces."""
    spec = find_spec("manimgx_fonts")
    families: dict[str, list[Path]] = {}
    for path in sorted(Path(spec.origin).parent.glob("*.ttf")) if spec and spec.origin else ():
        families.setdefault(path.stem.partition("[")[0].removesuffix("-Italic"), []).append(path)
    return families


def cjk_faces() -> list[Typeface]:
    """Noto Sans CJK, if its package is installed. It is too large to come with the program."""
    spec = find_spec("manimgx_fonts_cjk")
    return _faces_under([Path(spec.origin).parent]) if spec and spec.origin else []


def faces_in_folder(folder: Path) -> list[Typeface]:
    """A package's faces from the files themselves, which alone know each one's full name."""
    return _faces_under([folder])


def named_instances(face: Typeface) -> list[Typeface]:
    """The styles that a variable font names, such as "Condensed Bold"."""
    opened = face.load()
    tags = [axis.tag for axis in opened.axis_infos]
    instances = []
    for instance in opened.named_instances:
        axes = dict(zip(tags, instance.design_coords, strict=False))
        weight, width = axes.get("wght", face.weights[0]), axes.get("wdth", face.widths[0])
        name = f"{face.family} {_name(opened, instance.subfamily_name_id)}"
        instances.append(
            face._replace(weights=(weight, weight), widths=(width, width), aliases=(name,), axes=tuple(axes.items()))
        )
    return instances


def _name(face: hb.Face, number: int) -> str:
    try:
        return face.get_name(number) or ""
    except UnicodeError:
        return ""


def pymupdf_faces() -> list[Typeface]:
    """The symbols that the other Noto package lacks, and a fixed-width family."""
    return [
        Typeface(family, (weight, weight), False, partial(_unpack, key))
        for family, keys in _PYMUPDF_FAMILIES.items()
        for key, weight in zip(keys, (400, 700), strict=False)
    ]


def file_faces(path: Path) -> list[Typeface]:
    try:
        return list(_faces_in(hb.Blob.from_file_path(path), path.stem))
    except (hb.HarfBuzzError, UnicodeError):  # an unreadable file that the game never asked for
        return []


def system_faces() -> list[Typeface]:
    """Opens every font on the machine, so it is the last resort."""
    # macOS has hidden faces, one of which draws a placeholder for every character.
    return [face for face in _faces_under(_system_folders()) if not face.family.startswith((".", "LastResort"))]


def _faces_under(roots: list[Path]) -> list[Typeface]:
    paths = [
        Path(folder, name)
        for root in roots
        for folder, _, names in os.walk(root)
        for name in names
        if name.lower().endswith(_SUFFIXES)
    ]
    return [face for path in sorted(paths) for face in file_faces(path)]


def _system_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a user who has none)
    if sys.platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA", home / "AppData/Local"))
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), local / "Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    own = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [home / ".fonts", *(Path(folder, "fonts") for folder in (own, *shared) if folder)]


def _open(path: Path) -> hb.Face:
    return hb.Face(hb.Blob.from_file_path(path))


def _unpack(key: str) -> hb.Face:
    import pymupdf_fonts

    return hb.Face(hb.Blob(pymupdf_fonts.myfont(key)))


def _faces_in(blob: hb.Blob, stem: str) -> Iterator[Typeface]:
    for index in range(min(hb.Face(blob).count, 256)):
        face = hb.Face(blob, index)
        if not face.glyph_count or _OUTLINES.isdisjoint(face.table_tags):
            continue
        style = hb.Font(face).get_style_value
        weight, width = style(hb.StyleTag.WEIGHT), style(hb.StyleTag.WIDTH)
        spans = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        kinds = (_NAMES.TYPOGRAPHIC_FAMILY, _NAMES.FONT_FAMILY, _NAMES.FULL_NAME, _NAMES.POSTSCRIPT_NAME)
        family, *aliases = [*filter(None, map(face.get_name, kinds)), stem]
        italic = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
        weights, widths = spans.get("wght", (weight, weight)), spans.get("wdth", (width, width))
        yield Typeface(family, weights, italic, partial(hb.Face, blob, index), widths, tuple(aliases))


def _is_whole(data: bytes) -> bool:
    """Whether every table lies inside the file. HarfBuzz would draw blanks for what a cut-off download lacks."""
    try:
        starts = struct.unpack_from(f">{int.from_bytes(data[8:12]) % 256}I", data, 12) if data[:4] == b"ttcf" else (0,)
        return all(
            sum(struct.unpack_from(">2I", data, start + 20 + 16 * table)) <= len(data)
            for start in starts
            for table in range(int.from_bytes(data[start + 4 : start + 6]))
        )
    except struct.error:
        return False
