"""The built-in templates in, a picture of each for gallery.md out."""

import json

import pypdfium2 as pdfium
from PIL import Image, ImageDraw

import generator

CREATURES = """Title,Type,Cost,Attack,Health,Effect,Flavour
Ember Dragon,Beast,6,7,5,Deal **2 damage** to every other creature.,It sleeps on warm coins.
Tower Shield,Gear,2,0,4,The bearer ignores the first hit each round.,
Old Owl,Ally,3,1,2,"Look at the top three cards, and keep one.",
Ambush,Trick,1,,,Play on a rival's turn. Their attack fails.,Nobody checks the hedge.
"""
SAMPLES = {
    "card": CREATURES,
    "text-card": CREATURES,
    "art-card": CREATURES,
    "stats-card": CREATURES,
    "playing-card": "Rank,Suit\nA,spades\n7,hearts\n10,clubs\nQ,diamonds\nK,spades\n",
    "word-card": "Word,Forbidden,Category,Colour,Icon\nVolcano,lava; erupt; ash; mountain; hot,Nature,#a83a32,\n"
    "Penguin,bird; ice; waddle; fish,Animals,#e2a72e,penguin\nWhat would you never lend to a friend?,,Ask,,\n",
    "tile": "Name,Colour,Value,Paths,Icon\nCastle,#70893f,3,ns,\nForest,#2f6f4a,1,new,evergreen-tree\n"
    "Harbour,#2f5da3,2,w,anchor\n",
    "token": "Name,Icon,Value,Colour\nGold,crown,5,#e2a72e\nGuard,shield,,#2f5da3\nStun,,,#a83a32\n",
}
BACKS = ("back", "back-rays", "back-light")
_TABLES = {"tile": '[decks.main]\nsize = "50x50mm"', "token": '[tokens.main]\nsize = "25mm"'}


def pieces(folder, template, cards, table=None):
    """Each card of the CSV text `cards`, drawn on a template and cut out."""
    folder.mkdir(parents=True)
    (folder / "cards.csv").write_text(cards, "utf-8")
    table = table or _TABLES.get(template, "[decks.main]")
    game = f'format = 1\ntitle = "Hedge & Hollow"\n{table}\nsource = "cards.csv"\nfront = "{template}.svg"\n'
    (folder / "game.toml").write_text(game, "utf-8")
    generator.build(folder, folder / "out", generator.Options(paper="a4"))
    for piece in json.loads((folder / "out/manifest.json").read_text("utf-8"))["pieces"]:
        sheet = pdfium.PdfDocument((folder / "out" / piece["file"]).read_bytes())[piece["page"] - 1]
        x, y, width, height = (length * 8 for length in piece["box"])
        picture = sheet.render(scale=8 * 25.4 / 72).to_pil().convert("RGB").crop((x, y, x + width, y + height))
        if table.startswith("[tokens"):
            disc = Image.new("L", picture.size)
            ImageDraw.Draw(disc).ellipse((0, 0, picture.width - 1, picture.height - 1), fill=255)
            picture.putalpha(disc)
        yield picture.rotate(piece["rotation"], expand=True).reduce(2)


def gallery(folder, on_table):
    """`on_table(name, pictures)` saves pictures side by side."""
    for template, cards in SAMPLES.items():
        on_table(f"gallery-{template}", list(pieces(folder / template, template, cards)))
    on_table("gallery-backs", [next(pieces(folder / back, back, "Name\nAny\n")) for back in BACKS])
