"""Where the games and templates that come with the program are: in an installed wheel, or in a checkout."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _ASSETS / "cards"
BUILT_IN = _ASSETS / "templates"


def template_descriptions() -> dict[str, str]:
    """What each built-in template is for, as its opening comment says. Those with none are parts of others."""
    openings = {path.name: re.match(r"\{#-? (.*)", path.read_text("utf-8")) for path in sorted(BUILT_IN.glob("*.svg"))}
    return {name: opening[1].partition("#}")[0].rstrip(" -") for name, opening in openings.items() if opening}
