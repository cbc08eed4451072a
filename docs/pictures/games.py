"""Makes the pictures of the bundled games: their pages, their rulebooks and their cards in low ink."""

from PIL import Image
from table import lay_out, page

import generator
from tests.support import Printed

SHOWN = {
    "alchemist-academy": ("cards.pdf", 2),
    "trismegistus": ("workshop.pdf", 1),
    "potions-workshop": ("cards.pdf", 13),
    "risky-mixes": ("cards.pdf", 23),
}


def first_card(folder, game, **options):
    deck = next(iter(generator.load(game).components.values()))
    printed = Printed(game, folder, cards=(f"{deck.name}/{deck.cards[0].id}",), **options)
    card = printed.cut_out(printed.pieces[0], 8)
    card.thumbnail((230, 322), Image.Resampling.LANCZOS)
    return card


def pictures(folder):
    builds = {game: Printed(game, folder / game) for game in SHOWN}
    lay_out("hero", [page(builds[game], *shown, 560) for game, shown in SHOWN.items()])
    lay_out("rulebooks", [page(printed, "rules.pdf", 1, 560) for printed in builds.values()])
    lay_out("rulebooks-inside", [page(builds["trismegistus"], "rules.pdf", number, 600) for number in (2, 3, 4)])
    inks = {}, {"low_ink": True}, {"low_ink": True, "grey": True}
    lay_out("ink", *([first_card(folder / "ink" / game, game, **ink) for game in SHOWN] for ink in inks))
