"""Runs preflight on a document's drawings, pictures and cover, at the size at which they print."""

from dataclasses import replace

from generator.preflight import Finding, Inspector
from generator.problems import Place, Problem
from generator.scene import Box, Group
from generator.scene.nodes import SourceElement


def figure_warnings(scene: Group, box: Box, scale: float, place: Place, picture: str | None = None) -> list[Problem]:
    """The worst fault of each kind. `picture` names a file of finished art, of which only the size is checked."""
    if picture:
        scene = Group((scene,), written=SourceElement(place, picture))
    worst: dict[str, Finding] = {}
    for finding in sorted(Inspector().inspect_figure(scene, box, scale), key=lambda finding: finding.badness):
        if not picture or finding.problem.code in ("low-resolution", "small-type"):
            worst[finding.problem.code] = finding
    problems = [finding.problem for finding in worst.values()]
    scaled = picture or scale < 0.99
    return [_too_small(p, place) if scaled and p.code == "small-type" else p.at(place) for p in problems]


def _too_small(problem: Problem, place: Place) -> Problem:
    """Type that is small because its figure was scaled down is reported where the document shows that figure."""
    hint = f"give the figure more room, as with wide() or a width, or enlarge the text at {problem.place}"
    return replace(problem, message=f"in this figure, {problem.message}", hint=hint).moved(place)
