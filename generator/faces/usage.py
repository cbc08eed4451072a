"""What drawing has made use of, as one value that can be sent between processes and merged."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    fields: frozenset[tuple[str, str]] = frozenset()
    """A component's name, and a name that was asked of one of its cards."""
    icons: frozenset[str] = frozenset()
    """The icons that were asked for by name."""
    files: frozenset[Path] = frozenset()
    """The files that were read."""

    def __or__(self, other: "Usage") -> "Usage":
        return Usage(self.fields | other.fields, self.icons | other.icons, self.files | other.files)
