"""Draws the faces of a game. A face depends only on the game and the settings, never on what was drawn before it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from generator import limits
from generator.choices import MARGIN
from generator.faces.blame import blame, template_choice_place
from generator.faces.copies import copy_number, design_of
from generator.faces.face import Face
from generator.faces.low_ink_flag import LowInkFlag
from generator.faces.nets.solids import draw_solid
from generator.faces.outlines import trim_path
from generator.faces.tools import DrawingTools
from generator.files import Source
from generator.game.model import Card, Component, Game, Side, Value
from generator.problems import Problem, Refusal, error
from generator.scene import Group
from generator.svg import Art
from generator.templating.dialect.card_text import without_repeated_reminders
from generator.templating.sandbox.environment import Sandbox
from generator.templating.views import THEME_DEFAULTS, Views
from generator.units import Size
from generator.usage import Cost, Note, ValueRead, notes, recording, spend

if TYPE_CHECKING:
    from generator.faces.sheets.side import SheetSide
    from generator.ink import LowInk

_NOTHING = Group(())
_SIDES: tuple[Side, ...] = ("front", "back")


class _ExpandedTemplate(NamedTuple):
    source: Source
    svg: str
    saves_ink: bool
    """A template that asks about `low_ink` saves ink in its own way."""


class _LatestDrawing(NamedTuple):
    svg: str
    art: Art
    problems: list[Problem]
    notes: list[Note]


class FaceRenderer:
    """`page` is the size of components that are a page. Sheets with `fill_paper` keep `margin` clear, or the game's.

    `pause` is called during long work, so that a caller can hold it up or end it.
    """

    def __init__(
        self,
        game: Game,
        page: Size,
        players: int = 1,
        *,
        margin: float | None = None,
        low_ink: bool = False,
        tools: DrawingTools | None = None,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        self.game, self.page, self.players, self.low_ink, self.pause = game, page, players, low_ink, pause
        self.margin = next(each for each in (margin, game.printing.margin, MARGIN) if each is not None)
        self.theme: Mapping[str, Value] = {**THEME_DEFAULTS, **game.theme}
        self.tools = tools or DrawingTools(game)
        self.icons, self.typesetter, self.resolver = self.tools.icons, self.tools.typesetter, self.tools.resolver
        self.views = Views(game, page)
        self._views_of_bases: dict[Game, Views] = {}
        self._latest: dict[tuple[Source, Size | None, bool], _LatestDrawing] = {}
        self._expanded_ahead: dict[tuple[Card, Side], tuple[_ExpandedTemplate, list[Note]]] = {}

    def context(self) -> dict[str, Any]:
        """What every template sees."""
        return self._game_context(self.views)

    def faces(self, component: Component, card: Card) -> dict[Side, Face]:
        return {side: face for side in _SIDES if (face := self.face(component, card, side))}

    def face(self, component: Component, card: Card, side: Side) -> Face | None:
        """None when the card has no template for that side."""
        if _template(card, side) is None or (component.solid and side == "back"):
            return None
        problems: list[Problem] = []
        with recording() as read:
            face = self._draw(component, card, side, problems)
            placed = [problem.at(template_choice_place(card, component, side)) for problem in dict.fromkeys(problems)]
            _count_refusal(placed)
        blamed = tuple([blame(problem, design_of(card), component, self.game, read) for problem in placed])
        return face._replace(problems=blamed, notes=tuple(read))

    def work_ahead(self, designs: Iterable[tuple[Component, Card]]) -> None:
        """Runs and parses the templates of flat faces that are about to be drawn. It changes no result.

        It stops at the first that has a problem or a cost, so that those come about in the usual order.
        """
        self._expanded_ahead = {}
        flat = ((each, card, side) for each, card in designs if not each.solid and not each.blocks for side in _SIDES)
        for component, card, side in flat:
            if template := _template(card, side):
                problems: list[Problem] = []
                with recording() as read:
                    expanded = self._expand(
                        self.tools.sandbox, template, self._card_context(component, card, side), problems
                    )
                if problems or not expanded or Cost in map(type, read):
                    break
                self._expanded_ahead[card, side] = expanded, read
        self.resolver.parse_ahead(expanded[:2] for expanded, _ in self._expanded_ahead.values())

    def drawing(self, template: str, size: Size | None, problems: list[Problem], /, **values: Any) -> Art:
        """Any template, scaled to `size`; with no size, its units are millimetres."""
        expanded = self._expand(self.tools.sandbox, template, self.context() | values, problems)
        return self._art(expanded, size, problems, back=False)

    def expanded(self, component: Component, card: Card, side: Side, **more: Any) -> tuple[Source, str] | None:
        """A face's template, and the SVG that it gives. `more` is for a panel. None if it cannot run."""
        expanded = self._expand_face(component, card, side, more, []) if _template(card, side) else None
        return expanded and expanded[:2]

    def _draw(self, component: Component, card: Card, side: Side, problems: list[Problem]) -> Face:
        def attempt(size: Size, more: dict[str, Any]) -> tuple[Art, list[Problem]]:
            found: list[Problem] = []
            expanded = self._expand_face(component, card, side, more, found)
            return self._art(expanded, size, found, back=side == "back"), found

        def draw(size: Size, **more: Any) -> Group:
            art, found = attempt(size, more)
            # A template may have a tighter layout for a face that does not fit its usual one.
            if found and not component.blocks and any(problem.code == "overflow" for problem in found):
                art, found = attempt(size, more | {"crowded": True})
            problems.extend(found)
            return art.scene

        if component.solid:
            return draw_solid(component, self.page, self.views, self.typesetter, draw)
        size = component.size or self.page
        return Face(draw(size), size, trim_path(component, size))

    def _expand_face(
        self, component: Component, card: Card, side: Side, more: dict[str, Any], problems: list[Problem]
    ) -> _ExpandedTemplate | None:
        if not more and (ready := self._expanded_ahead.pop((card, side), None)):
            notes().extend(ready[1])
            return ready[0]
        context = self._card_context(component, card, side) | more
        return self._expand(self._expander(component, card, side), _template(card, side) or "", context, problems)

    def _expand(
        self, expander: "Sandbox | SheetSide", template: str, context: dict[str, Any], problems: list[Problem]
    ) -> _ExpandedTemplate | None:
        try:
            source = expander.find(template)
        except Refusal as refusal:
            problems.append(refusal.problem)
            return None
        flag = LowInkFlag()
        svg = expander.expand(source, context | {"low_ink": flag} if self.low_ink else context, problems)
        return (
            None if svg is None else _ExpandedTemplate(source, without_repeated_reminders(svg).lstrip(), flag.was_read)
        )

    def _art(
        self, expanded: _ExpandedTemplate | None, size: Size | None, problems: list[Problem], *, back: bool
    ) -> Art:
        if not expanded:
            return Art(_NOTHING, size or Size(1, 1))
        art = self._resolve(expanded.source, expanded.svg, size, problems, back=back)
        if not self.low_ink:
            return art
        scene = self._low_ink.finished(art.scene) if expanded.saves_ink else self._low_ink.scene(art.scene, art.size)
        return art._replace(scene=scene)

    def _resolve(self, source: Source, svg: str, size: Size | None, problems: list[Problem], *, back: bool) -> Art:
        """A deck's back usually expands to the same text for every card, and is then the same scene."""
        latest = self._latest.get((source, size, back))
        if not latest or latest.svg != svg:
            found: list[Problem] = []
            with recording() as read:
                art = self.resolver.face(svg, source, size, found, back=back)
            latest = self._latest[source, size, back] = _LatestDrawing(svg, art, found, read)
        notes().extend(latest.notes)
        problems += latest.problems
        return latest.art

    def _card_context(self, component: Component, card: Card, side: Side) -> dict[str, Any]:
        design, copy = design_of(card), copy_number(card) or 1
        view = self.views.components[component.name].by_id[design.id]
        # A deck's common back is drawn as its base game draws it, or added cards could be told from the rest.
        views = self._views_of(self.game.back_owner(component, design)) if side == "back" else self.views
        return self._game_context(views) | {
            "card": view,
            "deck": views.components[component.name],
            "side": side,
            "position": view.position,
            "copy": copy,
            "crowded": False,
            "_seed": f"{self.game.seed}/{component.name}/{design.id}/{copy}",
        }

    def _game_context(self, views: Views) -> dict[str, Any]:
        game = views.model
        own = {"low_ink": self.low_ink, "_keywords": game.keywords, "_seed": game.seed}
        return {"game": views.game, "theme": views.theme, "say": views.say, **own}

    def _views_of(self, game: Game) -> Views:
        if game is self.game:
            return self.views
        notes().append(ValueRead("game"))
        if game not in self._views_of_bases:
            self._views_of_bases[game] = Views(game, self.page)
        return self._views_of_bases[game]

    def _expander(self, component: Component, card: Card, side: Side) -> "Sandbox | SheetSide":
        sandbox, size = self.tools.sandbox, component.size or self.page
        if not component.blocks:
            return sandbox
        from generator.faces.sheets.side import SheetSide

        return SheetSide(
            self.game,
            component,
            design_of(card),
            side,
            size=size,
            margin=self.margin,
            players=self.players,
            resolver=self.resolver,
            sandbox=sandbox,
        )

    @cached_property
    def _low_ink(self) -> "LowInk":
        from generator.ink import LowInk

        return LowInk()


def _template(card: Card, side: Side) -> str | None:
    return card.front if side == "front" else card.back


def _count_refusal(problems: list[Problem]) -> None:
    """Running into a limit can take seconds, which a build cannot afford on card after card."""
    if problem := next((problem for problem in problems if problem.code in limits.CODES), None):
        timed_out = problem.message.startswith("this template takes")
        message, hint = "drawing was stopped, because too many faces run into limits", "mend those first"
        spend(
            "refusals",
            None,
            limits.TIMEOUT_REFUSALS if timed_out else 1,
            error(problem.code, message, problem.place, hint=hint),
        )
