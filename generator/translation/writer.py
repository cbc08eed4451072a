"""Writes the text of a translation file."""

import re
from collections.abc import Iterator, Mapping, Sequence

from generator.game.toml.spelling import spell_key, spell_value
from generator.game.wording import plural_forms
from generator.translation.reader import BY_ORIGINAL, FORMAT, OUR_COMMENT, Translation, TranslationEntry
from generator.translation.texts import Key

_COUNTED = re.compile(r"\{count}\s\w")
_GUIDE = """Write each translation between the quotes after "to", and leave "from" as it is.
Keep {{words in braces}} unchanged, and **stars** around the same words. Words that repeat are listed once.
A "was" line means that the original has changed: bring "to" up to date, then delete that line.
See what is left to do:   printplay check --lang {language}
After the game changes:   printplay translate --lang {language}   (your own # comments are kept)"""
_ABOUT = {
    "translator": "A line for the printed credits, such as who translated the game.",
    "documents": 'Translate the file that "to" names. Inside {{ }} and {% %}, change only captions and labels.',
    "keywords": "Use each keyword's translated name, letter for letter, in the cards that have it.",
    "labels": "Words in the templates, and the headings of fields. Write the translation after the = sign.",
    "phrases": "What printplay itself prints: footers, the print guide, the rulebook's cover.",
    "unused": "The game no longer has these. They are used again if their originals return, and may be deleted.",
}


def translation_toml(translation: Translation, comments: Mapping[Key, Sequence[str]], language: str) -> str:
    left = dict(comments)
    credit = translation.translator
    lines = [
        *left.pop(("format",), ()),
        f"format = {FORMAT}",
        "",
        *_comment_lines(_GUIDE.format(language=language)),
        "",
    ]
    lines += [*_comment_lines(_ABOUT["translator"]), *left.pop(("translator",), ())]
    lines.append(f"translator = {spell_value(credit if credit[1:] else ''.join(credit))}")
    tables: dict[Key, list[TranslationEntry]] = {}
    for key, entry in translation.entries.items():
        tables.setdefault(_table(key), []).append(entry)
    about = dict(_ABOUT)
    for table, entries in tables.items():
        lines += ["", *_comment_lines(about.pop(table[0], "")), *left.pop(table, ()), f"[{spell_key(*table)}]"]
        for entry in entries:
            lines += [*left.pop(entry.key, ()), *_entry(entry, entry.key[len(table) :], language)]
    for index, entry in enumerate(translation.unused):
        lines += ["", *_comment_lines("" if index else _ABOUT["unused"]), *left.pop(entry.key, ()), "[[unused]]"]
        lines += [f"key  = {spell_value(entry.key)}", *_parts(entry, "")]
    loose = [comment for key in sorted(left, key=bool) for comment in left[key]]
    return "\n".join([*lines, *([""] if loose else []), *loose]) + "\n"


def _comment_lines(text: str) -> list[str]:
    return [f"{OUR_COMMENT} {line}" for line in text.splitlines()]


def _table(key: Key) -> Key:
    if key[0] in ("game", "theme", "documents", *BY_ORIGINAL):
        return key[:1]
    return key[:4] if key[2] in ("cards", "blocks") else key[:2]


def _entry(entry: TranslationEntry, name: Key, language: str) -> Iterator[str]:
    if entry.key[0] not in BY_ORIGINAL:
        yield from _parts(entry, f"{spell_key(*name)}.")
        return
    counted = not entry.to and _COUNTED.search(name[0]) and plural_forms(language)[1:]
    wording = dict.fromkeys(plural_forms(language), "") if counted else entry.to
    yield f"{spell_value(name[0], one_line=True)} = {spell_value(wording)}"


def _parts(entry: TranslationEntry, prefix: str) -> Iterator[str]:
    for part, value in (("was", entry.was), ("from", entry.source), ("to", entry.to)):
        if value is not None:
            yield f"{prefix}{part:<4} = {spell_value(value)}"
