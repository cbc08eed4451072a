"""Builds in; their pages and pieces as pictures, laid out on a table and saved, out."""

from pathlib import Path

from PIL import Image, ImageFilter

HERE = Path(__file__).parent
GAP = 20


def page(printed, file, number, height):
    """`height` pixels high. Drawn at twice that, since PDFium thickens fine lines."""
    return printed.image(number, file, 2 * height / printed.size(number, file)[1]).reduce(2)


def designs(printed, per_mm=4):
    """One of each front, cut out."""
    fronts = {(each["id"], str(each.get("part"))): each for each in printed.pieces if each["side"] == "front"}
    return [printed.cut_out(piece, 2 * per_mm).reduce(2) for piece in fronts.values()]


def save(name, picture):
    picture.convert("RGB").save(HERE / f"{name}.jpg", quality=78, optimize=True, progressive=True)


def lay_out(name, *rows):
    """Each row's pictures side by side, with shadows."""
    places, width, y = [], 0, GAP
    for row in rows:
        x = GAP
        for picture in row:
            places.append((picture.convert("RGBA"), x, y))
            x += picture.width + GAP
        width, y = max(width, x), y + max(picture.height for picture in row) + GAP
    table = Image.new("RGB", (width, y), "#e9e4da")
    for picture, x, y in places:
        table.paste("#9a948a", (x, y + 3), picture)
    table = table.filter(ImageFilter.GaussianBlur(4))
    for picture, x, y in places:
        table.paste(picture, (x, y), picture)
    save(name, table)
