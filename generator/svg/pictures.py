"""The bytes of a picture file in, a picture and its size out."""

from generator import limits
from generator.pictures import reading
from generator.pictures.packing import printable
from generator.scene import Picture
from generator.units import Size


def read_picture(data: bytes, digest: str, name: str, pixels: limits.Allowance) -> tuple[Picture, Size]:
    picture, size = reading.read_picture(data, name, pixels)
    return printable(picture), size
