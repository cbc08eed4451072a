"""Reads the settings in a Markdown file's front matter."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from generator.problems import Place, Problem, error, quote, suggest, warning

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w-]+[ \t]*:)((?:.*\n)*?)---[ \t]*$", re.MULTILINE)
_ENTRY = re.compile(r"([\w-]+)\s*:(.*)")
KEYS = ("title", "subtitle", "cover", "cover-cards", "columns", "text-size")


@dataclass(frozen=True, slots=True)
class DocumentSettings:
    """None leaves the choice to the program. `places` says where each key was written."""

    title: str | None
    subtitle: str | None
    cover: str | None
    cover_cards: tuple[str, ...] | None
    columns: int
    text_size: float | None
    places: Mapping[str, Place]


def read_settings(text: str, file: str, problems: list[Problem]) -> tuple[DocumentSettings, str]:
    """The front matter is replaced by blank lines, so that the rest keeps its line numbers."""
    values: dict[str, str] = {}
    places: dict[str, Place] = {}
    if match := _FRONT_MATTER.match(text):
        for number, line in enumerate(match[1].split("\n"), text.count("\n", 0, match.start(1)) + 1):
            place = Place(file, number)
            if not (entry := _ENTRY.fullmatch(line.rstrip())):
                if line.strip() and not line.lstrip().startswith("#"):
                    message = f"{quote(line)} is not a setting, and is not printed"
                    problems.append(warning("unknown-key", message, place, hint='write it like "columns: 1"'))
            elif (key := entry[1].lower().replace("_", "-")) in KEYS:
                values[key], places[key] = _unquoted(entry[2].strip()), place
            else:
                message = f"a document has no setting {quote(entry[1])}"
                problems.append(error("unknown-key", message, place, hint=suggest(key, KEYS)))
        text = "\n" * match[0].count("\n") + text[match.end() :]

    def number_at(key: str, pattern: str, expected: str) -> float | None:
        if key not in values:
            return None
        if found := re.fullmatch(pattern, values[key]):
            return float(found[1])
        problems.append(error("bad-value", f"{key} cannot be {quote(values[key])}", places[key], hint=expected))
        return None

    columns = number_at("columns", "([12])", "use 1 or 2")
    size = number_at("text-size", r"((?:[7-9]|1\d|2[0-3])(?:\.\d+)?|24) ?(?:pt)?", "use a size from 7pt to 24pt")
    cards = None
    if "cover-cards" in values:
        names = values["cover-cards"].strip("[]").split(",")
        cards = tuple(_unquoted(name.strip()) for name in names if name.strip() not in ("", "none"))
    title, subtitle, cover = values.get("title"), values.get("subtitle"), values.get("cover")
    return DocumentSettings(title, subtitle, cover, cards, int(columns or 2), size, places), text


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"" else value
