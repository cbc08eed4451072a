"""File names and their bytes in; a folder out, in which every file is always whole."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from generator.files import special_on_windows
from generator.game.model import Game
from generator.problems import GameError, Place, error, quote

_OURS = re.compile(r".+(\.pdf|-cut-pages?-\d+(-to-\d+)?\.(svg|dxf))")


def default_out(game: Game, ending: str = "") -> Path:
    """A downloaded game may bring an `output` link of its own, which must not decide where a build writes."""
    out = Path("output", game.edition + ending)
    for step in (out.parent, out):
        if step.is_symlink() and step.parent.resolve().is_relative_to(game.files.root):
            message = "this is a link inside the game's folder, so the build will not follow it"
            raise GameError([error("cannot-write", message, Place(str(step)), hint="name a folder with --out")])
    return out


def write_files(out: Path, files: Mapping[str, bytes], sources: Collection[Path]) -> None:
    """All are written aside first, so that a full disk or an interruption leaves the previous build as it was."""
    staged: dict[Path, Path] = {}
    target = out
    try:
        for name in files:
            target = out / name
            _check_replaceable(target, sources)
        target = out
        out.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            target = out / name
            staged[target] = out / f".{name}.{os.getpid()}.part"
            staged[target].unlink(missing_ok=True)
            with staged[target].open("xb") as file:
                file.write(data)
        for target, part in staged.items():
            part.replace(target)
    except OSError as fault:
        hint = "close it if it is open in a viewer, or choose another --out"
        raise GameError(
            [error("cannot-write", f"cannot write here: {fault.strerror}", Place(str(target)), hint=hint)]
        ) from None
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink()


def _check_replaceable(target: Path, sources: Collection[Path]) -> None:
    if _is_source(target, sources):
        message = f"{quote(target.name)} is one of the game's own files, and the build would replace it"
        raise GameError([error("cannot-write", message, Place(str(target)), hint="choose another --out")])
    # Opening fails for a folder, and on Windows for a file that a viewer holds: better now than half way through.
    if target.is_dir() or (os.name == "nt" and target.exists()):
        target.open("ab").close()


def _is_source(path: Path, sources: Collection[Path]) -> bool:
    """By identity, not by name: where case is ignored, or through a link, one file has many names."""
    with suppress(OSError, ValueError):
        found = path.stat()
        for source in sources:
            with suppress(OSError):
                if os.path.samestat(found, source.stat()):
                    return True
    return False


def left_by_builds(out: Path, names: Iterable[str], sources: Collection[Path]) -> list[str]:
    """Those of `names` that a build could have made in `out`. A manifest may come from anyone."""
    plain = (name for name in names if PureWindowsPath(name).name == name and _OURS.fullmatch(name))
    plain = (name for name in plain if not special_on_windows(name))
    return [name for name in dict.fromkeys(plain) if os.path.isfile(out / name) and not _is_source(out / name, sources)]  # noqa: PTH113


def remove_files(out: Path, names: Iterable[str], keep: Iterable[str]) -> None:
    for name in names:
        with suppress(OSError):
            # Where case is ignored, a renamed component's old name is the file just written.
            if not any((out / name).samefile(out / kept) for kept in keep if kept.casefold() == name.casefold()):
                (out / name).unlink()
