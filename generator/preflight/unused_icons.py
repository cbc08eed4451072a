"""Warns of each icon of the game's own that nothing uses."""

from collections.abc import Iterator, Set

from generator.game.model import Game
from generator.game.values import texts_in
from generator.icons import Icons
from generator.problems import Place, Problem, quote, warning
from generator.usage import FileRead, IconRead, Note


def unused_icons(game: Game, icons: Icons, notes: Set[Note]) -> Iterator[Problem]:
    read = {note.path for note in notes if type(note) is FileRead}
    spare = {
        name: source for name, source in icons.own().items() if IconRead(name) not in notes and source.path not in read
    }
    named = _named(game) if spare else set()
    for name, source in spare.items():
        if name not in named:
            hint = f"write {{{name}}} in rich text, draw it with icon({quote(name)}, x, y, size), or delete the file"
            yield warning("unused-icon", f"nothing uses the icon {quote(name)}", Place(source.name), hint=hint)


def _named(game: Game) -> set[str]:
    """In an icon field, printed or not."""
    return {
        text
        for component in game.components.values()
        for name, field in (component.schema or {}).items()
        if field.type == "icon"
        for card in component.cards
        for text in texts_in(card.fields.get(name, ()))
    }
