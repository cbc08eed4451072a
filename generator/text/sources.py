"""The places where fonts live in, the faces found there out: the game's folder, font packages and the system."""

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

from generator.files import Files
from generator.problems import Place, Problem, Refusal, error, quote

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_OUTLINES = frozenset({"glyf", "CFF ", "CFF2"})
_NAMES = hb.OTNameIdPredefined
# Family, then the keys of its regular and bold faces in pymupdf-fonts.
_PACKED = {
    "Noto Sans Symbols 2": ("symbol2",),
    "Noto Sans Math": ("math",),
    "Noto Music": ("music",),
    "Fira Mono": ("fimo", "fimbo"),
}


class Typeface(NamedTuple):
    """A face that could be opened. A variable one has a range of `weights`."""

    family: str
    weights: tuple[float, float]
    italic: bool
    load: Callable[[], hb.Face]
    stretch: float = 100
    aliases: tuple[str, ...] = ()
    mark: str = ""
    """Tells a game's own file from any other that has the same name inside."""


def game_faces(files: Files, problems: list[Problem]) -> list[Typeface]:
    """Everything in `fonts/` and the folders below it, as downloads are often unpacked."""
    faces: list[Typeface] = []
    seen: set[Path] = set()
    for folder in files.folders(files.root / "fonts"):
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
                message = f"{quote(source.name)} is damaged, or is not a font with outlines"
                hint = "replace it with a TrueType or OpenType file, or remove it"
                problems.append(error("bad-font", message, Place(source.name), hint=hint))
    return faces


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
        span = next(((axis["min"], axis["max"]) for axis in index["axes"] if axis["tag"] == "wght"), (400, 400))
        return [
            Typeface(
                index["family"],
                (file["weight"], file["weight"]) if file["weight"] else span,
                file["style"] == "italic",
                partial(_open, folder / file["path"]),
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


def packed_faces() -> list[Typeface]:
    """The symbols that the other Noto package lacks, and a fixed-width family."""
    return [
        Typeface(family, (weight, weight), False, partial(_unpack, key))
        for family, keys in _PACKED.items()
        for key, weight in zip(keys, (400, 700), strict=False)
    ]


def file_faces(path: Path) -> list[Typeface]:
    try:
        return list(_faces_in(hb.Blob.from_file_path(path), path.stem))
    except (hb.HarfBuzzError, UnicodeError):  # an unreadable file that the game never asked for
        return []


def system_faces() -> list[Typeface]:
    """Opens every font on the machine, so it is the last resort."""
    paths = [
        Path(folder, name)
        for root in _system_folders()
        for folder, _, names in os.walk(root)
        for name in names
        if name.lower().endswith(_SUFFIXES)
    ]
    faces = [face for path in sorted(paths) for face in file_faces(path)]
    # macOS has hidden faces, one of which draws a placeholder for every character.
    return [face for face in faces if not face.family.startswith((".", "LastResort"))]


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
        weight = style(hb.StyleTag.WEIGHT)
        spans = [(axis.min_value, axis.max_value) for axis in face.axis_infos if axis.tag == "wght"]
        kinds = (_NAMES.TYPOGRAPHIC_FAMILY, _NAMES.FONT_FAMILY, _NAMES.FULL_NAME, _NAMES.POSTSCRIPT_NAME)
        family, *aliases = [*filter(None, map(face.get_name, kinds)), stem]
        italic = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
        weights = spans[0] if spans else (weight, weight)
        yield Typeface(family, weights, italic, partial(hb.Face, blob, index), style(hb.StyleTag.WIDTH), tuple(aliases))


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
