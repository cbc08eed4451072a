"""`printplay translate`: writes the file that a translator fills in."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli import arguments
from generator.cli.report import stopping_at_errors
from generator.problems import UsageError, printable

EXAMPLES = """Examples:

printplay translate my-game --lang de

printplay check my-game --lang de

printplay build my-game --lang de"""


def command(
    game: arguments.GameArgument = None,
    code: Annotated[str | None, typer.Argument(metavar="CODE", help="The same as --lang.", show_default=False)] = None,
    lang: Annotated[str | None, typer.Option(metavar="CODE", help="The language, such as de or pt-BR.")] = None,
) -> None:
    """Start a translation in lang/CODE.toml, or bring one up to date with the game."""
    from generator.building.translating import write_translation
    from generator.game import read
    from generator.translation.codes import is_language_code

    if game and not (lang or code) and is_language_code(game) and not Path(game).exists():
        game, code = None, game
    language = lang or code
    if not language or (lang and code):
        raise UsageError("name one language, as in: printplay translate GAME --lang de")
    with stopping_at_errors("The translation was left as it is."):
        found = read(game)
        result = write_translation(found, language)
    *copies, name = result.files
    counts = {"translated": result.done, "to translate": result.missing}
    counts |= {'to check (search for ".was")': result.stale, "set aside": result.unused}
    tally = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    typer.echo(printable(f"Wrote {found.files.root / name}: {tally or 'nothing needs translating'}."))
    for copy in copies:
        typer.echo(printable(f"  {copy} is a copy of the original, to translate in place."))
    typer.echo(printable(f"See what is left with: printplay check {game + ' ' if game else ''}--lang {language}"))
