"""Writes a release's folders and their zip. What an earlier release did not write is left alone."""

import os
import shutil
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from generator.building import manifest
from generator.output import OutputFolder, left_by_builds, remove_files
from generator.problems import GameError, Place, error, quote
from generator.reprints.records import MANIFEST

README = "README.txt"
SIGNATURE = "Packed by printplay."
"""The README's last line and the zip's comment, by which the next release knows them for its own."""
_EPOCH = (1980, 1, 1, 0, 0, 0)
_UNIX = 3
_WORTH_COMPRESSING = 10_000_000
_PLAIN_FILE = 0o100644


@contextmanager
def writing_pack(archive: Path, folders: Iterable[str], sources: Collection[Path]) -> Iterator[OutputFolder]:
    """What is written into the folder is zipped too. `folders` are all that a release of any game may have made."""
    out = archive.parent
    earlier = {folder: _built_files(out / folder, sources) for folder in folders}
    ours = {out / folder / file for folder, files in earlier.items() for file in files}
    ours.update(filter(_is_signed, (out / README, archive)))
    with OutputFolder(out, sources) as output:
        yield output
        contents = dict(output.staged)
        for path in (archive, *(out / file for file in contents)):
            if os.path.lexists(path) and path not in ours:
                message = f"{quote(path.name)} was not made by a release, which would replace it"
                hint = "move it, or choose another --out"
                raise GameError([error("cannot-write", message, Place(str(path)), hint=hint)])
        with output.open(archive.name) as file:
            _zip(archive.stem, contents, file)
    for folder, names in earlier.items():
        kept = [path.removeprefix(f"{folder}/") for path in contents if path.startswith(f"{folder}/")]
        remove_files(out / folder, [name for name in names if name not in kept], keep=kept)
        if names:
            with suppress(OSError):
                (out / folder).rmdir()


def _built_files(folder: Path, sources: Collection[Path]) -> list[str]:
    listed = manifest.listed_files(folder)
    return [*left_by_builds(folder, listed, sources), MANIFEST] if listed else []


def _is_signed(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 100))
                return file.read().rstrip().endswith(SIGNATURE.encode())
    return False


def _zip(name: str, contents: Mapping[str, Path], file: BinaryIO) -> None:
    """It unpacks into one folder. Neither the time nor the system leaves a trace, so equal files give equal bytes."""
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = SIGNATURE.encode()
        for path in sorted(contents):
            entry = zipfile.ZipInfo(f"{name}/{path}", _EPOCH)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE << 16
            entry.file_size = contents[path].stat().st_size
            # A large PDF is mostly pictures, which are compressed already.
            entry.compress_type = zipfile.ZIP_DEFLATED if entry.file_size < _WORTH_COMPRESSING else zipfile.ZIP_STORED
            with contents[path].open("rb") as source, archive.open(entry, "w") as member:
                shutil.copyfileobj(source, member)
