"""Keeps reduced pictures on disk from one run to the next. Losing or damaging the cache costs only time."""

import hashlib
import os
import re
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import PIL
import platformdirs

from generator.version import VERSION

MOST_BYTES = 1_000_000_000
_METHOD = 2
"""Raise this whenever the same picture would be turned into other bytes."""
_OURS = re.compile(r"[0-9a-f]{64}(\.\w+)?")
_TROUBLE = (OSError, RuntimeError)
"""The second is for a user with no home folder."""


def folder() -> Path:
    return platformdirs.user_cache_path("printplay", appauthor=False) / "pictures"


def fetch(key: str) -> bytes | None:
    try:
        path = _path(key)
        entry = path.read_bytes()
    except _TROUBLE:
        return None
    with suppress(OSError):
        os.utime(path)
    body = entry[4:]
    return body if entry[:4] == _seal(key, body) else None


def store(key: str, body: bytes) -> None:
    with suppress(*_TROUBLE):
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(prefix=f"{path.name}.", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines((_seal(key, body), body))
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def trim() -> None:
    """Removes what has gone unused longest, until the rest fits."""
    entries = []
    with suppress(*_TROUBLE):
        for path in folder().iterdir():
            with suppress(OSError):  # another build may be trimming too
                if _OURS.fullmatch(path.name):
                    status = path.stat()
                    entries.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += size
        if total > MOST_BYTES:
            with suppress(OSError):
                path.unlink()


def _path(key: str) -> Path:
    makers = f"{VERSION} {_METHOD} {PIL.__version__} {zlib.ZLIB_RUNTIME_VERSION}"
    return folder() / hashlib.sha256(f"{makers} {key}".encode()).hexdigest()


def _seal(key: str, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(key.encode())).to_bytes(4)
