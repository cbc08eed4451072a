"""Turns the PNG of a drawn filter into an image for a scene."""

import io

from generator.scene import Box, Image, Picture


def as_image(png: bytes, box: Box, digest: str) -> Image | None:
    """A PNG that covers `box`, without its clear margins. None if that is all of it."""
    from PIL import Image as Pillow

    from generator.images.packing import pack

    whole = Pillow.open(io.BytesIO(png)).convert("RGBA")
    if not (inked := whole.getbbox()):
        return None
    pixels = whole.crop(inked)
    alpha = pixels.getchannel("A")
    # Viewers blend colour apart from opacity, so clear pixels take a colour from nearby: black would be a fringe.
    near = pixels.reduce(4).convert("RGB").resize(pixels.size, Pillow.Resampling.NEAREST)
    pixels = Pillow.composite(pixels.convert("RGB"), near, alpha.point([0] + [255] * 255))
    pixels.putalpha(alpha)
    across, down = box.width / whole.width, box.height / whole.height
    part = Box(box.x + inked[0] * across, box.y + inked[1] * down, pixels.width * across, pixels.height * down)
    width, height, mode, kind, data, plane = pack(pixels, "png")
    return Image(Picture(digest, width, height, mode, kind, data, plane), part)
