"""Reads the `[keywords]` table."""

from generator.game.definition.tables import GameTable
from generator.game.model import FieldType, Keyword, Origin
from generator.game.toml.places import TomlOrigin
from generator.game.values import ValueConverter, with_subject
from generator.game.wording import BLANK
from generator.problems import Problem, Refusal, error, quote, warning


def read_keywords(
    table: GameTable, top: TomlOrigin, types: ValueConverter, problems: list[Problem]
) -> tuple[Keyword, ...]:
    keywords = []
    for phrase, given in table.keywords.items():
        origin = top.within("keywords", phrase)
        blanks, words = BLANK.findall(phrase), BLANK.sub("", phrase)
        if not words.strip() or "{" in words or "}" in words or len(set(blanks)) < len(blanks):
            hint = 'write words, and a different name in braces for each value, such as "Armour {n}"'
            problems.append(error("bad-value", f"{quote(phrase)} cannot be a keyword", origin.place(), hint=hint))
            continue
        problems += _misnamed_blanks(phrase, given.reminder, origin)
        icon = _converted(given.icon, "icon", phrase, origin, types, problems)
        colour = _converted(given.colour, "colour", phrase, origin, types, problems)
        keywords.append(Keyword(phrase.strip(), given.reminder.strip(), icon, colour, origin))
    return tuple(keywords)


def _misnamed_blanks(phrase: str, reminder: str, origin: Origin) -> list[Problem]:
    """One letter in braces would print as a disc. A longer name that is no icon is an error when it is drawn."""
    blanks, quoted = BLANK.findall(phrase), BLANK.findall(reminder)
    unused = [name for name in blanks if name not in quoted]
    lower = {name.lower() for name in unused}
    strays = [
        name for name in quoted if name not in blanks and len(name) == 1 and (name.islower() or name.lower() in lower)
    ]
    if not unused or not strays:
        return []
    message = f"{{{strays[0]}}} in the reminder of {quote(phrase)} prints as a disc, and not as the keyword's value"
    return [warning("field-or-icon", message, origin.place(), hint=f"for the value, write {{{unused[0]}}}")]


def _converted(
    value: str | None, kind: FieldType, phrase: str, origin: Origin, types: ValueConverter, problems: list[Problem]
) -> str | None:
    try:
        return str(types.convert(value, kind)) if value else None
    except Refusal as refusal:
        problems.append(with_subject(f'"{kind}" of the keyword {quote(phrase)}', refusal.problem, origin.place(kind)))
        return None
