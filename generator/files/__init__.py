"""Finds and reads a game's files. No stage reads them in any other way.

A file is looked for in a list of folders: the game's own, those of the games that it extends, and, where the caller
asks for them, the built-in templates. A caller names a folder in one game, such as `files.root / "icons"`, and is
given what that folder holds in any of them, the nearest first.
"""

from generator.files.bundled import BUILT_IN, BUNDLED_GAMES
from generator.files.finder import Files, Source, SourceFolder, stamp
from generator.files.names import PICTURE_SUFFIXES, RASTER_SUFFIXES
from generator.files.paths import resolve_relative, special_on_windows

__all__ = [
    "BUILT_IN",
    "BUNDLED_GAMES",
    "PICTURE_SUFFIXES",
    "RASTER_SUFFIXES",
    "Files",
    "Source",
    "SourceFolder",
    "resolve_relative",
    "special_on_windows",
    "stamp",
]
