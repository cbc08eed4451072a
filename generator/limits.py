"""How much a game may ask for. Game folders come from strangers, so past these comes a quick refusal."""

import time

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

DOCUMENT_WEIGHT = 80_000_000
"""The characters in one drawing, with each element counted as `ELEMENT_WEIGHT`."""
ELEMENT_WEIGHT = 200
DRAWING_SECONDS = 30
"""For one drawing."""
PARTS_AT_ONCE = 400_000
"""The markers on one path, or the edges that one text flows around."""

# Staying just under a limit on each of thousands of faces must not work, so a build has these too. The first number
# is free to each face or file, and the second is shared by all that go over.
BUILD: dict[str, tuple[float, float]] = {
    "template seconds": (0.05, 15),
    "drawing seconds": (0.2, 30),
    "template output": (300_000, 1_000_000_000),
    "template weight": (300_000, 1_000_000_000),
    "art weight": (100_000, 80_000_000),
    "pixels": (4_000_000, 1_200_000_000),
    "filter work": (1e8, 3e10),
    "refusals": (0, 15),
}
CODES = ("template-limit", "too-large")
"""Of the errors for running into a limit while drawing."""
TIMEOUT_REFUSALS = 10
"""A face that runs into a limit counts as one refusal, or as this many if the limit is on time."""


class Stopwatch:
    """Counts this thread's processor time, so that a busy or paused machine refuses nothing more than an idle one."""

    def __init__(self, seconds: float) -> None:
        self._start, self._seconds = time.thread_time(), seconds
        self._next_look = time.monotonic() + seconds

    def elapsed(self) -> float:
        return time.thread_time() - self._start

    def expired(self) -> bool:
        # Processor time is slow to ask for, and cannot pass faster than the clock.
        if time.monotonic() < self._next_look:
            return False
        left = self._seconds - self.elapsed()
        self._next_look = time.monotonic() + left
        return left < 0
