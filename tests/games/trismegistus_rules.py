"""The rules of Trismegistus: its printed TOML and a sheet go in, and the sheets that a move can lead to come out."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[2] / "cards" / "trismegistus"
ELEMENTS = ("fire", "water", "air", "earth")
AIDS = ("aqua-regia", "wild-reagent", "reduction")


class Card(NamedTuple):
    name: str
    element: str
    needs: tuple
    vp: int
    stone: str
    squares: int
    artifact: str
    advance: str
    gain: tuple
    exhaust: tuple
    bonus: tuple


class Route(NamedTuple):
    """A transmutation path."""

    left: str
    right: str
    colour: str
    element: str


class Score(NamedTuple):
    gained: int
    metals: int
    shelf: int
    elements: int


@dataclass(frozen=True)
class Printed:
    """What the pieces say.

    A player's sheets are one dictionary that counts marks. Its keys are a metal, an aid or an element (for its mastery
    track); `(name, "spent")`; `(element, "knowledge")` and `(element, "stone")`; each Route; and `"vp"`.
    """

    rounds: int
    turns: int
    faces: tuple
    potency: dict
    decks: dict
    tubes: dict
    """Each metal's value by the number of its marks, from none."""
    shelf: tuple
    routes: tuple
    rewards: dict
    """By element and level."""
    room: dict
    blank: dict

    @property
    def common(self):
        return [face for face in self.faces if face in self.tubes]


def read(folder=FOLDER):
    game = tomllib.loads((folder / "game.toml").read_text("utf-8"))
    blocks = {block["name"]: block for sheet in game["sheets"].values() for block in sheet["blocks"]}
    metals = {tube["name"]: tube["icon"] for tube in blocks["metals"]["tubes"]}
    tubes = {tube["icon"]: (0, *tube["values"]) for tube in blocks["metals"]["tubes"]}
    dice = dict(zip(dict.fromkeys(path["colour"] for path in blocks["metals"]["paths"]), game["decks"], strict=True))
    routes = tuple(
        Route(metals[path["from"]], metals[path["to"]], dice[path["colour"]], path["icon"])
        for path in blocks["metals"]["paths"]
    )
    assert {route[:2] for route in routes} == set(pairwise(tubes))

    room = {metal: len(values) - 1 for metal, values in tubes.items()}
    room |= {aid: blocks[aid]["to"] for aid in AIDS}
    rewards = {}
    for element in ELEMENTS:
        track, stone = blocks[f"{element}-mastery"], blocks[f"{element}-stone"]
        room[element] = track["to"]
        room[element, "knowledge"] = blocks[f"{element}-knowledge"]["to"]
        room[element, "stone"] = stone["rows"] * stone["columns"]
        rewards |= {(element, int(level)): re.findall(r"{(.+?)}", text) for level, text in track["rewards"].items()}

    blank = dict.fromkeys([*room, *routes, "vp", *((name, "spent") for name in (*tubes, *AIDS))], 0)
    blank |= {tube["icon"]: tube.get("marked", 0) for tube in blocks["metals"]["tubes"]}
    return Printed(
        rounds=blocks["round"]["to"],
        turns=len(blocks["vp"]["rows"]),
        faces=tuple(game["dice"]["dice"]["faces"]),
        potency={board["id"]: board["spaces"] for board in game["boards"]["potency"]["cards"]},
        decks={colour: read_deck(folder / deck["source"]) for colour, deck in game["decks"].items()},
        tubes=tubes,
        shelf=(0, *map(int, blocks["aqua-regia"]["rewards"].values())),
        routes=routes,
        rewards=rewards,
        room=room,
        blank=blank,
    )


def read_deck(file):
    cards = []
    for entry in tomllib.loads(file.read_text("utf-8"))["cards"]:
        entry |= {key: tuple(Counter(entry[key]).items()) for key in ("needs", "exhaust")}
        entry |= {key: tuple(entry[key]) for key in ("gain", "bonus")}
        cards.append(Card(*(entry[key] for key in Card._fields)))
    return cards


def held(sheet, name):
    return sheet[name] - sheet[name, "spent"]


def spend(sheet, name, count=1):
    return {**sheet, (name, "spent"): sheet[name, "spent"] + count}


def mark(printed, sheet, key, count=1):
    """Marks that do not fit are lost."""
    return {**sheet, key: min(sheet[key] + count, printed.room[key])}


def gain(printed, sheet, rewards, choose):
    """Takes rewards in order. `choose` picks among sheets where a reward leaves a choice."""
    for reward in rewards:
        if reward == "vp":
            sheet = {**sheet, "vp": sheet["vp"] + 1}
        elif reward == "any-metal":
            sheet = choose([mark(printed, sheet, metal) for metal in printed.common])
        elif reward in ("knowledge", "stone"):
            sheet = choose([mark(printed, sheet, (element, reward)) for element in ELEMENTS])
        elif reward == "transmute":
            routes = open_routes(printed, sheet)
            sheet = choose([transmute(printed, sheet, route, choose) for route in routes] or [sheet])
        elif sheet[reward] < printed.room[reward]:
            sheet = mark(printed, sheet, reward)
            sheet = gain(printed, sheet, printed.rewards.get((reward, sheet[reward]), ()), choose)
    return sheet


def open_routes(printed, sheet):
    return [route for route in printed.routes if sheet[route.left] > sheet[route.right] and not sheet[route]]


def transmute(printed, sheet, route, choose):
    return gain(printed, {**sheet, route: 1}, (route.right, route.element), choose)


def make_up(printed, sheet, metals):
    """The sheet after Wild Reagents are spent on whichever metals it lacks, or None if they cannot be."""
    short = 0
    for metal, count in metals:
        lacking = count - held(sheet, metal)
        if lacking > 0:
            if metal not in printed.faces:
                return None
            short += lacking
    return spend(sheet, "wild-reagent", short) if short <= held(sheet, "wild-reagent") else None


def perform(printed, sheet, card, round_number):
    """The sheet after an Experiment, or None if it is out of reach."""
    short = max(0, round_number - sheet[card.element])
    if short > held(sheet, "reduction") or not (sheet := make_up(printed, sheet, card.needs)):
        return None
    sheet = spend(sheet, "reduction", short)
    sheet["vp"] += card.vp
    return mark(printed, mark(printed, sheet, (card.element, "knowledge")), (card.stone, "stone"), card.squares)


def boost(printed, sheet, card, choose):
    """The sheet after exhausting metals for an Artifact's bonus, or None if it lacks them."""
    if not (sheet := make_up(printed, sheet, card.exhaust)):
        return None
    for metal, count in card.exhaust:
        sheet = spend(sheet, metal, min(count, held(sheet, metal)))
    return gain(printed, sheet, card.bonus, choose)


def cash_gold(printed, sheet, choose):
    gold = held(sheet, "gold")
    return gain(printed, spend(sheet, "gold", gold), ["stone"] * gold, choose)


def score(printed, sheet):
    return Score(
        sheet["vp"],
        sum(values[sheet[metal]] for metal, values in printed.tubes.items()),
        printed.shelf[sheet["aqua-regia"]],
        sum(sheet[element, "knowledge"] * sheet[element, "stone"] for element in ELEMENTS),
    )
