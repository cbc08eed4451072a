"""Says what is wrong with a file that is no usable picture, and what to do."""

import re
import struct
import zlib

from generator.problems import Refusal, error

DECODING = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    TypeError,
    LookupError,
    ArithmeticError,
    struct.error,
    zlib.error,
)
"""What Pillow raises for a file that it cannot make sense of."""

_SAVE = "open it in an image editor, and save it as PNG or JPEG"
_EXPORT = "export it as PNG from the program that made it"
_OTHER_KINDS = (
    (rb"....ftypavi[fs]", "an AVIF picture", _SAVE),
    (rb"....ftyp(he[iv].|m[is]f1)", "a HEIC picture", 'export it as JPEG; on an iPhone, "Most Compatible" takes JPEGs'),
    (rb"II[*+]\0|MM\0[*+]", "a TIFF or a camera's raw file", _SAVE),
    (rb"8BPS", "a Photoshop document", _EXPORT),
    (rb"gimp xcf", "a GIMP document", _EXPORT),
    (rb"\x00\xffKA", "an Affinity document", _EXPORT),
    (rb"PK\x03\x04", "an archive or an editor's own document", _EXPORT),
    (rb"BM....\0\0\0\0", "a BMP picture", _SAVE),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "a JPEG XL picture", _SAVE),
    (rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51", "a JPEG 2000 picture", _SAVE),
    (rb"%PDF|%!PS|\xc5\xd0\xd3\xc6", "a PDF, EPS or Illustrator file", "save it as SVG, which stays sharp, or as PNG"),
    (rb"version https://git-lfs", "a Git LFS pointer", "fetch the picture itself with `git lfs pull`"),
)


class CutShort(EOFError):
    """The file ends before its picture does."""


def damaged(name: str) -> Refusal:
    hint = "open it in an image editor, and save it again as PNG or JPEG"
    return Refusal(error("bad-image", f"{name} is damaged, or is not a picture", hint=hint))


def incomplete(name: str, data: bytes) -> Refusal:
    message = f"{name} is damaged: it is {'cut short' if data else 'empty'}"
    return Refusal(error("bad-image", message, hint="copy, download or save it again"))


def unknown(name: str, data: bytes) -> Refusal:
    for start, kind, hint in _OTHER_KINDS:
        if re.match(start, data, re.DOTALL):
            return Refusal(error("bad-image", f"{name} is {kind}, which cannot be drawn", hint=hint))
    return damaged(name) if data else incomplete(name, data)
