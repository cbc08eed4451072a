"""Lets the renderer draw both sides of a sheet through one object."""

from collections.abc import Mapping
from typing import Any

from generator.faces.sheets.side import SheetSide
from generator.faces.sheets.theme import GameBlockTheme
from generator.files import Source
from generator.game.model import Component
from generator.problems import Problem
from generator.templating.sandbox.environment import Sandbox
from generator.units import Size


class Sheet:
    def __init__(self, component: Component, size: Size, theme: GameBlockTheme, sandbox: Sandbox) -> None:
        self._component, self._size, self._theme, self._sandbox = component, size, theme, sandbox
        self.find = sandbox.find

    def reserve(self, template: str, context: Mapping[str, Any]) -> None:
        pass

    def unplaced(self) -> list[Problem]:
        return []

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        view, theme = context["card"], self._theme
        side = SheetSide(
            view.game,
            self._component,
            view.card,
            context["side"],
            size=self._size,
            players=theme.players,
            resolver=theme._resolver,
            sandbox=self._sandbox,
        )
        return side.expand(source, context, problems)
