"""Reads the settings in a Markdown file's front matter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from generator.files import Source
from generator.problems import Place, Problem, error, nearest, quote, warning

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\n(?=(?:[ \t]*(?:#(?!#).*)?\n)*+[\w-]+[ \t]*:)((?:.*\n)*?)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_ENTRY = re.compile(r"(\w[\w -]{0,60}?)\s*[:=](.*)")
_COMMENTED = re.compile(r"""(".*?"|'.*?'|\[.*\])\s+#.*""")
KEYS = ("title", "subtitle", "cover", "cover-cards", "columns", "text-size", "hyphens")


@dataclass(frozen=True, slots=True)
class DocumentSettings:
    """None leaves the choice to the program. `places` says where each key was written."""

    title: str | None
    subtitle: str | None
    cover: str | None
    cover_cards: tuple[str, ...] | None
    columns: int
    text_size: float | None
    hyphens: bool
    places: Mapping[str, Place]


def read_settings(texts: Mapping[Source, str], problems: list[Problem]) -> tuple[DocumentSettings, dict[Source, str]]:
    """A later file's settings win. Front matter is replaced by blank lines, so that the rest keeps its line numbers."""
    values: dict[str, str] = {}
    places: dict[str, Place] = {}
    bodies = dict(texts)
    for source, text in texts.items():
        if not (match := _FRONT_MATTER.match(text)):
            continue
        bodies[source] = "\n" * match[0].count("\n") + text[match.end() :]
        start = Place(source.name, text.count("\n", 0, match.start(match.lastindex or 1)) + 1)
        for name, value, place in _entries(match[match.lastindex or 1], start, problems):
            if (key := re.sub("[_ ]", "-", name.lower())) not in KEYS:
                hint = f'did you mean "{near}"?' if (near := _misspelt(key)) else f"the settings are {', '.join(KEYS)}"
                message = f"a document has no setting {quote(name)}, so it is not printed"
                problems.append(warning("unknown-key", message, place, hint=hint))
                continue
            if key in places and places[key].file == source.name:
                message = f"{key} is set again on line {place.line}, so this line has no effect"
                problems.append(warning("unknown-key", message, places[key], hint="take one of them out"))
            values[key], places[key] = value, place

    def choice(key: str, pattern: str, hint: str) -> str:
        if key not in values:
            return ""
        if found := re.fullmatch(rf"{pattern}(?:\s+#.*)?", _unquoted(values[key]), re.IGNORECASE):
            return found[1] or ""
        problems.append(error("bad-value", f"{key} cannot be {quote(values[key])}", places[key], hint=hint))
        return ""

    columns = choice("columns", "([12])", "use 1 or 2")
    size = choice("text-size", r"((?:[7-9]|1\d|2[0-3])(?:\.\d+)?|24) ?(?:pt)?", "use a size from 7pt to 24pt")
    hyphens = choice("hyphens", "(?:(auto|true|yes|on)|none|manual|false|no|off)", "use auto or none")
    cards = None
    if "cover-cards" in values:
        names = (name.strip().strip("'\"") for name in values["cover-cards"].strip("[]").split(","))
        cards = tuple(name for name in names if name not in ("", "none"))
    title, subtitle, cover = (_unquoted(values[k]) if k in values else None for k in ("title", "subtitle", "cover"))
    points = float(size) if size else None
    return DocumentSettings(title, subtitle, cover, cards, int(columns or 2), points, bool(hyphens), places), bodies


def _entries(text: str, start: Place, problems: list[Problem]) -> Iterator[tuple[str, str, Place]]:
    """As in YAML, indented lines continue a value, and lines that start with a dash are a list."""
    entries: list[tuple[str, list[str], Place]] = []
    for number, line in enumerate(text.split("\n"), start.line or 1):
        place, words = Place(start.file, number), line.strip()
        if not words or words.startswith("#"):
            continue
        if entries and (line[0] in " \t" or words.startswith("- ")):
            parts = entries[-1][1]
            parts.append(("," if any(parts) else "") + words[2:] if words.startswith("- ") else words)
        elif entry := _ENTRY.fullmatch(words):
            entries.append((entry[1], [re.sub(r"^[>|][-+]?$", "", entry[2].strip())], place))
        else:
            message = f"{quote(line)} is not a setting, and is not printed"
            problems.append(warning("unknown-key", message, place, hint='write it like "columns: 1"'))
    for name, parts, place in entries:
        value = " ".join(parts).replace(" ,", ", ").strip()
        yield name, commented[1] if (commented := _COMMENTED.fullmatch(value)) else value, place


def _misspelt(key: str) -> str | None:
    return {"fontsize": "text-size", "font-size": "text-size", "hyphenate": "hyphens"}.get(key) or nearest(key, KEYS)


def _unquoted(value: str) -> str:
    quote_mark = value[:1]
    if len(value) < 2 or quote_mark not in "'\"" or value[-1] != quote_mark:
        return value
    return value[1:-1].replace("''", "'") if quote_mark == "'" else value[1:-1].replace('\\"', '"')
