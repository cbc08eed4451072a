"""Finds the file in a game's `icons/` folder that a name stands for."""

import re
from typing import NamedTuple

from generator.files import Files, Source
from generator.files.names import nfc
from generator.problems import Place, Problem, quote, warning

_READABLE = (".svg", ".svgz", ".png", ".webp", ".jpg", ".jpeg", ".gif")
"""Where files share a name, the earliest kind is used."""
_UNREADABLE = (".bmp", ".tif", ".tiff", ".ico", ".avif", ".heic", ".psd", ".xcf", ".ai", ".eps", ".pdf", ".afdesign")


class IconFiles(NamedTuple):
    """Each by name. `loose`, `nested` and `unreadable` go by `icon_key`."""

    exact: dict[str, Source]
    loose: dict[str, Source]
    nested: dict[str, Source]
    """Those in folders below, which may be old drafts, and so come after the built-in icons."""
    unreadable: dict[str, Source]

    def passed_over(self, name: str) -> Problem | None:
        """The warning for a file that was probably meant by `name`, but is not used for it."""
        key = icon_key(name)
        if source := self.unreadable.get(key):
            why, hint = "is in a format that cannot be read", "save it as SVG or PNG"
        elif source := self.nested.get(key):
            why, hint = "is in a folder of its own", "move it up into the icons folder, or rename it"
        else:
            return None
        message = f"{quote(source.name)} {why}, so it is not used for the icon {quote(name)}"
        return warning("unread-file", message, Place(source.name), hint=hint)


def icon_key(name: str) -> str:
    """`Gold Coin.png` is the icon `gold-coin`."""
    return re.sub(r"[\s_-]+", "-", nfc(name).casefold())


def find_icon_files(files: Files) -> IconFiles:
    found, top = IconFiles({}, {}, {}, {}), files.root / "icons"
    for folder in files.folders(top):
        for source in sorted(files.listing(folder, *_READABLE, *_UNREADABLE), key=_rank):
            name = source.path.stem
            if source.path.suffix.lower() in _UNREADABLE:
                found.unreadable.setdefault(icon_key(name), source)
            elif folder != top:
                found.nested.setdefault(icon_key(name), source)
            else:
                found.exact.setdefault(name, source)
                found.loose.setdefault(icon_key(name), source)
    return found


def _rank(source: Source) -> int:
    suffix = source.path.suffix.lower()
    return _READABLE.index(suffix) if suffix in _READABLE else 0
