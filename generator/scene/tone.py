"""Measures how light a colour is, and how well it reads on another. The measures are WCAG's."""

from generator.scene.nodes import BLACK, WHITE, Colour


def luminance(colour: Colour) -> float:
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Colour, other: Colour) -> float:
    """From 1, for the same tone, to 21, for black on white."""
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with a `share` of `other` in it."""
    return Colour(*(own + (theirs - own) * share for own, theirs in zip(colour, other, strict=True)))


def hexadecimal(colour: Colour) -> str:
    return "#" + "".join(f"{round(min(max(part, 0), 1) * 255):02x}" for part in colour[:3])


def darkened_for_white(colour: Colour, least_contrast: float) -> Colour:
    """The colour, darkened as far as it must be to read on white."""
    while contrast(colour, WHITE) < least_contrast:
        colour = mixed(colour, BLACK, 0.08)
    return colour


def black_or_white_on(colour: Colour) -> Colour:
    """Whichever reads better on it."""
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, colour))
