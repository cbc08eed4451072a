"""Resolves a stranger's paths without touching a device or the network."""

import os
import re
from pathlib import Path, PureWindowsPath

_URL = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_SPECIAL = re.compile(r":|(?:^|/)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:[./]|$)", re.IGNORECASE)
_MOST_LINKS = 40


class NetworkLinkError(OSError):
    """A link leads to another machine."""


def lies_in(path: Path, folder: Path) -> bool:
    """By parts, as `is_relative_to` is slow enough to show in a game with much art."""
    return list(map(os.path.normcase, path.parts[: len(folder.parts)])) == list(map(os.path.normcase, folder.parts))


def is_absolute(name: str) -> bool:
    """Told from the name alone: on Windows, merely resolving \\\\host\\share reaches the network."""
    return bool(_URL.match(name) or PureWindowsPath(name).anchor)


def special_on_windows(relative: str) -> bool:
    """Whether Windows would take this path for a device, such as NUL, or for a stream within a file."""
    return bool(_SPECIAL.search(relative))


def real_path(path: Path) -> Path:
    if os.name == "nt" and links_to_share(path):
        raise NetworkLinkError
    return path.resolve()


def resolve_relative(folder: Path, name: str) -> Path | None:
    """The real path of `name` from `folder`. None for an absolute path, a URL, a device or a network link."""
    if is_absolute(name) or (os.name == "nt" and special_on_windows(name)):
        return None
    try:
        return real_path(folder / name)
    except (OSError, RuntimeError, ValueError):
        return None


def links_to_share(path: Path) -> bool:
    """Whether a link on the way points at a network share. Windows connects to one merely to resolve it."""
    for _ in range(_MOST_LINKS):
        link = next((step for step in (*reversed(path.parents), path) if step.is_symlink()), None)
        if not link:
            return False
        target = link.readlink()
        drive = PureWindowsPath(target).drive
        if drive and not drive.endswith(":") and drive != PureWindowsPath(link).drive:
            return True
        path = link.parent / target / path.relative_to(link)
    return True
