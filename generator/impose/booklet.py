"""Arranges half-size pages on sheets that nest and fold, printed two-sided and flipped on the short edge."""

from collections.abc import Sequence

from generator.scene import Bookmark, Group, Link, Matrix, Page
from generator.units import Size


def leaf_size(paper: Size) -> Size:
    short, long = sorted(paper)
    return Size(long / 2, short)


def spreads(count: int) -> list[tuple[int, int]]:
    """The left and right page of each side, counted from 0. Those from `count` on are blank."""
    last = -(-count // 4) * 4 - 1
    return [(last - side, side) if side % 2 == 0 else (side, last - side) for side in range((last + 1) // 2)]


def fold_booklet(leaves: Sequence[Page]) -> list[Page]:
    order = spreads(len(leaves))
    side_of = {leaf: side for side, pair in enumerate(order) for leaf in pair}
    sheets = []
    for pair in order:
        width, height = leaves[0].size
        shown = [(leaves[leaf], x) for leaf, x in zip(pair, (0, width), strict=True) if leaf < len(leaves)]
        scene = Group(tuple(Group((leaf.scene,), Matrix.translation(x, 0)) for leaf, x in shown))
        links = (Link(box._replace(x=box.x + x), side_of[to], y) for leaf, x in shown for box, to, y in leaf.links)
        # The headings are out of order on the sheets, so the outline names the pages instead.
        label = " and ".join(str(leaf + 1) for leaf in pair if leaf < len(leaves))
        sheets.append(Page(Size(2 * width, height), scene, (Bookmark(label),) if label else (), tuple(links)))
    return sheets
