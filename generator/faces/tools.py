"""What drawing loads from a game's files and keeps: its fonts, icons, art and compiled templates."""

from collections.abc import Callable, Mapping
from typing import Any

from generator.game.model import Game
from generator.icons import Icons
from generator.svg import Resolver
from generator.templating.dialect.svg import SVG, value_tests
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.loader import Compiled
from generator.templating.views import THEME_DEFAULTS
from generator.text import Typesetter

_COMPILED: Compiled = {}
"""Compiling is nearly half of a small build, so the editor and programs that build again and again keep the code."""
_MOST_COMPILED = 200


class DrawingTools:
    """They hold nothing of any card, so they serve for as long as those files and the game's settings stay the same."""

    def __init__(self, game: Game, typesetter: Typesetter | None = None) -> None:
        self.icons = Icons(game.files)
        self.typesetter = typesetter or Typesetter(game.files, game.language, game.fonts)
        font = str(game.theme.get("font", THEME_DEFAULTS["font"]))
        self.resolver = Resolver(game.files, self.typesetter, self.icons, (font,), game.language)
        self.sandbox = _sandbox(game, value_tests(self.icons, game.files))

    def forget_templates(self, game: Game) -> None:
        """They are read again, from this later reading of the game."""
        self.resolver.forget_faces()
        self.sandbox = _sandbox(game, value_tests(self.icons, game.files))


def _sandbox(game: Game, tests: Mapping[str, Callable[[Any], bool]]) -> Sandbox:
    if game.translation.places:
        from generator.templating.bilingual.sandboxes import BilingualSvg, by_original

        sandbox: Sandbox = BilingualSvg(game, SVG)
        tests = {name: by_original(test) for name, test in tests.items()}
    else:
        if len(_COMPILED) > _MOST_COMPILED:
            _COMPILED.clear()
        sandbox = Sandbox(game.files, SVG, _COMPILED)
    sandbox.tests.update(tests)
    return sandbox
