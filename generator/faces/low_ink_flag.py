"""Records whether a template read `low_ink`."""

from generator.templating.sandbox.values import as_text


class LowInkFlag:
    """What a template gets for `low_ink` when it is on: true, and aware of having been looked at."""

    def __init__(self) -> None:
        self.was_read = False

    def __bool__(self) -> bool:
        self.was_read = True
        return True

    def __eq__(self, other: object) -> bool:
        return bool(self) == other

    def __hash__(self) -> int:
        return hash(bool(self))

    def __int__(self) -> int:
        return int(bool(self))

    def __str__(self) -> str:
        return as_text(bool(self))
