"""The translations of printplay's own phrases that come with it."""

import tomllib
from collections.abc import Mapping
from functools import cache

from generator.files import BUILT_IN
from generator.game.wording import Wording
from generator.translation.codes import FOLDER


@cache
def shipped_phrases(language: str) -> Mapping[str, Wording]:
    """Those of pt serve pt-BR, unless it has its own."""
    paths = (BUILT_IN / FOLDER / f"{code}.toml" for code in (language, language.partition("-")[0]))
    path = next((path for path in paths if path.is_file()), None)
    return tomllib.loads(path.read_text("utf-8"))["phrases"] if path else {}
