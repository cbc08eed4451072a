"""Runs every check on a face that will be printed."""

from collections.abc import Iterator

from generator.faces import Face
from generator.game.model import Component
from generator.preflight.contents import SceneFlattener
from generator.preflight.contrast import LegibleAreas, low_contrast
from generator.preflight.findings import Finding
from generator.preflight.overlap import neighbours, overlap
from generator.preflight.resolution import low_resolution
from generator.preflight.safe_area import SafeArea
from generator.preflight.small_type import small_type
from generator.preflight.text_ink import PrintedText
from generator.problems import errors
from generator.scene import Matrix


def _panels(face: Face) -> list[tuple[Face, float]]:
    """Each picture of the piece, at each scale at which it is printed."""
    if not face.net:
        return [(face, 1)]
    uses = dict.fromkeys((panel.art, round(panel.matrix.scale, 6)) for panel in face.net.panels)
    return [(face.panels[art], scale) for art, scale in uses]


class Inspector:
    def __init__(self) -> None:
        self._flattener = SceneFlattener()
        self._legible: LegibleAreas = {}
        self._areas: dict[object, SafeArea] = {}
        self._scenes: dict[object, list[Finding]] = {}

    def inspect(self, component: Component, face: Face) -> list[Finding]:
        """A face with an error is left alone: it is not yet drawn as it will be."""
        if face.problems and errors(face.problems):
            return []
        return [finding for panel, scale in _panels(face) for finding in self._findings(component, panel, scale)]

    def _findings(self, component: Component, face: Face, scale: float) -> list[Finding]:
        shape = component, face.size, scale
        if not (area := self._areas.get(shape)):
            # What fills the page is not cut out, and the paper's own margin lies around it.
            outline = face.outline.transformed(Matrix.scaling(scale))
            area = self._areas[shape] = SafeArea(outline, cut=component.size is not None)
        key = id(face.scene), area
        if key not in self._scenes:
            self._scenes[key] = [finding for finding in self._check(face, scale, area) if finding]
        return self._scenes[key]

    def _check(self, face: Face, scale: float, area: SafeArea) -> Iterator[Finding | None]:
        contents = self._flattener.flatten(face.scene, scale)
        echoes: dict[PrintedText, list[PrintedText]] = {}
        backing = set()
        for under, over in neighbours(contents):
            if under.echoes(over):
                echoes.setdefault(over, []).append(under)
                backing.add(under)
            else:
                yield overlap(under, over, contents)
        for text in contents.texts:
            yield area.check(text, contents)
            yield small_type(text, contents)
            if text not in backing:
                yield low_contrast(text, echoes.get(text, ()), self._legible, contents)
        for picture in contents.pictures:
            yield low_resolution(picture, area.extent, contents)
