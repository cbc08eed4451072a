"""`printplay schema`: JSON Schema for game.toml, or for one deck's card file."""

import json
from typing import Annotated

import typer

from generator.cli import arguments
from generator.problems import GameError, errors

EXAMPLES = """Examples:

printplay schema > game.schema.json

printplay schema my-game --deck spells > spells.schema.json

Then start the TOML file with a line such as: #:schema ./game.schema.json"""


def command(
    game: arguments.GameArgument = None,
    deck: Annotated[str | None, typer.Option(metavar="NAME", help="For this deck's card file, not game.toml.")] = None,
) -> None:
    """Print JSON Schema, so that your editor completes and checks keys."""
    from generator.game import read
    from generator.game.locate import GAME_FILE
    from generator.game.schema import cards_schema, game_schema

    if game is None and deck is None:
        schema = game_schema()
    else:
        loaded = read(game)
        if deck is None:
            schema = cards_schema(loaded, loaded.components[loaded.name]) if loaded.bare else game_schema()
        elif any(fault.file == GAME_FILE and not fault.card for fault in errors(loaded.problems)):
            # Wrong cards are what a schema helps to mend, but wrong `fields` would make a wrong schema.
            raise GameError(loaded.problems)
        else:
            schema = cards_schema(loaded, arguments.named_deck(loaded, deck))
    typer.echo(json.dumps(schema, indent=2))
