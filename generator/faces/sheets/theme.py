"""A game's theme, fonts and icons in, what the pen of a block needs of them out."""

import html
from collections.abc import Iterator, Mapping
from functools import cache

from generator.blocks.painter import Voice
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
        self._runs, self._deep = cache(self._styled), cache(_deepened)
        self._widths = cache(lambda label, voice: resolver.typesetter.widths(self._runs(label, voice), []))

    def family(self, voice: Voice) -> str:
        return str(self._theme["title_font" if voice == "title" else "font"])

    def spans(self, label: str) -> Iterator[tuple[str, dict[str, str]]]:
        for piece in parse_rich(label.strip()):
            if isinstance(piece, RichIcon):
                yield "", {"data-icon": piece.name}
            else:
                style = {"font-weight": "bold" * piece.bold, "font-style": "italic" * piece.italic}
                yield html.unescape(dialect.escape(piece.text)), {key: value for key, value in style.items() if value}

    def widths(self, label: str, voice: Voice) -> tuple[float, float]:
        return self._widths(label, voice)

    def lines(self, label: str, voice: Voice, width: float) -> int:
        if "\n" not in label and self.widths(label, voice)[1] <= width:
            return 1
        return len(self._resolver.typesetter.lines(self._runs(label, voice), [], width=width))

    def mix(self, colour: str, other: str, share: float) -> str:
        return dialect.mix(colour, other, share)

    def deep(self, colour: str) -> str:
        return self._deep(colour)

    def _styled(self, label: str, voice: Voice) -> list[Run]:
        families = tuple(name.strip(" '\"") for name in self.family(voice).split(","))
        style = TextStyle(1, families, 400 if voice == "plain" else 700)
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


def _deepened(colour: str) -> str:
    tone = parse_colour(colour)
    while tone and contrast(tone, WHITE) < 5.6:
        tone = mixed(tone, BLACK, 0.08)
    return hexadecimal(tone) if tone else colour
