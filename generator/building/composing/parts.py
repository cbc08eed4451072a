"""A design in, what goes on paper for it out: its faces with their bleed and any stamp, whole, in parts or in tiles."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.building.composing.page_marks import as_draft, assembly_marks, grown_outline
from generator.building.composing.stamp import stamped
from generator.building.drawing import Design
from generator.building.proof import Proof
from generator.faces import Face
from generator.game.model import Side
from generator.impose.bleed import OUTER_BLEED
from generator.impose.grid import fits
from generator.impose.tiles import Tile, tiles
from generator.scene import Box, Clip, Group, Matrix, Path
from generator.scene.edges import BleedExtender
from generator.units import Size


class Part(NamedTuple):
    """One thing to cut out. `name` tells it from the other parts of its design, if there are any."""

    design: Design
    faces: Mapping[Side, Face]
    name: str | None = None
    tile: Tile | None = None


class Finisher:
    def __init__(self, proof: Proof, *, stamp: bool) -> None:
        self._proof = proof
        self._typesetter = proof.renderer.typesetter
        self._stamp = (proof.game.version or proof.game.title) if stamp else None
        self._extender = BleedExtender(proof.press.bleed)
        self._bled: dict[int, Group] = {}

    def parts(self, design: Design) -> list[Part]:
        front, press = design.faces["front"], self._proof.press
        if front.parts and not press.own_page:
            parts = [part._replace(problems=front.problems) for part in front.parts]
            return [
                Part(design, {"front": self._finished(design, "front", part)}, str(n))
                for n, part in enumerate(parts, 1)
            ]
        faces = {side: self._finished(design, side, face) for side, face in design.faces.items()}
        if fits(front.size, press):
            return [Part(design, faces)]
        return [
            Part(design, {side: self._cropped(face, side, tile) for side, face in faces.items()}, tile.name, tile)
            for tile in tiles(front.size, press)
        ]

    def _finished(self, design: Design, side: Side, face: Face) -> Face:
        if id(face.scene) not in self._bled:
            self._bled[id(face.scene)] = self._with_bleed(design, face)
        scene = self._bled[id(face.scene)]
        if self._stamp and side == "front" and design.component.kind == "deck":
            scene = stamped(scene, face, self._stamp, self._typesetter)
        if scene is face.scene and not face.problems:
            return face
        return face._replace(scene=as_draft(face._replace(scene=scene), self._proof.game, self._typesetter))

    def _with_bleed(self, design: Design, face: Face) -> Group:
        bleed = self._proof.press.bleed
        scene = self._extender.extended(face.scene, face.size) if bleed and not face.net else face.scene
        if design.component.outline == "rectangle":
            return scene
        # The corners around a round token are waste, so they get no ink beyond its bleed.
        return Group((scene,), clip=Clip(grown_outline(face, max(bleed, OUTER_BLEED))))

    def _cropped(self, face: Face, side: Side, tile: Tile) -> Face:
        crop = tile.crop if side == "front" else tile.crop._replace(x=face.size.width - tile.crop.right)
        scene = Group((face.scene,), Matrix.translation(-crop.x, -crop.y))
        if side == "front":
            scene = Group((scene, assembly_marks(tile, self._proof.game, self._typesetter)))
        return Face(scene, Size(crop.width, crop.height), Path.rectangle(Box(0, 0, crop.width, crop.height)))
