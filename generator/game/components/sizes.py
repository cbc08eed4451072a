"""Reads a component's `size`."""

import re
from dataclasses import replace

from generator.game.model import Component
from generator.problems import Problem, Refusal, nearest
from generator.units import PAPERS, PIECE_SIZES, Size, parse_length, parse_size


def read_size(
    component: Component, written: str | None, problems: list[Problem], proportion: float | None = None
) -> Size | None:
    """The component comes with its kind's usual size. With a `proportion` of height to width, a width is enough."""
    usual = component.size
    if written is None:
        return usual
    text = written.strip().lower()
    named = {**PIECE_SIZES, **PAPERS}
    if usual is None and text == "page":
        return None
    try:
        if proportion and re.fullmatch(r"[\d.,]+\s*(mm|cm|in|pt)?", text):
            width = parse_length(text)
            return parse_size(f"{width:f}x{width * proportion:f}mm")
        return parse_size(written, named)
    except Refusal as refusal:
        meant = nearest(text, [*named, "page"] if usual is None else named)
        problem = replace(refusal.problem, hint='did you mean "page"?') if meant == "page" else refusal.problem
        problems.append(problem.at(component.origin.place("size")))
        # The size that was probably meant spares its templates an error about their shape.
        return named.get(meant or "", usual)
