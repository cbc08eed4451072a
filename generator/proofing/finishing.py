"""Makes a design ready for paper: adds its bleed and any stamp, cuts it into parts or tiles, and paints those."""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from generator.export.pdf import Objects, PaintedPage, Painter, paint_page
from generator.export.pdf.objects import PdfObject
from generator.faces import Face, FaceRenderer
from generator.faces.nets.standee import standee_strip
from generator.game.model import Component, Side
from generator.images.resampler import ImageResampler
from generator.impose.bleed import OUTER_BLEED
from generator.impose.grid import fits
from generator.impose.tiles import Tile, tiles
from generator.proofing.drawing import DrawingSettings, press_for
from generator.proofing.page_marks import as_draft, assembly_marks, grown_outline
from generator.proofing.stamp import stamped
from generator.scene import Box, Clip, Group, Matrix, Page, Path
from generator.scene.fields import form_fields
from generator.scene.pages import FormField
from generator.units import Size

if TYPE_CHECKING:
    from generator.bleed import BleedExtender
    from generator.scene.recolour import Recolourer


class PaintedFace(NamedTuple):
    """`operators` is the key of what draws it. `folds` are the lines to score."""

    operators: int
    size: Size
    outline: Path
    folds: tuple[Path, ...] = ()
    fields: tuple[FormField, ...] = ()


class PaintedPart(NamedTuple):
    """One thing to cut out. `name` tells it from the other parts of its design, if there are any."""

    faces: Mapping[Side, PaintedFace]
    name: str | None = None
    tile: Tile | None = None


class Finisher:
    def __init__(self, renderer: FaceRenderer, settings: DrawingSettings, resampler: ImageResampler) -> None:
        self._game, self._typesetter = renderer.game, renderer.typesetter
        self._settings, self._press, self._resampler = settings, settings.press, resampler
        self._fits = cache(lambda component, size: fits(size, press_for(component, self._press)))
        self._bled: dict[object, tuple[Group, Group]] = {}
        self._objects, self._given = Objects(), 0
        self._painter = Painter(self._objects)

    def new_objects(self) -> dict[int, PdfObject]:
        """Those made since the last call."""
        objects = self._objects.by_key
        new = dict(islice(reversed(objects.items()), len(objects) - self._given))
        self._given = len(objects)
        return new

    def parts(self, component: Component, faces: Mapping[Side, Face]) -> tuple[tuple[PaintedPart, ...], list[Group]]:
        """What goes on paper for a design, and the scenes that were painted for it."""
        scenes: list[Group] = []

        def painted(face: Face) -> PaintedFace:
            scenes.append(scene := self._greys.group(face.scene) if self._settings.grey else face.scene)
            area = Box(0, 0, *face.size).grown(max(self._press.bleed, OUTER_BLEED) + 1)
            folds = tuple(map(Path.through, face.net.folds)) if face.net else ()
            fields = form_fields(scene) if self._settings.fillable else ()
            return PaintedFace(self._painter.operators(scene, area), face.size, face.outline, folds, fields)

        front, press = faces["front"], self._press
        if front.parts and not press.own_page:
            halves = (
                self._finished(component, "front", half._replace(problems=front.problems)) for half in front.parts
            )
            return tuple(PaintedPart({"front": painted(half)}, str(n)) for n, half in enumerate(halves, 1)), scenes
        finished = {side: self._finished(component, side, face) for side, face in faces.items()}
        if component.standee:
            sides = finished["front"], finished.get("back", finished["front"])
            strip = standee_strip(*sides, component.standee.base, max(press.bleed, OUTER_BLEED))
            return (PaintedPart({"front": painted(strip)}),), scenes
        if self._fits(component, front.size):
            return (PaintedPart({side: painted(face) for side, face in finished.items()}),), scenes
        parts = tuple(
            PaintedPart(
                {side: painted(self._cropped(face, side, tile)) for side, face in finished.items()}, tile.name, tile
            )
            for tile in (tiles(front.size, press, two_sided="back" in faces) if component.kind == "board" else ())
        )
        return parts, scenes

    def inked_page(self, page: Page) -> Page:
        """A document's page in the ink that was asked for."""
        if self._settings.low_ink:
            from generator.ink import low_ink_page

            page = low_ink_page(page)
        return page._replace(scene=self._greys.group(page.scene)) if self._settings.grey else page

    def painted_page(self, page: Page) -> PaintedPage:
        return paint_page(page, self._painter)

    def _finished(self, component: Component, side: Side, face: Face) -> Face:
        if (key := (id(face.scene), component)) not in self._bled:
            self._bled[key] = face.scene, self._with_bleed(component, face)
        scene, game = self._bled[key][1], self._game
        if self._settings.stamp and side == "front" and component.kind == "deck":
            scene = stamped(scene, face, game.version or game.title, self._typesetter)
        if scene is face.scene and not face.problems:
            return face
        return face._replace(scene=as_draft(face._replace(scene=scene), game, self._typesetter))

    def _with_bleed(self, component: Component, face: Face) -> Group:
        # Pictures are sized first, or the slivers that are stretched into the bleed would ask for every pixel.
        scene, bleed = self._resampler.sized(face.scene), self._press.bleed
        if bleed and not face.net:
            scene = self._extender.extended(scene, face.size, face.outline)
        if component.outline == "rectangle":
            return scene
        # The corners around a round token are waste, so they get no ink beyond its bleed.
        return Group((scene,), clip=Clip(grown_outline(face, max(bleed, OUTER_BLEED))))

    def _cropped(self, face: Face, side: Side, tile: Tile) -> Face:
        crop = tile.crop if side == "front" else tile.crop._replace(x=face.size.width - tile.crop.right)
        scene = Group((face.scene,), Matrix.translation(-crop.x, -crop.y))
        if side == "front":
            scene = Group((scene, assembly_marks(tile, self._game, self._typesetter)))
        return Face(scene, Size(crop.width, crop.height), Path.rectangle(Box(0, 0, crop.width, crop.height)))

    @cached_property
    def _extender(self) -> "BleedExtender":
        from generator.bleed import BleedExtender

        return BleedExtender(self._press.bleed)

    @cached_property
    def _greys(self) -> "Recolourer":
        from generator.ink.grey import grey
        from generator.ink.pictures import grey_picture
        from generator.scene.recolour import Recolourer

        return Recolourer(grey, grey_picture)
