"""Applies a translation to a game, and writes the file that a translator fills in.

`texts` walks what can be translated, `reader` reads a translator's entries, `memory` pairs the two, and then either
`applying` applies and reports, or `refresh` and `writer` make the file anew. Those are imported only when needed.
"""

from generator.game.model import Game
from generator.translation.codes import checked_code, choose_language, languages, translated_languages

__all__ = ["in_language", "languages"]


def in_language(game: Game, code: str | None = None) -> Game:
    """What the translation lacks or gets wrong is in the game's `problems`. None keeps the game's present language.

    Raises `UsageError` if the game has no such language, and `GameError` if the file cannot be read.
    """
    if game.translation.original and (code is None or checked_code(code) == game.language):
        return game
    game = game.translation.original or game
    translated = translated_languages(game)
    language = choose_language(game, code, translated)
    if language not in translated and language.partition("-")[0] == "en":
        return game
    from generator.translation.applying import translate_game

    return translate_game(game, language)
