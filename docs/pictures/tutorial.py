"""Follows tutorial.md as a reader would, and pictures what the reader then sees."""

from preview import screenshot
from table import designs, lay_out, page

from benchmarks.browser import opened
from tests.docs.manual import follow_tutorial
from tests.support import Printed


def pictures(folder):
    def take(name, game):
        if name == "tutorial-first":
            with opened(game, height=520) as window:
                screenshot(name, window)
        elif name == "tutorial-own":
            lay_out(name, designs(Printed(game, folder / "own", marks="none")))

    follow_tutorial(folder, take)
    printed = Printed(folder / "picnic", folder / "done")
    shown = ("cards.pdf", 3), ("cards.pdf", 4), ("score.pdf", 1)
    lay_out("tutorial-pages", [page(printed, *each, 560) for each in shown])
