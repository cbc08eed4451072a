"""Replaces coloured discs, squares and hearts in text with drawings, since the emoji font has only one colour."""

from collections.abc import Callable, Sequence
from functools import cache

from generator.icons.colour_emoji import COLOUR_EMOJI, EDGE_WIDTH, IN_TEXT, PLAIN_SIGNS
from generator.scene import WHITE, Box, Clip, Colour, Group, Matrix, Path, Shape, Stroke
from generator.scene.tone import contrast
from generator.text.style import Inline, Run, Span, TextStyle


def with_colour_emoji(
    runs: Sequence[Run], plain: str, drawn_by_font: Callable[[TextStyle, str], bool]
) -> Sequence[Run]:
    """`drawn_by_font` says whether the font that a style names has its own glyph for a character."""
    found = IN_TEXT.findall(plain)
    if not found:
        return runs
    any_in_colour = any(emoji[0] not in PLAIN_SIGNS or emoji == "❤\ufe0f" for emoji in found)
    replaced: list[Run] = []
    for run in runs:
        style = run.style
        if not isinstance(run, Span) or not style.fill:
            replaced.append(run)
            continue
        # In white text, a black disc would come out white.
        is_light = isinstance(style.fill, Colour) and contrast(style.fill, WHITE) < 2
        position = 0
        for match in IN_TEXT.finditer(run.text):
            char = match[0][0]
            if (any_in_colour or (is_light and char != "❤")) and not drawn_by_font(style, char):
                replaced += [
                    Span(run.text[position : match.start()], style),
                    Inline(_drawing(char), 1, style, match[0]),
                ]
                position = match.end()
        replaced.append(Span(run.text[position:], style) if position else run)
    return replaced


@cache
def _drawing(char: str) -> Group:
    emoji = COLOUR_EMOJI[char]
    fill, edge = (Colour(*(part / 255 for part in colour.to_bytes(3))) for colour in (emoji.fill, emoji.edge))
    shape = Shape(Path(emoji.verbs, emoji.numbers), fill, Stroke(edge, EDGE_WIDTH, join="round"))
    return Group((shape,), Matrix.scaling(0.01), Clip(Path.rectangle(Box(0, 0, 100, 100))))
