"""Remakes the manual's pictures from real builds: `make pictures`, or name some of `MAKERS` to remake only those."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

MAKERS = (
    *("games", "tutorial", "editor", "preview", "printing", "craft"),
    *("gallery", "sheets", "scripts", "stacks", "card_text"),
)
"""Modules of this folder, each with a `pictures(folder)` that may work in that empty folder."""

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[2]))  # for the tests' ways of building and reading back
    for maker in sys.argv[1:] or MAKERS:
        with tempfile.TemporaryDirectory() as folder:
            import_module(maker).pictures(Path(folder))
