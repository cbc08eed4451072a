"""Text in, a finding out if some of it prints too small to read."""

from generator.preflight.findings import Finding
from generator.preflight.lettering import PrintedText
from generator.preflight.painting import seen
from generator.preflight.survey import Survey
from generator.problems import warning

LEAST_POINTS = 6
_ROUNDED = LEAST_POINTS - 0.05


def small_type(text: PrintedText, survey: Survey) -> Finding | None:
    if text.smallest >= _ROUNDED:
        return None
    stack = survey.stack(text)
    for run in sorted(text.runs, key=lambda run: run.points):
        spots = (spot for letter in run.letters() for spot in letter.spots())
        if run.points < _ROUNDED and any(seen(run, stack, spot) for spot in spots):
            message = f"type prints at {run.points:.1f} pt, and under {LEAST_POINTS} pt is hard to read"
            hint = "raise its font-size or its data-min-size, or scale it down less"
            return Finding(warning("small-type", message, text.place, hint=hint, subject=text.wording), -run.points)
    return None
