"""Recognises the usual card sizes in what was measured, with or without bleed."""

from generator.units import PIECE_SIZES, Size

SMALLEST_SIDE = 24.0
"""Millimetres. Smaller things are table cells and counters, which stay on their page."""
MOST_BLEED = 6.5
LARGEST_CARD = Size(135, 190)
"""Larger things are sheets and boards."""

CARD_SIZES = {name: size for name, size in PIECE_SIZES.items() if max(size) < 150}
_USUAL_BLEEDS = (3.0, 3.175, 3.048, 2.0)
"""3 mm, an eighth of an inch, MakePlayingCards' 36 pixels, and what home printers use."""


def size_difference(one: Size, other: Size) -> float:
    """The larger of the differences in width and in height."""
    return max(abs(one.width - other.width), abs(one.height - other.height))


def oriented_like(size: Size, model: Size) -> Size:
    return size.upright().turned() if model.width > model.height else size.upright()


def size_name(size: Size, tolerance: float = 0.01) -> str | None:
    """The nearest named card size within `tolerance`, whichever way round it lies."""
    difference, name = min((size_difference(size.upright(), known), name) for name, known in CARD_SIZES.items())
    return name if difference <= tolerance else None


def rounded_size(size: Size, tolerance: float) -> Size:
    """The named size within `tolerance`, or else the size to a tenth of a millimetre."""
    name = size_name(size, tolerance)
    return oriented_like(PIECE_SIZES[name], size) if name else Size(round(size.width, 1), round(size.height, 1))


def bleed_within(size: Size, tolerance: float) -> float:
    """The bleed by which `size` exceeds a named size. It is 0 if `size` is itself named, or if none fits."""
    if size_name(size, tolerance):
        return 0
    width, height = size.upright()
    difference, bleed = min(
        (size_difference(Size(width - 2 * bleed, height - 2 * bleed), known), bleed)
        for bleed in _USUAL_BLEEDS
        for known in CARD_SIZES.values()
    )
    return bleed if difference <= tolerance else 0


def is_small_enough(size: Size) -> bool:
    """Whether it is no larger than a card can be."""
    return min(size) <= LARGEST_CARD.width and max(size) <= LARGEST_CARD.height


def is_card_shaped(size: Size) -> bool:
    """Whether it has the size and proportions of a playing card, from the smallest to the largest with bleed."""
    short, long = size.upright()
    return bool(size_name(size, 0.6)) or (short >= 38 and long <= LARGEST_CARD.width and 1.2 <= long / short <= 1.85)


def describe_size(size: Size) -> str:
    name = size_name(size)
    return f"{size} ({name})" if name else str(size)
