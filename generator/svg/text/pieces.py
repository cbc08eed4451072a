"""Converts a span's SVG style to the text engine's style and direction marks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.scene import Paint, Stroke
from generator.svg.scope import Scope
from generator.svg.styling.style import OwnStyle, Style
from generator.svg.syntax.values import Length
from generator.svg.text.textpath import TextPath
from generator.svg.text.vertical import stands_up
from generator.text.style import Align, Direction, Run, Span, TextStyle, Wrap, printed_text

_OPENERS = {
    "embed": ("\u202a", "\u202b"),
    "isolate": ("\u2066", "\u2067"),
    "plaintext": ("\u2068", "\u2068"),
    "bidi-override": ("\u202d", "\u202e"),
    "isolate-override": ("\u2068\u202d", "\u2068\u202e"),
}
"""The characters that each `unicode-bidi` stands for, left to right and right to left."""

_WRAPS: dict[str, Wrap] = {"balance": "balance", "pretty": "pretty", "nowrap": "nowrap"}

Embedding = tuple[int, str]
"""Where a span with a direction of its own starts, and the characters that open it."""


class StyledRun(NamedTuple):
    run: Run
    scope: Scope
    path: TextPath | None = None
    embeddings: tuple[Embedding, ...] = ()


def with_direction_marks(pieces: Sequence[StyledRun]) -> list[Run]:
    """The runs, with Unicode's direction marks around those that have a `unicode-bidi`."""
    runs: list[Run] = []
    opened: tuple[Embedding, ...] = ()
    for run, _, _, wanted in pieces:
        if wanted != opened:
            kept = sum(a == b for a, b in zip(opened, wanted, strict=False))
            closers = ("\u202c" if mark < "\u2066" else "\u2069" for mark in _marks(opened[kept:])[::-1])
            runs.append(Span("".join(closers) + _marks(wanted[kept:]), run.style))
            opened = wanted
        if opened and isinstance(run, Span) and "\n" in run.text:
            # A line break closes them all.
            run = run._replace(text=re.sub("\n(?=.)", "\n" + _marks(opened), run.text))
            opened = () if run.text.endswith("\n") else opened
        runs.append(run)
    return runs


def plain_text(pieces: Sequence[StyledRun]) -> str:
    return printed_text(piece.run for piece in pieces)


def _marks(embeddings: tuple[Embedding, ...]) -> str:
    return "".join(marks for _, marks in embeddings)


def nested_embeddings(outer: tuple[Embedding, ...], start: int, own: OwnStyle, scope: Scope) -> tuple[Embedding, ...]:
    openers = _OPENERS.get(own.unicode_bidi)
    return (*outer, (start, openers[scope.style.direction == "rtl"])) if openers else outer


def boxed_alignment(style: Style) -> Align:
    return (style.text_anchor == "start" and style.text_align) or style.text_anchor


def line_height(scope: Scope) -> tuple[float, float]:
    """The font size, and the height of a line of it."""
    size, height = scope.style.font_size, scope.style.line_height
    return size, height.resolve(size, scope.viewport) if isinstance(height, Length) else height * size


def text_style(
    scope: Scope, shift: float, direction: Direction, fill: Paint | None, stroke: Stroke | None
) -> TextStyle:
    style = scope.style
    kerning = (("kern", 0),) if style.font_kerning == "none" else ()
    upright = (("vert", 1),) if stands_up(style) else ()
    variants = style.font_variant_caps + style.font_variant_numeric + style.font_variant_ligatures
    return TextStyle(
        size=style.font_size,
        families=style.font_family,
        weight=style.font_weight,
        italic=style.font_style != "normal",
        fill=fill,
        stroke=stroke,
        stroke_first=style.paint_order.index("stroke") < style.paint_order.index("fill"),
        letter_spacing=style.letter_spacing.resolve(style.font_size, scope.viewport),
        word_spacing=style.word_spacing.resolve(style.font_size, scope.viewport),
        baseline_shift=shift,
        features=kerning + upright + variants + style.font_feature_settings,
        underline="underline" in style.text_decoration,
        strike="line-through" in style.text_decoration,
        stretch=style.font_stretch,
        variations=style.font_variation_settings,
        language=style.lang,
        direction=direction,
        wrap=_WRAPS.get(style.text_wrap, "plain"),
        hyphenate=style.hyphens == "auto",
    )
