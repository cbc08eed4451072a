"""Gives blocks a game's colours, and measures their labels in its fonts."""

import html
from collections.abc import Iterator, Mapping
from functools import cache

from generator.blocks.painter import TextRole
from generator.game.model import Value
from generator.scene import BLACK, WHITE
from generator.scene.tone import contrast, hexadecimal, mixed
from generator.svg import Resolver, parse_colour
from generator.templating.dialect import svg as dialect
from generator.text import Inline, RichIcon, Run, Span, TextStyle, parse_rich


class GameBlockTheme:
    """Measuring reports nothing: whatever is wrong with a label is met again when it is drawn."""

    def __init__(self, theme: Mapping[str, Value], resolver: Resolver, players: int, total: str = "Total") -> None:
        self.total = total
        self.ink, self.accent, self.players = str(theme["ink"]), str(theme["accent"]), players
        self._theme = theme
        self._resolver = resolver
        self._runs, self._dark = cache(self._text_runs), cache(_darkened)
        self._widths = cache(lambda label, role: resolver.typesetter.widths(self._runs(label, role), []))

    def family(self, role: TextRole) -> str:
        return str(self._theme["title_font" if role == "title" else "font"])

    def spans(self, label: str) -> Iterator[tuple[str, dict[str, str]]]:
        for piece in parse_rich(label.strip()):
            if isinstance(piece, RichIcon):
                yield "", {"data-icon": piece.name}
            else:
                style = {"font-weight": "bold" * piece.bold, "font-style": "italic" * piece.italic}
                yield html.unescape(dialect.escape(piece.text)), {key: value for key, value in style.items() if value}

    def widths(self, label: str, role: TextRole) -> tuple[float, float]:
        return self._widths(label, role)

    def lines(self, label: str, role: TextRole, width: float) -> int:
        if "\n" not in label and self.widths(label, role)[1] <= width:
            return 1
        return len(self._resolver.typesetter.lines(self._runs(label, role), [], width=width))

    def mix(self, colour: str, other: str, share: float) -> str:
        return dialect.mix(colour, other, share)

    def dark(self, colour: str) -> str:
        return self._dark(colour)

    def _text_runs(self, label: str, role: TextRole) -> list[Run]:
        families = tuple(name.strip(" '\"") for name in self.family(role).split(","))
        style = TextStyle(1, families, 400 if role == "plain" else 700)
        runs: list[Run] = []
        for piece in parse_rich(label.strip()):
            if isinstance(piece, RichIcon):
                art = self._resolver.icon(piece.name, BLACK, [])
                runs.append(Inline(art.scene, art.size.width, style))
            else:
                runs.append(
                    Span(piece.text, style._replace(weight=700 if piece.bold else style.weight, italic=piece.italic))
                )
        return runs


def _darkened(colour: str) -> str:
    tone = parse_colour(colour)
    while tone and contrast(tone, WHITE) < 5.6:
        tone = mixed(tone, BLACK, 0.08)
    return hexadecimal(tone) if tone else colour
