"""Picture files that Pillow cannot write, and the pictures inside a PDF."""

import io
import struct
import zlib

import pypdfium2
from PIL import Image

_ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def chunk(name, body):
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def png(rows, depth, kind, *, interlaced=False, before=b"", after=b"", packed=None):
    """`rows` hold a tuple of samples for each pixel; `before` and `after` are chunks round the pixels."""
    lines = b""
    for x, y, across, down in _ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[y::down]:
            if bits := "".join(f"{sample:0{depth}b}" for pixel in row[x::across] for sample in pixel):
                bits += "0" * (-len(bits) % 8)
                lines += b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    header = chunk(b"IHDR", struct.pack(">IIBB2xB", len(rows[0]), len(rows), depth, kind, interlaced))
    pixels = chunk(b"IDAT", packed or zlib.compress(lines))
    return b"\x89PNG\r\n\x1a\n" + header + before + pixels + after + chunk(b"IEND", b"")


def profile(space=b"RGB ", gamma=1.0):
    """An ICC profile with sRGB's primaries, and a name that claims more than that."""

    def xyz(*parts):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(part * 65536) for part in parts))

    white, curve = xyz(0.9642, 1, 0.8249), b"curv\0\0\0\0" + struct.pack(">IH2x", 1, round(gamma * 256))
    tags = {b"wtpt": white, b"cprt": b"text\0\0\0\0sRGB\0\0\0\0", b"kTRC": curve}
    tags |= {b"rXYZ": xyz(0.4361, 0.2225, 0.0139), b"gXYZ": xyz(0.3851, 0.7169, 0.0971)}
    tags |= {b"bXYZ": xyz(0.1431, 0.0606, 0.7141), b"rTRC": curve, b"gTRC": curve, b"bTRC": curve}
    table, body, start = len(tags).to_bytes(4), b"", 132 + 12 * len(tags)
    for name, tag in tags.items():
        table += name + struct.pack(">II", start + len(body), len(tag))
        body += tag
    header = struct.pack(">I4xI4s4s4s12x4s28x", start + len(body), 0x2100000, b"mntr", space, b"XYZ ", b"acsp")
    return (header + white[8:]).ljust(128, b"\0") + table + body


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


def grids(pdf):
    """The pixels across and down of each picture that the file draws, without repeats."""
    document = pypdfium2.PdfDocument(pdf.read_bytes())
    found = {each.get_px_size() for page in document for each in page.get_objects([3], max_depth=10)}
    document.close()
    return sorted(found)
