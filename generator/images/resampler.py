"""Chooses how many pixels each use of a picture needs in print."""

import math
from dataclasses import replace

from generator.problems import Problem, Refusal
from generator.scene import IDENTITY, Group, Image, Matrix, Node, Picture
from generator.scene.visiting import NodeSearch, contents, distinct, with_contents
from generator.units import INCH

DPI = 300
SLACK = 1.25
"""Resampling softens a little, so art within this factor of the resolution asked for is left alone."""
_NEAR = 1.1


class ImageResampler:
    def __init__(self, dpi: int | None = None) -> None:
        self._dpi = dpi or DPI
        self._images = NodeSearch(lambda node: isinstance(node, Image))
        self._sized: dict[object, tuple[Node, Node]] = {}
        self._faults: dict[Picture, Problem | None] = {}

    def sized(self, scene: Group) -> Group:
        """The scene, in millimetres, with a `grid` on each picture that is finer than the printer needs."""
        sized = self._node(scene, IDENTITY)
        assert isinstance(sized, Group)
        return sized

    def prepare(self, scene: Group) -> list[Problem]:
        """Unpacks each picture, which leaves its reduced copy in the cache, and gives an error for each damaged one."""
        nodes = distinct(scene, lambda node: contents(node) if self._images.finds(node) else ())
        return [fault for node in nodes if isinstance(node, Image) and (fault := self._fault(node.picture))]

    def has_pictures(self, scene: Group) -> bool:
        return self._images.finds(scene)

    def _fault(self, picture: Picture) -> Problem | None:
        from generator.images.resizing import check_pixels

        if picture not in self._faults:
            try:
                check_pixels(picture)
                self._faults[picture] = None
            except Refusal as refusal:
                return refusal.problem  # not kept, since it names the file, and equal pictures may have other names
        return self._faults[picture]

    def _node(self, node: Node, matrix: Matrix) -> Node:
        if not self._images.finds(node):
            return node
        key = id(node), matrix[:4]
        if key not in self._sized:
            if isinstance(node, Image):
                self._sized[key] = node, self._image(node, matrix)
            else:
                self._sized[key] = node, with_contents(node, lambda part, inner: self._node(part, matrix @ inner))
        return self._sized[key][1]

    def _image(self, image: Image, matrix: Matrix) -> Image:
        picture, box = image.picture, image.box
        whole = picture.width, picture.height
        sides = abs(box.width) * math.hypot(*matrix[:2]), abs(box.height) * math.hypot(*matrix[2:4])
        # Rounded, so that the last bits of a rotation do not ask for another copy.
        needs = [min(round(side / INCH * self._dpi, 3), count) for side, count in zip(sides, whole, strict=True)]
        if not image.smooth or all(count <= need * SLACK for count, need in zip(whole, needs, strict=True)):
            return image
        grid = max(math.ceil(needs[0]), 1), max(math.ceil(needs[1]), 1)
        # A half, a quarter or an eighth needs no resampling: a JPEG unpacks at that size, and others are averaged.
        for part in (2, 4, 8):
            if all(
                need <= count / part <= need * _NEAR and not count % part
                for count, need in zip(whole, needs, strict=True)
            ):
                grid = whole[0] // part, whole[1] // part
        return image._replace(picture=replace(picture, grid=grid))
