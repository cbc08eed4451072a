"""Makes the picture of each built-in template for gallery.md."""

from PIL import Image, ImageDraw
from table import designs, lay_out

from tests.support import Printed, write

CREATURES = """Title,Type,Cost,Attack,Health,Effect,Flavour
Ember Dragon,Beast,6,7,5,Deal **2 damage** to every other creature.,It sleeps on warm coins.
Tower Shield,Gear,2,0,4,The bearer ignores the first hit each round.,
Old Owl,Ally,3,1,2,"Look at the top three cards, and keep one.",
Ambush,Trick,1,,,Play on a rival's turn. Their attack fails.,Nobody checks the hedge.
"""
SET = """Name,Type,Cost,Attack,Health,Text,Flavour,Rarity,Art
Ember Dragon,Beast — Dragon,{4}{fire}{fire},7,5,Deal **2 damage** to all rivals.,It sleeps on warm coins.,Rare,
Dusk Hills,Place,2,,,You cannot be attacked until your next turn.,The road goes on without us.,Common,dusk.svg
Old Owl,Ally,3,1,2,"Choose one:\\n- Draw a card.\\n- Pay {1} to gain {coin:3}.",,Uncommon,
Tower Shield,Gear,2,0,4,The bearer ignores the first hit each round.,,Mythic,
"""
DUSK = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80">
<linearGradient id="sky" x2="0" y2="1">
<stop stop-color="#283278"/><stop offset="0.55" stop-color="#ffbe78"/></linearGradient>
<rect width="60" height="80" fill="url(#sky)"/><circle cx="39" cy="33" r="6.5" fill="#fff5d2"/>
<path d="M0 38Q8 30 17 36T34 38 60 36V80H0Z" fill="#685888"/><path d="M0 47Q14 39 27 46T60 42V80H0Z" fill="#52456b"/>
<path d="M0 52Q10 57 24 52T60 54V80H0Z" fill="#3c334e"/></svg>"""
SAMPLES = {
    "card": CREATURES,
    "text-card": CREATURES,
    "art-card": CREATURES,
    "stats-card": CREATURES,
    "trading-card": SET,
    "full-art-card": SET,
    "playtest-card": CREATURES,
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
    table = _TABLES.get(template, "[decks.creatures]")
    game = f'format = 1\ntitle = "Hedge & Hollow"\n{table}\nsource = "cards.csv"\nfront = "{template}.svg"\n'
    files = {"game.toml": game, "cards.csv": cards, "dusk.svg": DUSK}
    found = designs(Printed(write(folder, files), folder / "out", marks="none"))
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
