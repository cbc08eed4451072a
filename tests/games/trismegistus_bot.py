"""Seeded games of Trismegistus go in, and figures on its balance come out: `python -m tests.games.trismegistus_bot`."""

import argparse
from collections import Counter
from statistics import mean

from tests.games import trismegistus_rules as rules
from tests.games.trismegistus_table import at_random, greedy, play


def among_equals(printed, seats, games):
    return [play(printed, [greedy] * seats, seed) for seed in range(games)]


def against_chance(printed, seats, games):
    """For each game, the score of one greedy player, whose seat changes, and the scores of the random others."""
    results = []
    for seed in range(games):
        players = [greedy if seat == seed % seats else at_random for seat in range(seats)]
        totals = [sum(score) for score in play(printed, players, seed).scores]
        results.append((totals.pop(seed % seats), totals))
    return results


def card_uses(games):
    return Counter((turn.move.use, turn.move.card) for game in games for turn in game.turns)


def winners(totals):
    return {seat for seat, total in enumerate(totals) if total == max(totals)}


def decided_by(games, step):
    """The share of games that someone else would have won without this scoring step."""
    return mean(
        winners([sum(score) for score in game.scores]).isdisjoint(
            winners([sum(score) - getattr(score, step) for score in game.scores])
        )
        for game in games
    )


def figures(printed, seats, count):
    games, duels = among_equals(printed, seats, count), against_chance(printed, seats, count)
    sheets = [sheet for game in games for sheet in game.sheets]
    scores = [score for game in games for score in game.scores]
    turns = [turn for game in games for turn in game.turns]
    uses = card_uses(games)
    cards = [card for deck in printed.decks.values() for card in deck]

    yield "Mean score", f"{mean(map(sum, scores)):.1f}"
    for step in rules.Score._fields:
        points = mean(getattr(score, step) for score in scores)
        yield f"{step.title()}: points, games decided", f"{points:.1f}, {decided_by(games, step):.0%}"
    yield "Experiments a player", f"{sum(turn.move.use == 'experiment' for turn in turns) / len(sheets):.1f}"
    yield "Paths crossed a player", f"{mean(sum(sheet[route] for route in printed.routes) for sheet in sheets):.1f}"
    for side, kinds in (("Experiment", ["experiment"]), ("Artifact", ["artifact", "bonus"]), ("Bonus", ["bonus"])):
        counts = [sum(uses[kind, card] for kind in kinds) for card in cards]
        yield f"{side} uses: rarest, commonest", f"{min(counts)}, {max(counts)}"
    for name in [metal for metal in printed.tubes if metal not in printed.common] + list(rules.AIDS):
        yield f"Players who gain {name}", f"{mean(sheet[name] > 0 for sheet in sheets):.0%}"
    dice = Counter(turn.move.die for turn in turns)
    yield f"Die chosen: {', '.join(printed.decks)}", ", ".join(f"{dice[die] / len(turns):.0%}" for die in printed.decks)
    won = [winners([sum(score) for score in game.scores]) for game in games]
    yield "Wins by seat", ", ".join(f"{mean((seat in top) / len(top) for top in won):.0%}" for seat in range(seats))
    yield "Greedy beats every random player", f"{mean(own > max(others) for own, others in duels):.0%}"
    yield "Mean random score", f"{mean(mean(others) for _, others in duels):.1f}"


def spoken(key):
    if isinstance(key, rules.Route):
        return f"{key.colour} path to {key.right}"
    return key if isinstance(key, str) else " ".join(key)


def marks(before, after):
    return ", ".join(f"{spoken(key)} {count}" for key, count in after.items() if count != before.get(key, 0))


def story(game):
    """A game move by move, with the new count of everything that was marked."""
    for turn in game.turns[: len(game.sheets)]:
        yield f"Seat {turn.seat + 1} starts with {marks({}, turn.before)}"
    for turn in game.turns:
        move = turn.move
        title = move.card.name if move.use == "experiment" else move.card.artifact
        yield (
            f"Round {turn.round}, seat {turn.seat + 1}: {move.die} die ({turn.dice[move.die]}); {spoken(move.action)}; "
            f"advance {turn.advance}; {move.use} {title}\n    {marks(turn.before, move.sheet)}"
        )
    for seat, (sheet, score) in enumerate(zip(game.sheets, game.scores, strict=True), 1):
        yield f"Seat {seat} scores {sum(score)}: {score}\n    {marks({}, sheet)}"


def main():
    parser = argparse.ArgumentParser(description="Play Trismegistus from its TOML and print figures on its balance.")
    parser.add_argument("--games", type=int, default=200, help="games at each number of players (default: 200)")
    parser.add_argument("--log", type=int, metavar="SEED", help="print one two-player game move by move instead")
    arguments = parser.parse_args()
    printed = rules.read()
    if arguments.log is not None:
        print("\n".join(story(play(printed, [greedy, greedy], arguments.log))))
        return
    columns = [dict(figures(printed, seats, arguments.games)) for seats in (2, 3, 4)]
    print("| | 2 players | 3 players | 4 players |\n|---|---|---|---|")
    for label in columns[0]:
        print(f"| {label} | {' | '.join(column[label] for column in columns)} |")


if __name__ == "__main__":
    main()
