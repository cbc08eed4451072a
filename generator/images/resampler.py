"""Pages in; the same pages out, with each picture ready for a PDF and no finer than the printer needs."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence

from generator import limits
from generator.images.print_sizes import PrintSize, PrintSizeFinder
from generator.problems import GameError, Problem, Refusal
from generator.scene import Group, Image, Node, Page, Paint, Pattern, Picture
from generator.units import INCH

DPI = 300
SLACK = 1.25
"""Resampling softens a little, so art within this factor of the resolution asked for is left alone."""
_MOST_THREADS = 8

_Order = tuple[Picture, tuple[int, int]]


class ImageResampler:
    """Makes each print once in a build. Only a few pictures are unpacked at any moment, one to a thread."""

    def __init__(self, dpi: int | None = None) -> None:
        self._dpi = dpi or DPI
        self._prints: dict[_Order, Picture | Problem] = {}

    def prepare(
        self, scenes: Iterable[Group], progress: Callable[[str, int, int], None] | None = None
    ) -> list[Problem]:
        """Makes the prints that pages of these scenes will need, and gives an error for each damaged picture."""
        return [made for made in self._develop(PrintSizeFinder(scenes), progress).values() if isinstance(made, Problem)]

    @property
    def unused(self) -> bool:
        """Whether none of the scenes so far had a picture."""
        return not self._prints

    def pages(self, pages: Sequence[Page]) -> list[Page]:
        survey = PrintSizeFinder(page.scene for page in pages)
        if not survey.demands:
            return list(pages)
        prints = {}
        for picture, made in self._develop(survey).items():
            if isinstance(made, Problem):
                raise GameError([made])
            prints[picture] = made
        swap = _Swap(prints, survey)
        return [page._replace(scene=swap.group(page.scene)) for page in pages]

    def _develop(
        self, survey: PrintSizeFinder, progress: Callable[[str, int, int], None] | None = None
    ) -> dict[Picture, Picture | Problem]:
        orders = [(picture, self._grid(picture, demand)) for picture, demand in survey.demands.items()]
        if fresh := [order for order in orders if order not in self._prints]:
            from concurrent.futures import ThreadPoolExecutor

            from generator.images import cache

            largest = max(picture.width * picture.height for picture, _ in fresh)
            threads = min(os.cpu_count() or 1, _MOST_THREADS, max(limits.PICTURE_PIXELS // largest, 1))
            pool = ThreadPoolExecutor(threads)
            try:
                for done, made in enumerate(pool.map(_attempt, fresh)):
                    self._prints[fresh[done]] = made
                    if progress:
                        progress("Preparing pictures", done, len(fresh))
            finally:
                pool.shutdown(cancel_futures=True)
                cache.trim()
        return {order[0]: self._prints[order] for order in orders}

    def _grid(self, picture: Picture, demand: PrintSize) -> tuple[int, int]:
        grid = picture.width, picture.height
        # Rounded, so that the last bits of a rotation on the page do not ask for another print.
        needs = [min(round(side / INCH * self._dpi, 3), count) for side, count in zip(demand, grid, strict=True)]
        if all(count <= need * SLACK for count, need in zip(grid, needs, strict=True)):
            return grid
        return max(math.ceil(needs[0]), 1), max(math.ceil(needs[1]), 1)


def _attempt(order: _Order) -> Picture | Problem:
    from generator.images.resizing import develop

    try:
        return develop(*order)
    except Refusal as refusal:
        return refusal.problem


class _Swap:
    """Puts prints in the place of pictures, once for each node, so that what was shared still is."""

    def __init__(self, prints: Mapping[Picture, Picture], survey: PrintSizeFinder) -> None:
        self._prints, self._survey = prints, survey
        self._known: dict[int, Node] = {}

    def group(self, group: Group) -> Group:
        made = self._node(group)
        assert isinstance(made, Group)
        return made

    def _node(self, node: Node) -> Node:
        if not self._survey.pictured(node):
            return node
        if id(node) not in self._known:
            self._known[id(node)] = self._swapped(node)
        return self._known[id(node)]

    def _swapped(self, node: Node) -> Node:
        if isinstance(node, Image):
            return node._replace(picture=self._prints[node.picture])
        if isinstance(node, Group):
            mask = node.mask and node.mask._replace(content=self.group(node.mask.content))
            return node._replace(children=tuple(map(self._node, node.children)), mask=mask)
        stroke = node.stroke and node.stroke._replace(paint=self._paint(node.stroke.paint))
        return node._replace(fill=node.fill and self._paint(node.fill), stroke=stroke)

    def _paint(self, paint: Paint) -> Paint:
        return paint._replace(content=self.group(paint.content)) if isinstance(paint, Pattern) else paint
