"""The emoji that differ only in colour, such as discs, squares and hearts, as outlines with their colours."""

import re
from typing import NamedTuple

_COLOURS = {
    "red": 0xDD2E37, "orange": 0xF58A14, "yellow": 0xFDD02F, "green": 0x3FA64B, "blue": 0x1F6FD6, "purple": 0x8E44C4,
    "brown": 0x8A5734, "black": 0x1C1C1C, "white": 0xFFFFFF, "pink": 0xF58FB8, "sky": 0x7CCDF2, "grey": 0x9A9A9A,
}  # fmt: skip
_NINE = "red orange yellow green blue purple brown black white"
_SQUARE = "MLLLZ", (11, 11, 89, 11, 89, 89, 11, 89)
_DISC = "MCCCCZ", (50, 7, 73.75, 7, 93, 26.25, 93, 50, 93, 73.75, 73.75, 93, 50, 93,
                   26.25, 93, 7, 73.75, 7, 50, 7, 26.25, 26.25, 7, 50, 7)  # fmt: skip
_HEART = "MCCCCCCZ", (50, 91, 32, 75, 6, 58, 6, 35, 6, 21, 16, 12, 28, 12, 38, 12, 46, 18, 50, 27,
                      54, 18, 62, 12, 72, 12, 84, 12, 94, 21, 94, 35, 94, 58, 68, 75, 50, 91)  # fmt: skip
_FAMILIES = (
    (_DISC, "🔴🟠🟡🟢🔵🟣🟤⚫⚪", _NINE),
    (_SQUARE, "🟥🟧🟨🟩🟦🟪🟫⬛⬜", _NINE),
    (_HEART, "❤🧡💛💚💙💜🤎🖤🤍🩷🩵🩶", _NINE + " pink sky grey"),
    (("MLLLZ", (50, 5, 95, 50, 50, 95, 5, 50)), "🔶🔷", "orange blue"),
    (("MLLLZ", (50, 24, 76, 50, 50, 76, 24, 50)), "🔸🔹", "orange blue"),
    (("MLLZ", (50, 20, 84, 78, 16, 78)), "🔺", "red"),
    (("MLLZ", (50, 80, 16, 22, 84, 22)), "🔻", "red"),
)
EDGE_WIDTH = 4
PLAIN_SIGNS = "⚫⚪⬛⬜❤"
"""These are also ordinary characters, which take the colour of their text."""


class ColourEmoji(NamedTuple):
    """A path within a square of side 100. The colours are 0xRRGGBB."""

    verbs: str
    numbers: tuple[float, ...]
    fill: int

    @property
    def edge(self) -> int:
        """A darker line shows a pale shape on white paper, and a lighter one shows black on a dark card."""
        return 0x666666 if self.fill == _COLOURS["black"] else (self.fill >> 1) & 0x7F7F7F

    def svg(self) -> str:
        numbers = map(str, self.numbers)
        counts = {"M": 2, "L": 2, "C": 6, "Z": 0}
        data = "".join(verb + " ".join(next(numbers) for _ in range(counts[verb])) for verb in self.verbs)
        paint = f'fill="#{self.fill:06x}" stroke="#{self.edge:06x}" stroke-width="{EDGE_WIDTH}" stroke-linejoin="round"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path d="{data}" {paint}/></svg>'


COLOUR_EMOJI = {
    char: ColourEmoji(verbs, numbers, _COLOURS[colour])
    for (verbs, numbers), chars, colours in _FAMILIES
    for char, colour in zip(chars, colours.split(), strict=True)
}
IN_TEXT = re.compile(f"(?<!\u200d)([{''.join(COLOUR_EMOJI)}]\ufe0f?+)(?![\u200d\ufe0e])")
"""One of them, unless it is part of a joined emoji or is marked as plain text."""
