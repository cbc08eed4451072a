"""A card and a side in, the scene of that face out."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from generator.faces.blame import blame, chosen_at
from generator.faces.face import Face
from generator.faces.low_ink_flag import LowInkFlag
from generator.faces.nets.solids import draw_solid
from generator.faces.outlines import trim_path
from generator.faces.usage import Usage
from generator.files import Source
from generator.game.model import Card, Component, Game, Side, Value
from generator.icons import Icons
from generator.problems import Problem, Refusal
from generator.scene import Group, Path
from generator.svg import Art, Resolver
from generator.templating.dialect.svg import SVG, value_tests
from generator.templating.sandbox.environment import Sandbox
from generator.templating.views import THEME_DEFAULTS, Views
from generator.text import Typesetter
from generator.units import Size

if TYPE_CHECKING:
    from generator.faces.sheets.sheet import Sheet
    from generator.ink import LowInk

_NOTHING = Group(())


def _sandbox(game: Game, tests: Mapping[str, Callable[[Any], bool]]) -> Sandbox:
    if game.translation.places:
        from generator.templating.bilingual.sandboxes import BilingualSvg, by_original

        sandbox: Sandbox = BilingualSvg(game, SVG)
        tests = {name: by_original(test) for name, test in tests.items()}
    else:
        sandbox = Sandbox(game.files, SVG)
    sandbox.tests.update(tests)
    return sandbox


class FaceRenderer:
    """Draws one game's faces, each once. `page` is the size of components that fill the paper."""

    def __init__(self, game: Game, page: Size, players: int = 1, *, low_ink: bool = False) -> None:
        self.low_ink = low_ink
        self.players = players
        self.game = game
        self.page = page
        self.theme: Mapping[str, Value] = {**THEME_DEFAULTS, **game.theme}
        self.icons = Icons(game.files)
        self.typesetter = Typesetter(game.files, game.language)
        self.resolver = Resolver(game.files, self.typesetter, self.icons, (str(self.theme["font"]),), game.language)
        self.views = Views(game, page)
        self.beat: Callable[[], None] = lambda: None
        """Called for each paragraph of a document, so that a caller can pause or end the long work of setting it."""
        self.pictured: Callable[[Component, Card, Side], Face | None] = self.face
        """Where a document gets its faces. A build gives it stand-ins, and puts the faces in afterwards."""
        self._sandbox = _sandbox(game, value_tests(self.icons, game.files))
        self._say = self.views.say  # one object, by which the sandbox knows it again
        self._faces: dict[tuple[Card, Side], Face] = {}
        self._sheets: dict[Card, Sheet] = {}
        self._outlines: dict[Component, Path] = {}
        self._latest: dict[tuple[Source, Size | None], tuple[str, Art, list[Problem]]] = {}

    def borrow(self, earlier: "FaceRenderer", *, art: bool) -> None:
        """Takes over the fonts that a renderer for an earlier state of this game has loaded, and perhaps its templates
        and pictures. The caller vouches that those files are as they were. What is left of its limits comes along.
        """
        game, before = self.game, earlier.game
        if game.language != before.language:
            return
        self.typesetter = self.resolver.typesetter = earlier.typesetter
        if art and self.theme["font"] == earlier.theme["font"]:
            self.icons, self.resolver = earlier.icons, earlier.resolver
        # A translation's labels are compiled into its templates.
        now, then = game.translation, before.translation
        if art and (now.labels, bool(now.places)) == (then.labels, bool(then.places)):
            self._sandbox = earlier._sandbox

    def usage(self) -> Usage:
        """What the faces and documents drawn so far have used."""
        fields = frozenset((component, name) for component, names in self.views.read.items() for name in names)
        return Usage(fields, frozenset(self.icons.used), frozenset(self.game.files.read))

    def absorb(self, usage: Usage) -> None:
        """Counts as used here what a copy of this renderer has used in another process."""
        for component, name in usage.fields:
            self.views.read[component].add(name)
        self.icons.used |= usage.icons
        self.game.files.read |= usage.files

    def context(self) -> dict[str, Any]:
        """What every template sees."""
        return {"game": self.views.game, "theme": self.views.theme, "say": self._say, "low_ink": self.low_ink}

    def face(self, component: Component, card: Card, side: Side) -> Face | None:
        """None when the card has no template for that side."""
        template = card.front if side == "front" else card.back
        if template is None or (component.solid and side == "back"):
            return None
        if (card, side) not in self._faces:
            self._faces[card, side] = self._draw(component, card, side, template)
        return self._faces[card, side]

    def drawing(self, template: str, size: Size | None, problems: list[Problem], /, **values: Any) -> Art:
        """Any template, scaled to `size`; with no size, its units are millimetres."""
        return self._drawing(self._sandbox, template, size, self.context() | values, problems)

    def _drawing(
        self,
        expander: "Sandbox | Sheet",
        template: str,
        size: Size | None,
        context: dict[str, Any],
        problems: list[Problem],
    ) -> Art:
        offer, svg = LowInkFlag(), None
        try:
            source = expander.find(template)
        except Refusal as refusal:
            problems.append(refusal.problem)
        else:
            svg = expander.expand(source, context | {"low_ink": offer if self.low_ink else False}, problems)
        if svg is None:
            return Art(_NOTHING, size or Size(1, 1))
        # A deck's back usually expands to the same text for every card, and is then the same scene.
        latest = self._latest.get((source, size))
        if not latest or latest[0] != svg:
            found: list[Problem] = []
            latest = self._latest[source, size] = svg, self.resolver.face(svg.lstrip(), source, size, found), found
        problems += latest[2]
        art = latest[1]
        if not self.low_ink:
            return art
        # A template that asks about `low_ink` has seen to it.
        return art._replace(
            scene=self._thrift.finished(art.scene) if offer.taken else self._thrift.scene(art.scene, art.size)
        )

    def _draw(self, component: Component, card: Card, side: Side, template: str) -> Face:
        size = component.size or self.page
        context = self._card_context(component, card, side)
        found: list[Problem] = []
        sheet = self._sheet(component, card, size) if component.blocks else None

        def draw(size: Size, **more: Any) -> Group:
            return self._drawing(sheet or self._sandbox, template, size, context | more, found).scene

        if component.solid:
            face = draw_solid(component, self.page, self.views, draw)
        else:
            if component not in self._outlines:
                self._outlines[component] = trim_path(component, size)
            face = Face(draw(size), size, self._outlines[component])
        if sheet and side == "front":
            self.face(component, card, "back")  # which may place some of the blocks
            found += sheet.unplaced()
        if not found:
            return face
        placed = (problem.at(chosen_at(card, component, side)) for problem in dict.fromkeys(found))
        return face._replace(problems=tuple(blame(problem, card, component, self.game) for problem in placed))

    def _card_context(self, component: Component, card: Card, side: Side) -> dict[str, Any]:
        deck = self.views.components[component.name]
        return self.context() | {"card": deck.by_id[card.id], "deck": deck, "side": side}

    def _sheet(self, component: Component, card: Card, size: Size) -> "Sheet":
        from generator.faces.sheets.sheet import Sheet
        from generator.faces.sheets.theme import GameBlockTheme

        if card not in self._sheets:
            well = GameBlockTheme(self.theme, self.resolver, self.players, self.game.say("Total"))
            sheet = self._sheets[card] = Sheet(component, size, well, self._sandbox)
            if card.front and card.back:
                sheet.reserve(card.front, self._card_context(component, card, "front"))
                sheet.reserve(card.back, self._card_context(component, card, "back"))
        return self._sheets[card]

    @cached_property
    def _thrift(self) -> "LowInk":
        from generator.ink import LowInk

        return LowInk()
