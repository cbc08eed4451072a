"""Warns of translations that are missing, stale, altered or left over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from generator.game.keywords import find_keywords
from generator.game.model import Game
from generator.game.wording import BLANK, Translated, original, plural_forms
from generator.problems import Place, Problem, quote, shortened, suggest, warning
from generator.text import RichIcon, parse_rich
from generator.translation.memory import TranslationMatch, memory_key, same_words
from generator.translation.reader import BY_ORIGINAL, Translation, TranslationEntry
from generator.translation.shipped import shipped_phrases
from generator.translation.texts import Key, SourceText

_MOST_HINTS = 200
"""Finding the nearest name means trying them all."""


def untranslated(
    texts: Sequence[SourceText], matches: Mapping[Key, TranslationMatch], language: str
) -> list[SourceText]:
    """Words that repeat are counted once."""
    shipped = shipped_phrases(language)
    lacking = (text for text in texts if text.kind == "words" and text.key not in matches)
    first: dict[tuple[str, str], SourceText] = {}
    for text in lacking:
        if text.key[0] != "phrases" or text.original not in shipped:
            first.setdefault(memory_key(text.key, text.original), text)
    return list(first.values())


def translation_warnings(
    texts: Sequence[SourceText],
    matches: Mapping[Key, TranslationMatch],
    translation: Translation,
    language: str,
    start: Place,
) -> Iterator[Problem]:
    """`start` is where to report what is missing in an extension that has no translation file of its own."""
    refresh = f"run `printplay translate --lang {language}`"
    lacking = untranslated(texts, matches, language)
    phrases = [text for text in lacking if text.key[0] == "phrases"]
    for text in [*(text for text in lacking if text.key[0] != "phrases"), *phrases[:1]]:
        entry = translation.entries.get(text.key)
        message = f"{_describe_text(text)} is not translated, so the original is printed"
        hint = "fill it in; to keep the original, copy it" if entry else f"{refresh} to add an entry for it"
        if text.key[0] == "phrases" and phrases[1:]:
            message = f"{len(phrases)} of the program's own phrases are not translated, so they print in English"
        elif text.key[0] == "documents" and entry and entry.to:
            hint = f"translate {entry.to}, which is still a copy of it"
        yield warning("missing-translation", message, _place(text, translation) or start, hint=hint, card=text.card)
    seen: set[int] = set()
    for text in texts:
        if not (match := matches.get(text.key)) or id(match.entry) in seen:
            continue
        seen.add(id(entry := match.entry))
        if match.stale:
            before = "" if text.key[0] == "documents" else f", when it was {quote(entry.was or entry.source)}"
            hint = 'bring the translation up to date, then delete its "was" line'
            hint = hint if same_words(entry.source, text.original) else f"{refresh}, {hint}"
            message = f"{_describe_text(text)} has changed since it was translated{before}"
            yield warning("stale-translation", message, entry.place(), hint=hint, card=text.card)
        elif text.key[0] != "documents":
            for message, hint in _alterations(text, entry, language):
                message = f"the translation of {_describe_text(text)} {message}"
                yield warning("altered-translation", message, entry.place(), hint=hint, card=text.card)


def lost_keywords(game: Game, translated: Game) -> Iterator[Problem]:
    """A translation that words a keyword in another way would print without its bold and its reminder."""
    renamed = {original(keyword.phrase): keyword for keyword in translated.keywords}
    for component in translated.components.values() if renamed else ():
        for card in component.cards:
            for field, text in card.fields.items():
                if isinstance(text, Translated) and card.count:
                    kept = {original(use.keyword.phrase) for use in find_keywords(text, translated.keywords)}
                    used = dict.fromkeys(use.keyword.phrase for use in find_keywords(text.original, game.keywords))
                    for phrase in (phrase for phrase in used if phrase not in kept):
                        subject = f"{quote(field)} of card {quote(card.id)}"
                        message = f"the translation of {subject} lacks the keyword {quote(phrase)}"
                        hint = f"write it as in [keywords], where it is {quote(renamed[phrase].phrase)}"
                        yield warning("altered-translation", message, card.origin.place(field), hint=hint, card=card.id)


def _alterations(text: SourceText, entry: TranslationEntry, language: str) -> Iterator[tuple[str, str]]:
    forms = {"": entry.to} if isinstance(entry.to, str) else entry.to
    if "" not in forms and (lacking := [form for form in plural_forms(language) if form not in forms]):
        yield f"has no form for {', '.join(lacking)}", f"this language needs {', '.join(plural_forms(language))}"
    blanks = text.key[0] in (*BY_ORIGINAL, "keywords")
    for form, words in forms.items():
        before, after = _names_in_braces(text.original, blanks), _names_in_braces(words, blanks)
        if form in ("zero", "one", "two"):  # these may spell the number out
            del before["count"], after["count"]
        changes = {"lacks": before - after, "adds": after - before}
        said = [
            f"{verb} {' '.join(f'{{{name}}}' for name in names.elements())}" for verb, names in changes.items() if names
        ]
        if said:
            yield " and ".join(said), "keep what stands in braces as it is in the original"
            return


def _names_in_braces(text: str, blanks: bool) -> Counter[str]:
    """A blank may be used any number of times, but two icons do not mean the same as one."""
    if blanks:
        return Counter(dict.fromkeys(BLANK.findall(text), 1))
    return Counter(part.name for part in parse_rich(text) if isinstance(part, RichIcon)) if "{" in text else Counter()


def unknown_entries(texts: Sequence[SourceText], translation: Translation) -> Iterator[Problem]:
    """Entries for what the game does not have."""
    keys = {text.key for text in texts}
    children: dict[Key, dict[str, None]] = {}
    for text in texts:
        for depth, name in enumerate(text.key):
            children.setdefault(text.key[:depth], {})[name] = None
    told: set[Key] = set()
    for key, entry in translation.entries.items():
        depth = next((n for n in range(len(key)) if key[n] not in children.get(key[:n], ())), len(key) - 1)
        if key in keys or not entry.to or key[: depth + 1] in told:
            continue
        told.add(key[: depth + 1])
        within = f"[{shortened('.'.join(key[:depth]), 100)}]" if depth else "the game"
        names = children.get(key[:depth], {}) if len(told) < _MOST_HINTS else {}
        hint = suggest(key[depth], names) or ""
        if key in children:
            hint = f"it has several parts; translate each, as {key[-1]}.{next(iter(children[key]))}"
        elif not hint.startswith("did"):
            hint = f"{hint}; `printplay translate` sets such entries aside".removeprefix("; ")
        message = f"{within} has no text {quote(key[depth])} to translate"
        place = entry.origin and entry.origin.text.place(entry.origin.path[: depth + 1])
        yield warning("unknown-translation", message, place, hint=hint)


def _describe_text(text: SourceText) -> str:
    if text.key[0] in BY_ORIGINAL:
        return f"the {text.key[0][:-1]} {quote(text.original)}"
    if text.key[0] == "documents":
        return quote(text.original[:-10])
    if text.card:
        return f"{quote('.'.join(text.key[4:]))} of card {quote(text.card)}"
    return quote(".".join(text.key), 100)


def _place(text: SourceText, translation: Translation) -> Place | None:
    entry = translation.entries.get(text.key)
    return entry.place() if entry else translation.origin and translation.origin.place(*text.key)
