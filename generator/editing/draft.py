"""Gathers what one edit does to a game's files, before any of it is saved."""

from collections.abc import Mapping

from generator.editing.errors import EditConflict, EditError
from generator.editing.folder import EditedFolder, FileChange, file_version
from generator.editing.formats.text_file import TextFile
from generator.editing.formats.toml import TomlDocument


class EditDraft:
    """`seen` has the version of each file on which the edit's author based it.

    `parsed` may be shared between edits, so that a keystroke need not parse what the last one wrote.
    """

    def __init__(self, folder: EditedFolder, seen: Mapping[str, str | None], parsed: dict[str, TomlDocument]) -> None:
        self._folder, self._seen, self._documents = folder, seen, parsed
        self._files: dict[str, FileChange] = {}

    @property
    def changes(self) -> dict[str, FileChange]:
        return {name: change for name, change in self._files.items() if change.before != change.after}

    def read(self, name: str) -> bytes | None:
        if name not in self._files:
            data = self._folder.read(name)
            if name in self._seen and self._seen[name] != file_version(data):
                raise EditConflict(name)
            self._files[name] = FileChange(data, data)
        return self._files[name].after

    def write(self, name: str, data: bytes | None) -> None:
        self.read(name)
        self._files[name] = self._files[name]._replace(after=data)

    def text(self, name: str, encoding: str | None = None) -> str:
        if (data := self.read(name)) is None:
            raise EditError(f"{name} is no longer there")
        return TextFile(name, data, encoding).text

    def write_text(self, name: str, text: str, encoding: str | None = None) -> None:
        """In the file's own encoding and line ends. A new file gets UTF-8 and LF."""
        self.write(name, TextFile(name, self.read(name) or b"", encoding).encode(text))

    def toml(self, name: str, encoding: str | None = None) -> TomlDocument:
        text = self.text(name, encoding)
        if name not in self._documents or self._documents[name].text != text:
            self._documents[name] = TomlDocument.parse(name, text)
        return self._documents[name]

    def write_toml(self, document: TomlDocument, encoding: str | None = None) -> None:
        self._documents[document.name] = document
        self.write_text(document.name, document.text, encoding)

    def free_name(self, stem: str, suffix: str) -> str:
        """A name that no file has, numbered if need be."""
        name, number = stem + suffix, 1
        while self.read(name) is not None or self._folder.path(name).exists():
            number += 1
            name = f"{stem}-{number}{suffix}"
        return name
