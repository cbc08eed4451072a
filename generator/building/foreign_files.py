"""Keeps a copy of any file that a build would replace, but that no build wrote."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from shutil import copyfileobj

from generator.export.pdf.objects import text_string
from generator.output import OutputFolder
from generator.problems import Place, Problem, quote, warning
from generator.reprints.records import MANIFEST

_SIGNATURE = b"/Creator " + text_string("printplay ").removesuffix(">").encode()
_TAIL = 5_000_000
"""Bytes. The signature is in the last object, before a table of 20 bytes for each."""


def keep_foreign_files(out: Path, names: Iterable[str], folder: OutputFolder, prefix: str) -> Iterator[Problem]:
    for name in names:
        if os.path.isfile(path := out / name) and not _is_ours(path):  # noqa: PTH113 (it never raises)
            spare = (path.with_stem(f"{path.stem}-kept{f'-{n}' * (n > 1)}") for n in count(1))
            kept = next(each for each in spare if not each.exists())
            with folder.open(prefix + kept.name) as copy, path.open("rb") as original:
                copyfileobj(original, copy)
            message = f"no build wrote the earlier {quote(name)}, so it is kept as {quote(kept.name)}"
            yield warning("kept-file", message, Place(str(path)), hint="keep your own files outside --out")


def _is_ours(path: Path) -> bool:
    """A PDF that someone has filled in or annotated is no longer ours."""
    with suppress(OSError, ValueError, AttributeError, RecursionError), path.open("rb") as file:
        if path.name == MANIFEST:
            return str(json.load(file).get("generator")).startswith("printplay ")
        file.seek(max(0, path.stat().st_size - _TAIL))
        _, signed, rest = file.read().rpartition(_SIGNATURE)
        return bool(signed) and rest.count(b"%%EOF") == 1
    return False
