"""The built-in templates in, a picture of each for gallery.md out."""

from PIL import Image, ImageDraw
from table import designs, lay_out

from tests.support import Printed, write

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


def pieces(folder, template, cards):
    """Each card of the CSV text `cards`, drawn on a template and cut out."""
    table = _TABLES.get(template, "[decks.main]")
    game = f'format = 1\ntitle = "Hedge & Hollow"\n{table}\nsource = "cards.csv"\nfront = "{template}.svg"\n'
    found = designs(Printed(write(folder, {"game.toml": game, "cards.csv": cards}), folder / "out", marks="none"))
    if template == "token":
        for picture in found:
            disc = Image.new("L", (picture.width * 4, picture.height * 4))
            ImageDraw.Draw(disc).ellipse((0, 0, *disc.size), fill=255)
            picture.putalpha(disc.reduce(4))
    return found


def pictures(folder):
    for template, cards in SAMPLES.items():
        lay_out(f"gallery-{template}", pieces(folder / template, template, cards))
    lay_out("gallery-backs", [pieces(folder / back, back, "Name\nAny\n")[0] for back in BACKS])
