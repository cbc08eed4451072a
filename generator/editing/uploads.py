"""Adds a picture, an icon or a font to a game. What it is, and so its name's ending, is told from its contents."""

import io
from pathlib import Path, PureWindowsPath
from typing import Literal

import uharfbuzz as hb
from lxml import etree
from PIL import Image

from generator import limits
from generator.editing.draft import EditDraft
from generator.editing.errors import EditError
from generator.files import Source, special_on_windows
from generator.files.names import SUFFIX_BY_FORMAT
from generator.game.ids import plain_id
from generator.images.reading import read_picture
from generator.problems import Refusal, quote

UploadKind = Literal["picture", "icon", "font"]
LARGEST_UPLOAD = min(limits.SOURCE_BYTES, 40_000_000)

_FOLDERS = {"picture": "art", "icon": "icons", "font": "fonts"}
_FONT_SUFFIXES = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf"}


def safe_stem(name: str) -> str:
    """A file's name without its folder or ending, made of letters, digits and hyphens."""
    stem = plain_id(PureWindowsPath(name).stem)[:60]
    return f"{stem}-1" if special_on_windows(stem) else stem


def title_stem(title: str) -> str:
    """The same for a title, in which a slash or a full stop is only punctuation."""
    return safe_stem(f"{title.replace('/', ' ')}.")


def add_upload(draft: EditDraft, kind: UploadKind, name: str, data: bytes) -> str:
    """Gives the file's name in the game. No other file is replaced, and an equal one is used again."""
    suffix = _font_suffix(name, data) if kind == "font" else _picture_suffix(name, data)
    stem = f"{_FOLDERS[kind]}/{safe_stem(name)}"
    if draft.read(stem + suffix) == data:
        return stem + suffix
    file = draft.free_name(stem, suffix)
    draft.write(file, data)
    return file


def _font_suffix(name: str, data: bytes) -> str:
    if data[:4] not in _FONT_SUFFIXES or not hb.Face(hb.Blob(data)).glyph_count:
        raise EditError(f"{quote(name)} is not a TrueType or OpenType font")
    return _FONT_SUFFIXES[data[:4]]


def _picture_suffix(name: str, data: bytes) -> str:
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return _svg_suffix(name, data)
    try:
        read_picture(data, Source(Path(name), name))
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            image.draft(None, (64, 64))
            image.load()
            return SUFFIX_BY_FORMAT[image.format or ""]
    except Refusal as refusal:
        raise EditError("; ".join(filter(None, [refusal.problem.message, refusal.problem.hint]))) from None
    except (OSError, ValueError, SyntaxError):
        raise EditError(f"{quote(name)} is damaged; save it again") from None


def _svg_suffix(name: str, data: bytes) -> str:
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True))
    except etree.XMLSyntaxError:
        root = None
    if root is None or etree.QName(root).localname != "svg":
        raise EditError(f"{quote(name)} is not a picture; use PNG, JPEG, WebP, GIF or SVG")
    return ".svg"
