"""Makes a small game with the editor's own actions, and pictures its Design view. It needs Chromium."""

from preview import screenshot
from pydantic import TypeAdapter

from benchmarks.editor import editing
from generator.editing.actions import EditAction
from generator.editing.editor import GameEditor
from generator.editing.starting import new_game

KEYS = ("name", "cost", "type", "icon", "colour", "points", "text")
STALLS = [
    ("Lantern Maker", "3", "Craft", "lantern", "#a8540f", "2", "Glow 2\nGain {coin:1} for each **Craft** stall."),
    ("Fortune Teller", "4", "Wonder", "crystal-ball", "#5b4bb0", "3", "Look at three cards:\n- Keep one.\n- Glow 1"),
    ("Goldfish Pond", "3", "Wonder", "tropical-fish", "#1f7a8c", "2", "Draw a card."),
    ("Dumpling Cart", "1", "Food", "dumpling", "#c2452d", "1", "Gain {coin:2} at dusk."),
]


def attributes(**values):
    """A pair is a source and a name."""
    return {
        name.replace("_", "-"): {"source": value[0], "value": value[1]} if type(value) is tuple else {"value": value}
        for name, value in values.items()
    }


def pictures(folder):
    editor = GameEditor(str(game := new_game(folder, "Lantern Market", "poker", None, None, None)))

    def do(kind, /, **values):
        editor.apply(TypeAdapter(EditAction).validate_python({"type": kind, **values}), {})

    do(
        "set",
        path=["theme"],
        value={"accent": "#3b2a6b", "paper": "#fff6e2", "title_font": "Cinzel", "gold": "#f4b942"},
    )
    do("set", path=["keywords", "Glow {n}"], value="Move {n} along your string.")
    do("save-field", deck="main", heading="Points", declaration={"type": "integer"})
    first, *others = (dict(zip(KEYS, stall, strict=True)) for stall in STALLS)
    do("set-cards", deck="main", changes={0: first}, added=others)
    night = {"fill": {"source": "card", "value": "colour", "tint": -0.55}}
    do("change-nodes", template="main.svg", changes={13: {"attributes": night}})
    sign = attributes(color=("theme", "gold"), width="25", height="25")
    do("change-nodes", template="main.svg", changes={14: {"attributes": sign}})
    disc = {"tag": "rect", "attributes": attributes(data_backdrop="", rx="5", fill=("theme", "gold"))}
    number = {"tag": "text", "attributes": attributes(font_size="6", font_weight="bold"), "words": {"name": "points"}}
    badge = attributes(data_stack="row", data_box="48.5 17 10 10", data_justify="center", data_align="center")
    do("add-node", template="main.svg", element={"tag": "g", "attributes": badge, "children": [disc, number]})
    with editing(game, "view=design") as window:
        window.get_by_role("treeitem", name="Row points").click()
        screenshot("editor", window)
