"""Finds text that prints too small to read."""

from generator.preflight.compositing import is_visible
from generator.preflight.contents import FaceContents
from generator.preflight.findings import Finding
from generator.preflight.text_ink import PrintedText
from generator.problems import quote, warning

LEAST_POINTS = 6
_ROUNDED = LEAST_POINTS - 0.05


def small_type(text: PrintedText, contents: FaceContents) -> Finding | None:
    if text.smallest >= _ROUNDED:
        return None
    around = contents.layers_around(text)
    for run in sorted(text.runs, key=lambda run: run.points):
        sample_points = (sample for letter in run.letters() for sample in letter.sample_points())
        if run.points < _ROUNDED and any(is_visible(run, around, sample) for sample in sample_points):
            message = f"type prints at {run.points:.1f} pt, and under {LEAST_POINTS} pt is hard to read"
            hint = "raise its font-size or its data-min-size, or scale it down less"
            if icon := text.effects.icon:
                hint = f"draw the icon {quote(icon.name)} larger at {icon.place}, or raise the font-size in it"
            return Finding(warning("small-type", message, text.place, hint=hint, subject=text.subject), -run.points)
    return None
