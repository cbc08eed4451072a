"""Print-and-play PDFs as other people make them, and a way to read back what was imported from one.

Every face has a patch of its own colour in the middle, and a black square at its top left.
"""

import io
import random
from collections import Counter

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import generator
from generator.importing.settings import ImportSettings
from generator.importing.start import start_game

A4, LETTER, POKER = (210, 297), (215.9, 279.4), (63.5, 88.9)
BACK = 100
"""Faces from this number on are backs."""
_LEVELS = (20, 70, 120, 170, 220)


def colour(face):
    return tuple(_LEVELS[face // 5**place % 5] for place in range(3))


def tint(face):
    return tuple(150 + level // 3 for level in colour(face)) if face < BACK else (40, 60, 110)


def picture_of(face, size=POKER, bleed=0, dpi=100, ground=None):
    scale = dpi / 25.4
    picture = Image.new("RGB", [round((side + 2 * bleed) * scale) for side in size], ground or tint(face))
    draw, (width, height) = ImageDraw.Draw(picture), size

    def box(*edges):
        return [(edge + bleed) * scale for edge in edges]

    if face >= BACK:
        draw.ellipse(box(8, height / 2 - width / 2 + 8, width - 8, height / 2 + width / 2 - 8), outline="gold", width=6)
    else:
        draw.rectangle(box(6, height - 24, width - 6, height - 6), fill="white")
        draw.text(box(8, height - 20), f"Gain {face} coins", fill="black", font_size=3.5 * scale)
    draw.rectangle(box(width / 2 - 8, height / 2 - 8, width / 2 + 8, height / 2 + 8), fill=colour(face))
    draw.rectangle(box(5, 5, 12, 12), fill="black")
    return picture


def encoded(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


class Maker:
    """`art` is colour, white, framed or pictures. `marks` is ticks, corners, outlines, lines or None."""

    def __init__(self, file, paper=A4, size=POKER, grid=(3, 3), gap=(0, 0), bleed=0, art="colour", marks=None, **more):
        self.file, self.paper, self.size, self.grid, self.gap = file, paper, size, grid, gap
        self.bleed, self.art, self.marks = bleed, art, marks
        self.turn, self.corner = more.get("turn", 0), more.get("corner")
        self.canvas = Canvas(str(file), pagesize=(paper[0] * mm, paper[1] * mm), invariant=True)

    def boxes(self):
        width, height = self.size[::-1] if self.turn % 180 else self.size
        (columns, rows), (across, down) = self.grid, self.gap
        centred = (
            (self.paper[0] - columns * (width + across) + across) / 2,
            (self.paper[1] - rows * (height + down) + down) / 2,
        )
        x, y = self.corner or centred
        return [
            (x + c * (width + across), y + r * (height + down), width, height)
            for r in range(rows)
            for c in range(columns)
        ]

    def page(self, faces, mirror=None, centred=False, marked=True):
        """`mirror` is "across" or "down" for a page of backs. A face of None leaves its cell empty."""
        boxes, turn, short = self.boxes()[: len(faces)], self.turn, -len(faces) % self.grid[0]
        if centred and short:
            shift, kept = short * (boxes[0][2] + self.gap[0]) / 2, len(faces) + short - self.grid[0]
            boxes[kept:] = [(x + shift, *rest) for x, *rest in boxes[kept:]]
        whole = self.boxes()
        if mirror == "across":
            boxes, whole = ([(self.paper[0] - x - w, y, w, h) for x, y, w, h in each] for each in (boxes, whole))
            turn = -turn
        elif mirror == "down":
            boxes, whole = ([(x, self.paper[1] - y - h, w, h) for x, y, w, h in each] for each in (boxes, whole))
            turn = 180 - turn
        for face, box in zip(faces, boxes, strict=True):
            if face is not None:
                self.face(face, box, turn)
        if marked:
            self.mark(boxes if self.marks in ("corners", "outlines") else whole)
        self.canvas.showPage()
        return self

    def duplex(self, fronts, back_of, mirror="across", **options):
        for faces in self.chunks(fronts):
            self.page(faces, **options).page([back_of(face) for face in faces], mirror, **{**options, "marked": False})
        return self

    def pages(self, fronts, **options):
        for faces in self.chunks(fronts):
            self.page(faces, **options)
        return self

    def folded(self, fronts, back_of, way="down", line=True):
        half = [box for box in self.boxes() if box[way == "down"] + 10 < self.paper[way == "down"] / 2 - 10]
        for start in range(0, len(fronts), len(half)):
            for face, (x, y, w, h) in zip(fronts[start:], half, strict=False):
                self.face(face, (x, y, w, h), self.turn)
                other = (x, self.paper[1] - y - h, w, h) if way == "down" else (self.paper[0] - x - w, y, w, h)
                self.face(back_of(face), other, 180 * (way == "down") - self.turn)
            self.mark(self.boxes())
            if line:
                self.canvas.setDash(4, 3)
                width, height = self.paper
                self.line(
                    *(
                        (5, height / 2, width - 5, height / 2)
                        if way == "down"
                        else (width / 2, 5, width / 2, height - 5)
                    )
                )
            self.canvas.showPage()
        return self

    def chunks(self, faces):
        holds = len(self.boxes())
        return [list(faces[start : start + holds]) for start in range(0, len(faces), holds)]

    def face(self, face, box, turn):
        canvas, (width, height), bleed = self.canvas, self.size, self.bleed
        canvas.saveState()
        canvas.translate((box[0] + box[2] / 2) * mm, (self.paper[1] - box[1] - box[3] / 2) * mm)
        canvas.rotate(-turn)
        canvas.scale(mm, mm)
        whole = -width / 2 - bleed, -height / 2 - bleed, width + 2 * bleed, height + 2 * bleed
        if self.art == "pictures":
            canvas.drawImage(ImageReader(io.BytesIO(encoded(picture_of(face, self.size, bleed), quality=90))), *whole)
        else:
            if self.art == "framed":
                self.fill((0, 0, 0), *whole)
                self.fill(tint(face), 3 - width / 2, 3 - height / 2, width - 6, height - 6)
            elif self.art == "colour":
                self.fill(tint(face), *whole)
            self.fill(colour(face), -8, -8, 16, 16)
            self.fill((0, 0, 0), 5 - width / 2, height / 2 - 12, 7, 7)
            canvas.setFont("Helvetica-Bold", 4.5)
            if face < BACK:
                canvas.drawString(14 - width / 2, height / 2 - 11, f"Card {face}")
                canvas.setFont("Helvetica", 2.8)
                canvas.drawCentredString(0, 10 - height / 2, f"Gain {face % 4} coins, then draw.")
            else:
                canvas.setFillColor("gold")
                canvas.drawCentredString(0, -16, "HARBOUR")
        canvas.restoreState()

    def fill(self, rgb, *box):
        self.canvas.setFillColorRGB(*(level / 255 for level in rgb))
        self.canvas.rect(*box, stroke=0, fill=1)

    def line(self, x1, y1, x2, y2):
        self.canvas.line(x1 * mm, (self.paper[1] - y1) * mm, x2 * mm, (self.paper[1] - y2) * mm)

    def mark(self, boxes):
        self.canvas.setLineWidth(0.4)
        if self.marks == "outlines":
            for x, y, w, h in boxes:
                self.canvas.roundRect(x * mm, (self.paper[1] - y - h) * mm, w * mm, h * mm, 3 * mm)
        for group in {"ticks": [boxes], "lines": [boxes], "corners": [[box] for box in boxes]}.get(self.marks, ()):
            xs, ys = ({round(box[at] + share * box[at + 2], 3) for box in group for share in (0, 1)} for at in (0, 1))
            near, far = (0.5, 2.5) if self.marks == "corners" else (self.bleed + 1, self.bleed + 5)
            for cuts, others, way in ((xs, ys, 1), (ys, xs, -1)):
                low, high = min(others), max(others)
                spans = [(0, 400)] if self.marks == "lines" else [(low - far, low - near), (high + near, high + far)]
                for cut in cuts:
                    for start, end in spans:
                        self.line(*(cut, start)[::way], *(cut, end)[::way])

    def rules(self, lines=40, words="On your turn, draw a card and then play one, or pass to the player on your left."):
        self.canvas.setFont("Times-Roman", 13)
        for line in range(lines):
            self.canvas.drawString(22 * mm, (self.paper[1] - 30 - 6 * line) * mm, words[line % 3 :])
        self.canvas.showPage()
        return self

    def board(self):
        self.fill((200, 220, 180), 15 * mm, 30 * mm, 180 * mm, 230 * mm)
        for cell in range(20):
            self.fill(colour(cell), (25 + cell % 4 * 40) * mm, (45 + cell // 4 * 40) * mm, 40 * mm, 40 * mm)
        self.canvas.showPage()
        return self

    def filler(self):
        self.canvas.drawCentredString(
            self.paper[0] / 2 * mm, self.paper[1] / 2 * mm, "This page is intentionally left blank"
        )
        self.canvas.showPage()
        return self

    def save(self):
        self.canvas.save()
        return self.file


def scanned(file, dpi=120, skew=0.0, grain=0, seed=1):
    """Replaces each page by a picture of it; with `grain`, as a scanner gives it."""
    chance, pages = random.Random(seed), []
    document = pdfium.PdfDocument(file.read_bytes())
    for page in document:
        picture = page.render(dpi / 72).to_pil().convert("RGB")
        if grain:
            shift = [chance.uniform(-1.5, 1.5) * dpi / 25.4 for _ in "xy"]
            picture = picture.rotate(skew * chance.uniform(0.6, 1), Image.BICUBIC, translate=shift, fillcolor="#555")
            picture = ImageChops.multiply(
                picture.filter(ImageFilter.GaussianBlur(0.5)), Image.new("RGB", picture.size, "#f6f4ee")
            )
            noise = Image.frombytes("L", picture.size, chance.randbytes(picture.width * picture.height))
            picture = ImageChops.add(picture, noise.point(lambda v: v * 2 * grain // 255).convert("RGB"), offset=-grain)
        pages.append(picture)
    document.close()
    pages[0].save(file, save_all=True, append_images=pages[1:], resolution=dpi, quality=85)
    return file


def face_in(file, size, bleed):
    """The number of the face in a picture; negative if it is not upright."""
    with Image.open(file) as opened:
        picture = opened.convert("RGB")

    def at(x, y):
        place = (
            (x + bleed) / (size[0] + 2 * bleed) * picture.width,
            (y + bleed) / (size[1] + 2 * bleed) * picture.height,
        )
        return picture.crop((place[0] - 1, place[1] - 1, place[0] + 2, place[1] + 2)).resize((1, 1)).getpixel((0, 0))

    levels = [
        min(range(5), key=lambda step, level=level: abs(_LEVELS[step] - level))
        for level in at(size[0] / 2, size[1] / 2)
    ]
    face = sum(step * 5**place for place, step in enumerate(levels))
    return face if max(at(6.2, 6.2) + at(10.8, 10.8)) < 30 else -face


class Imported:
    """`cards` counts the copies of each (front, back), by their numbers."""

    def __init__(self, source, folder, dpi=100, **flags):
        self.report = start_game(folder, str(source), settings=ImportSettings(dpi=dpi, **flags), draw=generator.check)
        self.notes = " ".join(self.report.notes)
        self.folder, self.game = folder, generator.load(folder)
        self.decks = [each for each in self.game.components.values() if each.kind == "deck"]
        self.sheets = [
            card.name for each in self.game.components.values() if each.kind != "deck" for card in each.cards
        ]
        self.designs = [card for deck in self.decks for card in deck.cards]
        self.cards = Counter()
        for deck in self.decks:
            for card in deck.cards:
                own = card.fields
                front = face_in(folder / own["picture"], deck.size, own.get("bleed", 0))
                back = card.back and face_in(folder / own["back_picture"], deck.size, own.get("back_bleed", 0))
                self.cards[front, back] += card.count


def expected(fronts, back_of=lambda face: None):
    return Counter((face, back_of(face)) for face in fronts)
