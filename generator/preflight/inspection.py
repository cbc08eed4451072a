"""Runs every check on a face or a figure that will be printed."""

from collections.abc import Iterator

from generator.faces import Face
from generator.game.model import Component
from generator.preflight.contents import FaceContents, SceneFlattener
from generator.preflight.contrast import LegibleAreas, low_contrast
from generator.preflight.covering import clipped_text, covered_text
from generator.preflight.findings import Finding
from generator.preflight.icons_at_trim import IconsAtTrim
from generator.preflight.layers import Layer
from generator.preflight.overlap import neighbours, text_overlap
from generator.preflight.regions import Extent
from generator.preflight.resolution import LEAST_DPI, LEAST_PAGE_DPI, low_resolution
from generator.preflight.safe_area import SafeArea
from generator.preflight.small_type import small_type
from generator.preflight.text_ink import PrintedText
from generator.problems import errors
from generator.scene import Box, Group, Matrix, Path

_MOST_CACHED = 1000


def _panels(face: Face) -> list[tuple[Face, float]]:
    """Each picture of the piece, at each scale at which it is printed."""
    if not face.net:
        return [(face, 1)]
    uses = dict.fromkeys((panel.art, round(panel.matrix.scale, 6)) for panel in face.net.panels)
    return [(face.panels[art], scale) for art, scale in uses]


class Inspector:
    def __init__(self) -> None:
        self._clear_caches()

    def _clear_caches(self) -> None:
        """They are keyed by the identity of nodes, so they hold on to every scene, and must all go together."""
        self._flattener = SceneFlattener()
        self._uncovered: dict[Layer, Extent] = {}
        self._legible: LegibleAreas = {}
        self._areas: dict[object, tuple[SafeArea, IconsAtTrim]] = {}
        self._scenes: dict[object, tuple[Group, list[Finding]]] = {}

    def inspect(self, component: Component, face: Face, unprinted: float = 0) -> list[Finding]:
        """A face with an error is left alone: it is not yet drawn as it will be."""
        if face.problems and errors(face.problems):
            return []
        if len(self._scenes) > _MOST_CACHED:
            self._clear_caches()
        found = (
            finding for panel, scale in _panels(face) for finding in self._findings(component, panel, scale, unprinted)
        )
        return [finding._replace(notes=face.notes) for finding in found]

    def inspect_figure(self, scene: Group, box: Box, scale: float) -> list[Finding]:
        """A figure in a document, which is cut to `box` and printed at `scale`."""
        outline = Path.rectangle(box).transformed(Matrix.scaling(scale))
        area = SafeArea(outline, cut=False, edge="the edge of its drawing")
        return list(filter(None, self._check(self._flattener.flatten(scene, scale), area, LEAST_PAGE_DPI)))

    def _findings(self, component: Component, face: Face, scale: float, unprinted: float) -> list[Finding]:
        shape = component, face.size, scale, unprinted
        if shape not in self._areas:
            # What fills the page is not cut out, and the paper's own margin lies around it.
            outline = face.outline.transformed(Matrix.scaling(scale))
            edge = "the paper's edge" if unprinted else "the trim"
            area = SafeArea(outline, cut=component.size is not None, edge=edge, unprinted=unprinted)
            self._areas[shape] = area, IconsAtTrim(area)
        area, icons = self._areas[shape]
        key = id(face.scene), area
        if key not in self._scenes:
            contents = self._flattener.flatten(face.scene, scale)
            found = [*filter(None, self._check(contents, area, LEAST_DPI)), *icons.check(contents)]
            self._scenes[key] = face.scene, found
        return self._scenes[key][1]

    def _check(self, contents: FaceContents, area: SafeArea, least_dpi: int) -> Iterator[Finding | None]:
        copies: dict[PrintedText, list[PrintedText]] = {}
        backing = set()
        for under, over in neighbours(contents):
            if under.is_copy_of(over):
                copies.setdefault(over, []).append(under)
                backing.add(under)
            else:
                yield text_overlap(under, over, contents)
        for text in contents.texts:
            yield area.check(text, contents)
            yield small_type(text, contents)
            if text not in backing:
                around = contents.layers_around(text)
                covered = covered_text(text, around, self._uncovered) if around.above else None
                yield (
                    covered
                    or clipped_text(text, contents)
                    or low_contrast(text, copies.get(text, ()), self._legible, around)
                )
        for picture in contents.pictures:
            yield low_resolution(picture, area.extent, contents, least_dpi)
