"""Reads cards' text and the game's keywords into phrases, as the `prose` filter reads them on a card."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from generator.faces import FaceRenderer
from generator.game.model import Keyword
from generator.game.values import texts_in
from generator.game.wording import BLANK
from generator.problems import Place, Problem, error, errors, quote
from generator.rulebook.blocks import Emphasis, InlineIcon, InlineText, Phrase, PhrasePart, PieceFigure, Term
from generator.templating.dialect.card_text import field_text
from generator.templating.views import CardView
from generator.text.prose import ProseContext, ProseIcon, ProseLine, parse_prose
from generator.text.style import ParagraphStyle

_GAP = 0.25
"""Between paragraphs, in ems."""
_SHIFTS = {"super": 1, "sub": -1}


class CardTextReader:
    def __init__(self, renderer: FaceRenderer) -> None:
        self._renderer = renderer

    def prose(
        self, text: str, piece: PieceFigure | None, place: Place, problems: list[Problem], *, reminders: bool
    ) -> Phrase:
        """`piece` has the fields that the text quotes. Without one, they are those of the card that has this text."""

        def field(name: str) -> str:
            owners = [piece] if piece else self._owners(text)
            quoted = {field_text(self._view(owner), name, problems) for owner in owners}
            if len(quoted) != 1:
                message = f"it is not clear whose {quote(name)} this text quotes"
                problems.append(error("ambiguous-reference", message, hint="name the card, as in prose(card=spell)"))
            return min(quoted, default="")

        return self._phrase(text, field, self._renderer.game.keywords, place, problems, reminders=reminders)

    def listed(self, text: str, piece: PieceFigure, place: Place) -> Phrase:
        """A field in a table of cards. Braces that name nothing show that it is not markup, so it prints as typed."""
        problems: list[Problem] = []
        phrase = self.prose(text, piece, place, problems, reminders=False)
        unknown = any(isinstance(p, InlineIcon) and p.name and p.name not in self._renderer.icons for p in phrase)
        return (InlineText(text, place),) if unknown or errors(problems) else phrase

    def keyword(self, keyword: Keyword, problems: list[Problem]) -> Term:
        """A blank is printed as a capital if it is one letter, as in Armour N, and else as its name in brackets."""
        place = keyword.origin.place()
        blanks = {name: name.upper() if len(name) == 1 else f"[{name}]" for name in BLANK.findall(keyword.phrase)}

        def filled(text: str) -> str:
            return BLANK.sub(lambda blank: blanks.get(blank[1], blank[0]), text)

        colour = Emphasis(colour=keyword.colour or "")
        icon = (InlineIcon(keyword.icon, place, colour), InlineText("\xa0", place)) if keyword.icon else ()
        sign = self._phrase(filled(keyword.phrase), None, (), place, problems, reminders=False)
        found: list[Problem] = []
        meaning = self._phrase(filled(keyword.reminder), lambda name: f"[{name}]", (), place, found, reminders=False)
        problems += [problem.at(place) for problem in found]
        return Term((*icon, *(part._replace(emphasis=colour.combined(part.emphasis)) for part in sign)), meaning)

    def _phrase(
        self,
        text: str,
        field: Callable[[str], str] | None,
        keywords: Sequence[Keyword],
        place: Place,
        problems: list[Problem],
        *,
        reminders: bool,
    ) -> Phrase:
        context = ProseContext(self._renderer.icons.__contains__, field, keywords, reminders)
        return tuple(_parts(parse_prose(text, context, problems), place))

    def _view(self, piece: PieceFigure) -> CardView:
        return self._renderer.views.components[piece.component.name].by_id[piece.card.id]

    def _owners(self, text: str) -> list[PieceFigure]:
        """The cards that have this text. If several do, the identity of the string tells which it came from."""
        alike = self._cards_by_text.get(text, [])
        return [piece for value, piece in alike if value is text] or [piece for _, piece in alike]

    @cached_property
    def _cards_by_text(self) -> dict[str, list[tuple[str, PieceFigure]]]:
        found: dict[str, list[tuple[str, PieceFigure]]] = {}
        for component in self._renderer.game.components.values():
            for card in component.cards:
                for value in texts_in(card.fields):
                    found.setdefault(value, []).append((value, PieceFigure(component, card)))
        return found


def _parts(lines: Sequence[ProseLine], place: Place) -> Iterator[PhrasePart]:
    for number, line in enumerate(lines):
        if number:
            yield InlineText("\n", place)
        gap = _GAP * line.gaps if number < len(lines) - 1 else 0
        if gap or line.level or line.divider:
            paragraph = ParagraphStyle(gap, line.level, line.marker, line.divider)
            yield InlineText(line.marker or "\xa0", place, Emphasis(paragraph=paragraph))
        for piece in line.pieces:
            style = piece.style
            shift = _SHIFTS.get(style.script, 0)
            emphasis = Emphasis(
                style.bold, style.italic, style.strike, underline=style.underline, shift=shift, colour=style.colour
            )
            if isinstance(piece, ProseIcon):
                yield InlineIcon(piece.name, place, emphasis, piece.value)
            else:
                yield InlineText(piece.text, place, emphasis)
