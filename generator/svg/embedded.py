"""Replaces the pictures embedded in a template with short references, and restores them when they are drawn.

A picture can be a thousand times the size of the rest, and would otherwise be expanded and parsed for every card.
"""

import re
from urllib.parse import quote, unquote

from generator.files import Files, Source

_PICTURE = re.compile(r"""href\s*=\s*(["'])(data:image/[\w.+-]+;base64,[^"'<{]{2000,}+)\1""")
_LIFTED = "data:lifted,"
_REFERENCE = re.compile(rf"{_LIFTED}([0-9]{{1,9}}),(.+)")
_CHARACTER = re.compile(r"&#(x[0-9a-fA-F]{1,2}|[0-9]{1,3});")


def shorten_embedded_pictures(text: str, source: Source) -> str:
    """The template with a reference for each picture, and every line where it was."""
    if "base64," not in text or source.is_built_in:
        return text
    count = 0

    def reference(match: re.Match[str]) -> str:
        nonlocal count
        count += 1
        return f'href="{_LIFTED}{count},{quote(source.name)}"' + "\n" * match[0].count("\n")

    return _PICTURE.sub(reference, text)


class EmbeddedPictures:
    """Reads each template's pictures once."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._pictures: dict[Source, dict[int, str]] = {}

    def restored(self, uri: str) -> str:
        """The `data:` URI that a reference stands for. Any other comes back as it is."""
        if not (match := _REFERENCE.fullmatch(uri)):
            return uri
        source = self._files.find(unquote(match[2]), what="template")
        if source not in self._pictures:
            found = _PICTURE.finditer(self._files.read_text(source, []))
            self._pictures[source] = dict(enumerate((picture[2] for picture in found), 1))
        # Inkscape writes the line breaks in base64 as &#10;.
        return _CHARACTER.sub(_character, self._pictures[source].get(int(match[1]), uri))


def _character(match: re.Match[str]) -> str:
    return chr(int(match[1][1:], 16) if match[1][0] == "x" else int(match[1]))
