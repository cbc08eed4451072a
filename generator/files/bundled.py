"""Where the games and templates that come with the program are: in an installed wheel, or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _ASSETS / "cards"
BUILT_IN = _ASSETS / "templates"
