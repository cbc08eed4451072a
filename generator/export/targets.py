"""Lists the exports that `--to` can name, without importing any of them."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from generator.problems import UsageError, quote, suggest

if TYPE_CHECKING:
    from generator.export.input import ExportInput
    from generator.export.plan import ExportPlan, ExportRequest

Planner = Callable[["ExportInput", "ExportRequest"], "ExportPlan"]


class ExportTarget(NamedTuple):
    """`planner` is a module of this package and a function in it. `takes` names the parts of a request that it uses."""

    planner: str
    summary: str
    takes: tuple[str, ...] = ()
    dpi: int = 300

    def load(self) -> Planner:
        module, _, function = self.planner.partition(".")
        planner: Planner = getattr(import_module(f"{__package__}.{module}"), function)
        return planner


TARGETS: Mapping[str, ExportTarget] = {
    "png": ExportTarget("png.plan_png", "a picture of each face", ("bleed", "round_corners")),
    "svg": ExportTarget("svg.plan_svg", "a drawing of each face", ("bleed", "round_corners")),
    "tts": ExportTarget("tts.plan_tts", "Tabletop Simulator", ("base_url",), dpi=200),
    "pcio": ExportTarget("pcio.plan_pcio", "PlayingCards.io and VirtualTabletop", dpi=200),
    "grid": ExportTarget("grid.plan_grid", "grids of faces, for Screentop and the like", dpi=200),
    "game-crafter": ExportTarget("shops.plan_game_crafter", "The Game Crafter"),
    "mpc": ExportTarget("shops.plan_make_playing_cards", "MakePlayingCards"),
}


def find_target(name: str) -> ExportTarget:
    if name not in TARGETS:
        raise UsageError(f"--to: there is no export {quote(name)}; {suggest(name, TARGETS)}")
    return TARGETS[name]


def targets_taking(part: str) -> str:
    """The exports that use a part of the request, in words."""
    return " and ".join(name for name, target in TARGETS.items() if part in target.takes)
