"""Tells whether what the user named is a PDF or a folder of pictures, without loading what imports them."""

import os
from collections.abc import Iterator
from pathlib import Path

from generator.files import RASTER_SUFFIXES
from generator.game.locate import CARD_SUFFIXES, bundled_games

IMPORTED_SUFFIXES = (*RASTER_SUFFIXES, ".jfif", ".tif", ".tiff", ".bmp")
_DEEPEST = 3
_NOT_CARDS = ("output", "__MACOSX")


def artwork_at(target: str | os.PathLike[str] | None) -> Path | None:
    """The PDF, picture or folder of pictures that `target` names, unless a game or a card file is in that folder."""
    if target is None or os.fspath(target) in ("", *bundled_games()):
        return None
    path = Path(target)
    try:
        if path.is_file() and path.suffix.lower() not in CARD_SUFFIXES:
            with path.open("rb") as opened:
                is_artwork = path.suffix.lower() in (".pdf", ".zip", *IMPORTED_SUFFIXES) or opened.read(5) == b"%PDF-"
            return path.absolute() if is_artwork else None
        if not path.is_dir():
            return None
        pictures = False
        for file in files_within(path):
            if ".toml" in file.name.lower() or (file.parent == path and file.suffix.lower() in CARD_SUFFIXES):
                return None
            pictures = pictures or file.suffix.lower() in IMPORTED_SUFFIXES
    except (OSError, ValueError):
        return None
    return path.resolve() if pictures else None


def files_within(folder: Path, depth: int = 1) -> Iterator[Path]:
    """Its own files first. Hidden files, and links that lead out of their folder, are left out."""
    entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    yield from (path for path in entries if path.is_file() and path.resolve().is_relative_to(folder.resolve()))
    for path in entries:
        if depth < _DEEPEST and path.is_dir() and not path.is_symlink() and path.name not in _NOT_CARDS:
            yield from files_within(path, depth + 1)
