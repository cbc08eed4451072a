"""The label under which a field is printed."""

from generator.game.model import Component, Game


def default_label(key: str) -> str:
    """`hit_points` is shown as Hit points, and `hp` as HP. Capitals that were typed are kept."""
    return key.upper() if len(key) <= 2 else key[:1].upper() + key[1:].replace("_", " ").replace("-", " ")


def typed_label(component: Component, key: str) -> str:
    """A spreadsheet's heading as it was typed, unless it is only the field's name, such as hit_points."""
    label = component.labels.get(key, key)
    return default_label(key) if label.replace(" ", "_").replace("-", "_") == key or label == key else label


def field_label(game: Game, component: Component, key: str) -> str:
    """In the game's language. A translation may know the label in either form."""
    label = typed_label(component, key)
    if label not in game.translation.labels and default_label(key) in game.translation.labels:
        label = default_label(key)
    return game.label(label)
