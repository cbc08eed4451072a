"""A game whose faces and documents have been drawn in, a warning out for each icon of its own that nothing uses."""

from collections.abc import Iterator

from generator.faces import FaceRenderer
from generator.faces.blame import texts
from generator.problems import Place, Problem, quote, warning


def unused_icons(renderer: FaceRenderer) -> Iterator[Problem]:
    usage, own = renderer.usage(), renderer.icons.own()
    spare = {name: source for name, source in own.items() if name not in usage.icons and source.path not in usage.files}
    named = _named(renderer) if spare else set()
    for name, source in spare.items():
        if name not in named:
            hint = f"write {{{name}}} in rich text, draw it with icon({quote(name)}, x, y, size), or delete the file"
            yield warning("unused-icon", f"nothing uses the icon {quote(name)}", Place(source.name), hint=hint)


def _named(renderer: FaceRenderer) -> set[str]:
    """In an icon field, printed or not."""
    return {
        text
        for component in renderer.game.components.values()
        for name, field in (component.schema or {}).items()
        if field.type == "icon"
        for card in component.cards
        for text in texts(card.fields.get(name, ()))
    }
