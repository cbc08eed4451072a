"""Reports changes to the files that a game was read from.

Only what the game looked for counts, so output, lock files and the rest of a large folder set nothing off. The
system's events only say when to look; polling covers drives that send none.
"""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock

import watchfiles

from generator.files import Files, stamp
from generator.game.extending.chain import follow_extends, read_game_file
from generator.game.locate import locate
from generator.problems import Refusal, refusal_as_game_error
from generator.usage import Stamp

_POLL_SECONDS = 0.25
_QUIET_SECONDS = 0.01
"""Seconds without a write after which a save is taken to be over."""
_QUIET_SECONDS_IF_EMPTY = 0.3
"""The same, for a file that is empty or gone, as it is half way through many editors' saves."""
_LONGEST_SAVE = 2


class Watcher:
    """Any thread may add to what is followed, while one takes the changes."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._known: dict[Path, Stamp] = {}
        self._followed: dict[object, Files] = {}

    def add_game(self, target: str | None) -> Path:
        """Gives the file that defines it, which is watched even while nothing can be made of it."""
        with refusal_as_game_error():
            path = locate(target)
        with self._lock:
            self._known = _definition_stamps(path) | self._known
        return path

    def follow(self, reader: object, files: Files) -> None:
        """Watches all that `files` looks for, now or later. It replaces the files that `reader` gave before."""
        self._known_stamps()
        with self._lock:
            self._followed[reader] = files

    def forget(self, reader: object) -> None:
        with self._lock:
            self._followed.pop(reader, None)

    def changes(self) -> Iterator[set[Path]]:
        """Never ends. A file saved while the caller is busy is in the next set."""
        while True:
            folders = self._folders()
            with closing(_wake_ups(folders)) as wake_ups:
                for _ in wake_ups:
                    if changed := self.look():
                        yield changed
                    if self._folders() != folders:
                        break

    def look(self) -> set[Path]:
        """What has changed since the last look, once the writing has stopped."""
        changed = self._differences()
        start = last_change = time.monotonic()
        while changed and time.monotonic() - start < _LONGEST_SAVE:
            time.sleep(_QUIET_SECONDS)
            if (latest := self._differences()) != changed:
                changed, last_change = latest, time.monotonic()
            elif time.monotonic() - last_change > _QUIET_SECONDS_IF_EMPTY or not any(
                map(_is_unfinished, changed.values())
            ):
                break
        with self._lock:
            self._known |= changed
        return set(changed)

    def _known_stamps(self) -> dict[Path, Stamp]:
        with self._lock:
            for files in self._followed.values():
                self._known = files.consulted | self._known
            return dict(self._known)

    def _differences(self) -> dict[Path, Stamp]:
        return {path: now for path, then in self._known_stamps().items() if (now := stamp(path)) != then}

    def _folders(self) -> set[Path]:
        known = self._known_stamps()
        folders = {path if isinstance(then, frozenset) else path.parent for path, then in known.items() if then}
        return set(filter(Path.is_dir, folders))


def _definition_stamps(path: Path) -> dict[Path, Stamp]:
    """The game's own file, and the game.toml of each base as far as `extends` can be followed."""
    files = Files(path.parent)
    if path.suffix.lower() == ".toml":
        with suppress(Refusal):
            follow_extends(read_game_file(files, path.name, []), files, [])
    return {**files.consulted, path: stamp(path)}


def _is_unfinished(state: Stamp) -> bool:
    return state is None or (isinstance(state, tuple) and state[0] == 0)


def _wake_ups(folders: set[Path]) -> Generator[object, None, None]:
    """Not recursive, since a game's folder may hold a repository, or a link to the whole disk."""
    if folders:
        with suppress(OSError, RuntimeError):  # a folder has just gone, or the system has no watches left
            yield from watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                debounce=50,
                step=10,
                rust_timeout=round(_POLL_SECONDS * 1000),
                yield_on_timeout=True,
            )
    while True:
        time.sleep(_POLL_SECONDS)
        yield None
