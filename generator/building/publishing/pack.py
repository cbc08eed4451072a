"""A release's files in; its folders and their zip on disk out. What an earlier release did not write is left alone."""

import io
import os
import zipfile
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from generator.building.output import left_by_builds, remove_files, write_files
from generator.problems import GameError, Place, error, quote
from generator.reprints import manifest

README = "README.txt"
SIGNATURE = "Packed by printplay."
"""The README's last line and the zip's comment, by which the next release knows them for its own."""
_EPOCH = (1980, 1, 1, 0, 0, 0)
_UNIX = 3
_PLAIN_FILE = 0o100644


def write_pack(
    out: Path, name: str, contents: Mapping[str, bytes], folders: Iterable[str], sources: Collection[Path]
) -> Path:
    """Gives the zip's path. `folders` are all those that a release of any game may have made."""
    archive = out / f"{name}.zip"
    earlier = {folder: _built_in(out / folder, sources) for folder in folders}
    ours = {out / folder / file for folder, files in earlier.items() for file in files}
    ours.update(filter(_is_signed, (out / README, archive)))
    for path in (archive, *(out / file for file in contents)):
        if os.path.lexists(path) and path not in ours:
            message = f"{quote(path.name)} was not made by a release, which would replace it"
            raise GameError([error("cannot-write", message, Place(str(path)), hint="move it, or choose another --out")])
    write_files(out, {**contents, archive.name: _zipped(name, contents)}, sources)
    for folder, names in earlier.items():
        kept = [path.removeprefix(f"{folder}/") for path in contents if path.startswith(f"{folder}/")]
        remove_files(out / folder, [name for name in names if name not in kept], keep=kept)
        if names:
            with suppress(OSError):
                (out / folder).rmdir()

    return archive


def _built_in(folder: Path, sources: Collection[Path]) -> list[str]:
    listed = manifest.listed_files(folder)
    return [*left_by_builds(folder, listed, sources), manifest.NAME] if listed else []


def _is_signed(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 100))
                return file.read().rstrip().endswith(SIGNATURE.encode())
    return False


def _zipped(name: str, contents: Mapping[str, bytes]) -> bytes:
    """It unpacks into one folder. Neither the time nor the system leaves a trace, so equal files give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = SIGNATURE.encode()
        for path in sorted(contents):
            entry = zipfile.ZipInfo(f"{name}/{path}", _EPOCH)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE << 16
            archive.writestr(entry, contents[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
