"""Plays Trismegistus: the printed values, a player for each seat and a seed go in, and every move comes out."""

import random
from functools import partial
from typing import NamedTuple

from tests.games import trismegistus_rules as rules
from tests.games.trismegistus_rules import AIDS, ELEMENTS, held


class Move(NamedTuple):
    die: str
    action: "str | rules.Route"
    """The metal gained, or the path crossed."""
    use: str
    """experiment, artifact, or bonus for an Artifact with its bonus."""
    card: rules.Card
    sheet: dict


class Turn(NamedTuple):
    round: int
    seat: int
    dice: dict
    advance: str
    before: dict
    move: Move


class Played(NamedTuple):
    turns: list
    sheets: list
    scores: list


class Pile:
    """One colour's Artifact deck and Experiment pile. The last card of each is on top."""

    def __init__(self, cards, chance):
        self.chance = chance
        self.artifacts = chance.sample(cards, len(cards))
        self.experiments = [self.artifacts.pop()]

    def cycle(self):
        self.experiments.append(self.artifacts.pop())
        if not self.artifacts:
            *self.artifacts, top = self.experiments
            self.experiments = [top]
            self.chance.shuffle(self.artifacts)


def at_random(printed, chance, time_left, sheets):
    return chance.choice(sheets)


def greedy(printed, chance, time_left, sheets):
    """Looks no further than this turn. It counts points, and early on a little for what may earn more."""

    def worth(sheet):
        points = sheet["vp"] + printed.shelf[sheet["aqua-regia"]] + 2 * held(sheet, "gold")
        promise = 0
        for metal, values in printed.tubes.items():
            points += values[sheet[metal]]
            promise += (0, 2, 3, 3.5)[min(sheet[metal] - sheet[metal, "spent"], 3)]
        for element in ELEMENTS:
            points += (sheet[element, "knowledge"] + 1.5 * time_left) * (sheet[element, "stone"] + 5 * time_left)
            promise += 1.5 * sheet[element]
        for aid in AIDS:
            promise += 2.5 * (sheet[aid] - sheet[aid, "spent"])
        return points + promise * time_left**0.5

    return max(sheets, key=worth)


def actions(printed, sheet, die, face, choose):
    """Step 3: two metals, or a transmutation."""
    for metal in [face] if face in printed.tubes else printed.common:
        yield metal, rules.mark(printed, sheet, metal, 2)
    for route in rules.open_routes(printed, sheet):
        if paid := recolour(sheet, die, route.colour):
            yield route, rules.transmute(printed, paid, route, choose)


def uses(printed, sheet, die, piles, round_number, choose):
    """Step 5: an Experiment, or an Artifact with or without its bonus."""
    for colour, pile in piles.items():
        if not (paid := recolour(sheet, die, colour)):
            continue
        experiment, artifact = pile.experiments[-1], pile.artifacts[-1]
        if done := rules.perform(printed, paid, experiment, round_number):
            yield "experiment", experiment, done
        done = rules.gain(printed, paid, artifact.gain, choose)
        yield "artifact", artifact, done
        if done := rules.boost(printed, done, artifact, choose):
            yield "bonus", artifact, done


def recolour(sheet, die, colour):
    if die == colour:
        return sheet
    return rules.spend(sheet, "aqua-regia") if held(sheet, "aqua-regia") else None


def best_move(printed, sheet, dice, piles, round_number, choose):
    moves = []
    for die, face in dice.items():
        for action, acted in actions(printed, sheet, die, face, choose):
            advanced = rules.gain(printed, acted, [piles[die].artifacts[-1].advance], choose)
            moves += [Move(die, action, *use) for use in uses(printed, advanced, die, piles, round_number, choose)]
    chosen = choose([move.sheet for move in moves])
    return next(move for move in moves if move.sheet is chosen)


def starting_sheet(printed, chance, choose):
    rolled = [chance.choice(printed.common) for _ in printed.potency]
    pairs = [rolled[:skip] + rolled[skip + 1 :] for skip in range(len(rolled))]
    return choose([rules.gain(printed, printed.blank, pair, choose) for pair in pairs])


def play(printed, players, seed):
    chance = random.Random(seed)
    seats = len(players)
    piles = {colour: Pile(cards, chance) for colour, cards in printed.decks.items()}
    sheets = [starting_sheet(printed, chance, partial(player, printed, chance, 1)) for player in players]
    turns = []
    for round_number in range(1, printed.rounds + 1):
        faces = {die: chance.choice(printed.faces) for die in printed.potency}
        potency = {die: spaces[spaces.index(seats) :] for die, spaces in printed.potency.items()}
        for count in range(printed.turns * seats):
            seat = (round_number - 1 + count) % seats
            time_left = 1 - (len(turns) // seats + 1) / (printed.rounds * printed.turns)
            choose = partial(players[seat], printed, chance, time_left)
            dice = {die: face for die, face in faces.items() if len(potency[die]) > 1}
            move = best_move(printed, sheets[seat], dice, piles, round_number, choose)
            turns.append(Turn(round_number, seat, dice, piles[move.die].artifacts[-1].advance, sheets[seat], move))
            sheets[seat] = move.sheet
            potency[move.die].pop(0)
            piles[move.die].cycle()
    sheets = [
        rules.cash_gold(printed, sheet, partial(player, printed, chance, 0))
        for player, sheet in zip(players, sheets, strict=True)
    ]
    return Played(turns, sheets, [rules.score(printed, sheet) for sheet in sheets])
