"""Checks a request's query or JSON. Nothing here can name a path or a printer."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, field_validator

from generator.choices import Backs, Flip, Layout, Marks
from generator.editing.page_model import PageModel
from generator.game.model import Game
from generator.game.stats import MOST_IN_HAND
from generator.proofing.options import Options

_Text = Annotated[str, Field(max_length=200)]
_Length = Annotated[float, Field(allow_inf_nan=False)] | _Text


class ViewQuery(PageModel):
    """One way of looking at a game."""

    game: _Text | None = None
    lang: _Text | None = None
    ink: Literal["colour", "low", "grey"] | None = None
    players: Annotated[int, Field(le=1000)] | None = None
    paper: _Text | None = None
    usual_paper: Literal["a4", "letter"] | None = None
    """The browser's, for when neither the request nor the game names one."""

    @field_validator("*", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        return None if value == "" else value

    @property
    def grey(self) -> bool:
        return self.ink == "grey"

    def drawing(self) -> Options:
        """What its faces depend on."""
        return Options(lang=self.lang, low_ink=self.ink == "low", players=self.players, paper=self.paper)


def on_usual_paper(options: Options, game: Game, usual_paper: str | None) -> Options:
    return options if options.paper or game.printing.paper else replace(options, paper=usual_paper)


class Hand(ViewQuery):
    hand: Annotated[int, Field(ge=1, le=MOST_IN_HAND)] | None = None


class PrintOrder(ViewQuery):
    """What to print. The fields that a view lacks are flags of `build`, apart from `file`."""

    layout: Layout | None = None
    flip: Flip | None = None
    landscape: bool | None = None
    margin: _Length | None = None
    bleed: _Length | None = None
    marks: Marks | None = None
    backs: Backs | None = None
    booklet: bool = False
    draft: bool = False
    only: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    file: str | None = None

    def options(self) -> Options:
        flags = self.model_dump(exclude={"game", "ink", "file", "usual_paper"})
        return Options(**flags, low_ink=self.ink == "low", grey=self.grey)
