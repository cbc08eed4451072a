"""Gives blocks a game's colours, and measures their labels in its fonts."""

import html
from collections.abc import Iterator, Mapping
from functools import cache

from generator.blocks.painter import TextRole
from generator.choices import LOOKS, Look
from generator.faces.sheets.labels import LabelReader
from generator.game.model import Component, Game, Value
from generator.problems import Problem, error, quote, suggest
from generator.scene import BLACK
from generator.scene.tone import darkened_for_white, hexadecimal
from generator.svg import Resolver, parse_colour
from generator.svg.text.prose import piece_attributes
from generator.templating.dialect import svg as dialect
from generator.templating.dialect.escaping import escape
from generator.templating.views import THEME_DEFAULTS
from generator.text import Inline, Run, Span, TextStyle
from generator.text.badges import disc
from generator.text.prose import ProseIcon
from generator.text.style import font_families
from generator.units import Size


class GameBlockTheme:
    """Measuring reports nothing: whatever is wrong with a label is met again when it is drawn."""

    def __init__(
        self,
        theme: Mapping[str, Value],
        resolver: Resolver,
        players: int,
        total: str = "Total",
        *,
        labels: LabelReader | None = None,
        look: Look = "classic",
        seed: str = "",
        copy: int = 1,
        pieces: Mapping[str, tuple[Size, str]] | None = None,
        results: Mapping[str, list[str]] | None = None,
    ) -> None:
        values = {**THEME_DEFAULTS, **theme}
        self.look, self.total, self.players, self.seed, self.copy = look, total, players, seed, copy
        self.ink, self.accent = "#000000" if look == "mono" else str(values["ink"]), str(values["accent"])
        font = str(values["font"])
        title = (font, 900) if look == "bold" and "title_font" not in theme else (str(values["title_font"]), 700)
        self._fonts = {"plain": (font, 400), "bold": (font, 700), "title": title}
        self.labels = labels or LabelReader(lambda _: True, lambda _: True, None)
        self._pieces = pieces or {}
        self.results: Mapping[str, list[str]] = results or {}
        self._resolver = resolver
        self._runs, self._dark, self._lines = cache(self._text_runs), cache(_darkened), cache(self._count_lines)
        self._widths = cache(lambda label, role: resolver.typesetter.widths(self._runs(label, role), []))

    def font(self, role: TextRole) -> tuple[str, int]:
        return self._fonts[role]

    def piece_shapes(self) -> Mapping[str, tuple[Size, str]]:
        return self._pieces

    def legible(self, colour: str) -> str:
        return dialect.legible(colour)

    def spans(self, label: str) -> Iterator[tuple[str, dict[str, str]]]:
        for piece in self.labels.parse(label).pieces:
            attributes = {key: value for key, value in piece_attributes(piece).items() if value}
            if isinstance(piece, ProseIcon):
                yield "", {"data-icon": piece.name} | attributes
            else:
                yield html.unescape(escape(piece.text)), attributes

    def is_badge(self, label: str) -> bool:
        return any(isinstance(piece, ProseIcon) and piece.value for piece in self.labels.parse(label).pieces)

    def widths(self, label: str, role: TextRole) -> tuple[float, float]:
        return self._widths(label, role)

    def lines(self, label: str, role: TextRole, width: float) -> int:
        pieces = self.labels.parse(label).pieces
        broken = any("\n" in piece.text for piece in pieces if not isinstance(piece, ProseIcon))
        if not broken and self.widths(label, role)[1] <= width:
            return 1
        return self._lines(label, role, width)

    def mix(self, colour: str, other: str, share: float) -> str:
        return dialect.mix(colour, other, share)

    def dark(self, colour: str) -> str:
        return self._dark(colour)

    def _count_lines(self, label: str, role: TextRole, width: float) -> int:
        return len(self._resolver.typesetter.lines(self._runs(label, role), [], width=width))

    def _text_runs(self, label: str, role: TextRole) -> list[Run]:
        family, weight = self.font(role)
        style = TextStyle(1, font_families(family), weight)
        runs: list[Run] = []
        for piece in self.labels.parse(label).pieces:
            own = style._replace(weight=700 if piece.style.bold else weight, italic=piece.style.italic)
            if not isinstance(piece, ProseIcon):
                runs.append(Span(piece.text, own))
            elif piece.name:
                art = self._resolver.icon(piece.name, BLACK, [])
                runs.append(Inline(art.scene, art.size.width, style, value=piece.value))
            else:
                runs.append(disc(piece.value, style))
        return runs


def sheet_theme(
    game: Game,
    sheet: Component,
    resolver: Resolver,
    labels: LabelReader,
    players: int,
    seed: str,
    copy: int,
    problems: list[Problem],
) -> GameBlockTheme:
    written = game.theme.get("sheet_look", LOOKS[0])
    if written not in LOOKS:
        place, hint = game.origin.place("theme", "sheet_look"), suggest(str(written), LOOKS)
        problems.append(error("bad-value", f'"sheet_look" cannot be {quote(written)}', place, hint=hint))
    look = next((look for look in LOOKS if look == written), LOOKS[0])
    pieces = {
        name: (each.size, each.outline)
        for name, each in game.components.items()
        if each.size and each.kind not in ("box", "sheet", "board")
    }
    results = {
        name: block.result_fields(n, players) for n, (name, block, _) in enumerate(sheet.blocks) if name and block
    }
    return GameBlockTheme(
        game.theme,
        resolver,
        players,
        game.say("Total"),
        labels=labels,
        look=look,
        seed=seed,
        copy=copy,
        pieces=pieces,
        results=results,
    )


def _darkened(colour: str) -> str:
    tone = parse_colour(colour)
    return hexadecimal(darkened_for_white(tone, 5.6)) if tone else colour
