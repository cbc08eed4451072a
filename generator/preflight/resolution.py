"""Finds pictures with too few pixels for the size at which they print."""

import math

from generator.files import RASTER_SUFFIXES
from generator.preflight.compositing import PointSample
from generator.preflight.contents import FaceContents, LayersAround
from generator.preflight.findings import Finding
from generator.preflight.layers import Layer
from generator.preflight.regions import Extent, control_extent, intersection, sample_points, transform_extent
from generator.problems import quote, warning
from generator.scene import BLACK, Image
from generator.units import INCH

LEAST_DPI = 200
LEAST_PAGE_DPI = 150
"""Rulebooks are printed on plain paper, which shows less detail than card."""


def low_resolution(layer: Layer, piece: Extent, contents: FaceContents, least: int) -> Finding | None:
    image, effects = layer.node, layer.effects
    # Whoever asks for square pixels means them to be seen.
    if not isinstance(image, Image) or not image.smooth or not (shown := intersection(layer.extent, piece)):
        return None
    matrix, picture = effects.matrix, image.picture
    width, height = image.box.width * math.hypot(*matrix[:2]), image.box.height * math.hypot(*matrix[2:4])
    dpi = round(INCH * min(picture.width / width, picture.height / height))
    if dpi >= least:
        return None
    for group, inner in effects.chain:
        if group.clip:
            shown = intersection(shown, transform_extent(control_extent(group.clip.path), inner.matrix)) or shown
    above = LayersAround([], contents.layers[contents.pictures[layer] + 1 :])
    if not any(PointSample(above, point).shows(effects, BLACK) for point in sample_points(shown, 12)):
        return None
    place, href = effects.written or (None, None)
    name = f"picture {quote(href)}" if href and not href.lower().startswith("data:") else "the embedded picture"
    if effects.icon and not (href or "").lower().endswith(RASTER_SUFFIXES):
        name, href = f"the icon {quote(effects.icon.name)}", None
    pixels = " x ".join(str(math.ceil(side / INCH * least)) for side in (width, height))
    message = f"{name} prints at {dpi} dpi, and under {least} dpi looks blurred"
    hint = f"use one of at least {pixels} pixels, or print it smaller"
    return Finding(warning("low-resolution", message, place, hint=hint, subject=href), -dpi)
