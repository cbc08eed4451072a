"""A placed picture in, a finding out if it has too few pixels for the size at which it prints."""

import math

from generator.preflight.findings import Finding
from generator.preflight.layers import Layer
from generator.preflight.painting import Spot
from generator.preflight.regions import Extent, grid, hull, moved, shared
from generator.preflight.survey import LayersAround, Survey
from generator.problems import quote, warning
from generator.scene import BLACK, Image

LEAST_DPI = 200
_INCH = 25.4


def low_resolution(layer: Layer, piece: Extent, survey: Survey) -> Finding | None:
    image, setting = layer.node, layer.setting
    # Whoever asks for square pixels means them to be seen.
    if not isinstance(image, Image) or not image.smooth or not (shown := shared(layer.extent, piece)):
        return None
    matrix, picture = setting.matrix, image.picture
    width, height = image.box.width * math.hypot(*matrix[:2]), image.box.height * math.hypot(*matrix[2:4])
    dpi = round(_INCH * min(picture.width / width, picture.height / height))
    if dpi >= LEAST_DPI:
        return None
    for group, inner in setting.veils:
        if group.clip:
            shown = shared(shown, moved(hull(group.clip.path), inner.matrix)) or shown
    above = LayersAround([], survey.layers[survey.pictures[layer] + 1 :])
    if not any(Spot(above, point).shows(setting, BLACK) for point in grid(shown, 12)):
        return None
    place, href = setting.written or (None, None)
    name = f"picture {quote(href)}" if href and not href.lower().startswith("data:") else "the embedded picture"
    pixels = " x ".join(str(math.ceil(side / _INCH * LEAST_DPI)) for side in (width, height))
    message = f"{name} prints at {dpi} dpi, and under {LEAST_DPI} dpi looks blurred"
    hint = f"use one of at least {pixels} pixels, or print it smaller"
    return Finding(warning("low-resolution", message, place, hint=hint, subject=href), -dpi)
