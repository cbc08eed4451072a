"""How much a game may ask for. Game folders come from strangers, so past these comes a quick refusal."""

from contextvars import ContextVar

PIECES = 100_000
SOURCE_BYTES = 50_000_000
PICTURE_PIXELS = 100_000_000
NESTING = 100
TEMPLATE_SECONDS = 5
TEMPLATE_BYTES = 20_000_000

TOML_ENTRIES = 1_000_000
"""In one file: ten for each of the most pieces."""
ELEMENTS = 200_000
"""In one drawing."""
TEMPLATE_TOKENS = 100_000
"""Names, signs and stretches of text in one template. Python cannot be interrupted while it compiles them."""
TEXT_CHARACTERS = 200_000
"""In one text or paragraph."""
MARKDOWN_CHARACTERS = 2_000_000
MARKDOWN_PARTS = 100_000
"""Starts, contents and ends of paragraphs, items and cells."""
PATH_CHARACTERS = 4_000_000

# Staying just under a limit on each of thousands of faces must not work, so a build has these too. The first number
# is free to each face or picture, and the second is shared by all that go over.
BUILD_SECONDS = 0.05, 15
BUILD_MARKUP = 300_000, 1_000_000_000
"""Characters of SVG read, with each element counted as `ELEMENT_WEIGHT`."""
BUILD_ARTWORK = 100_000, 60_000_000
"""The same, for only what has not been met before, and so takes up memory."""
BUILD_DRAWN = 1_000, 400_000
"""Elements drawn afresh."""
BUILD_PIXELS = 4_000_000, 1_200_000_000
"""Pixels unpacked."""
ELEMENT_WEIGHT = 200


class Ledger:
    """While it is open, notes the largest part that has been spent of any allowance, for a build on several cores."""

    most_spent = 0.0

    def __enter__(self) -> "Ledger":
        self._token = _LEDGER.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _LEDGER.reset(self._token)


_LEDGER: ContextVar[Ledger] = ContextVar("ledger")


class Allowance:
    """What is left of one of a build's limits."""

    def __init__(self, limit: tuple[float, float]) -> None:
        self.free, self.left = limit
        self._whole = self.left

    def spend(self, amount: float) -> bool:
        """Whether one face or picture may use `amount`. An ordinary one always may."""
        if amount <= self.free:
            return True
        self.left -= amount - self.free
        if ledger := _LEDGER.get(None):
            ledger.most_spent = max(ledger.most_spent, 1 - self.left / self._whole if self._whole else 1)
        return self.left >= 0
