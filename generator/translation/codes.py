"""Language codes, and which translation files a game has."""

import re
from collections.abc import Collection

from generator.files import Source
from generator.game.model import Game
from generator.problems import UsageError, quote

FOLDER = "lang"
_CODE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{1,8}){0,4}")


def canonical_code(code: str) -> str:
    """`pt_br` is pt-BR, and `ZH-HANT` zh-Hant."""
    language, *rest = code.lower().replace("_", "-").split("-")
    return "-".join([language, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)])


def is_language_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def checked_code(code: str) -> str:
    """Since it goes into the names of files, nothing but a language code will do."""
    if not is_language_code(code):
        raise UsageError(f"{quote(code)} is not a language code; use one such as de, ru or pt-BR")
    return canonical_code(code)


def _prefix(game: Game) -> str:
    """Card files that share a folder, with each other or with a game, must not share a translation."""
    return f"{game.name}." if game.bare else ""


def translation_file_name(game: Game, language: str) -> str:
    return f"{FOLDER}/{_prefix(game)}{language}.toml"


def translation_files(game: Game) -> dict[str, Source]:
    """The game's own, by language, without those of its bases. Only the folder is listed; no file is read."""
    prefix, found = _prefix(game), game.files.listing(game.files.root / FOLDER, ".toml")
    codes = {
        source.path.stem[len(prefix) :]: source
        for source in found
        if source.path.stem.startswith(prefix) and game.files.is_own(source.name)
    }
    return {canonical_code(code): source for code, source in codes.items() if is_language_code(code)}


def translated_languages(game: Game) -> list[str]:
    """Those for which the game, or any game that it extends, has a file."""
    return [*(translated_languages(game.base) if game.base else ()), *translation_files(game)]


def languages(game: Game) -> list[str]:
    """The game's own language, then those of its translations."""
    game = game.translation.original or game
    return list(dict.fromkeys([canonical_code(game.language), *translated_languages(game)]))


def choose_language(game: Game, code: str | None, translations: Collection[str]) -> str:
    own = canonical_code(game.language)
    language = own if code is None else checked_code(code)
    if language in translations:
        return language
    if language in (own, own.partition("-")[0]):
        return own
    raise UsageError(
        f"--lang: {quote(game.title)} has no translation {quote(language)}; it is in {', '.join(languages(game))}. "
        f"To start one, run: printplay translate GAME --lang {language}"
    )
