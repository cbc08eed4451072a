"""The two ways in which an edit is turned down. Either leaves every file as it was."""

from generator.problems import UsageError


class EditError(UsageError):
    """The edit cannot be made. The message says why, and what to do."""


class EditConflict(EditError):
    """Another program has saved a file since the edit's author last saw it."""

    def __init__(self, file: str) -> None:
        super().__init__(f"{file} was changed by another program, so it was not overwritten")
        self.file = file
