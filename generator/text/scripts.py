"""Answers what a language's or a text's writing system needs: direction, leading and letter forms."""

import re
import unicodedata
from functools import cache

_THAI_LIKE = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_KANA = "\u3041-\u30fa\u31f0-\u31ff\uff66-\uff9f"
_HANGUL = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7ff"
_HAN = "\u2e80-\u31ff\u3200-\u4dbf\u4e00-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U000323af"
_CLASSES = {
    "right-to-left": "\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff",
    # Arabic and its neighbours join their letters; Devanagari, Bengali and Gurmukhi hang theirs from one bar.
    "joined": "\u0620-\u065f\u066e-\u06d3\u06fa-\u077f\u07ca-\u07ff\u0860-\u0963\u0971-\u0a7f\u1820-\u18af"
    "\ufb50-\ufdff\ufe70-\ufefc",
    "tall": "\u0600-\u109f\u1780-\u17ff\ufb50-\ufdff\ufe70-\ufefc",
    "stacked": "\u0300-\u036f\u0591-\u05c7\u1ea0-\u1ef9",
    "dictionary": _THAI_LIKE,
    "unspaced": _THAI_LIKE + _HAN,
    "spaced": "\u05d0-\u05ea\u0621-\u064a\u0904-\u0939\u0e01-\u0e2e\uac00-\ud7a3",
    "kana": _KANA,
    "hangul": _HANGUL,
    "cjk": _HAN + _HANGUL,
}
_NOT_SIMPLE = re.compile("[^\0-\u02ff\u0370-\u058f\u2010-\u2027\u2060]")
_RTL_LANGUAGES = frozenset(("ar", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi"))
_TALL_LANGUAGES = frozenset(("ar", "bn", "ckb", "fa", "hi", "km", "lo", "mr", "my", "ne", "ps", "th", "ug", "ur"))
_RTL_SCRIPTS = frozenset(("adlm", "arab", "aran", "hebr", "nkoo", "syrc", "thaa"))


def is_simple(text: str) -> bool:
    """Whether the text is only Latin, Greek, Cyrillic and their punctuation, so that nothing here concerns it."""
    return text.isascii() or not _NOT_SIMPLE.search(text)


def has_script(kind: str, text: str) -> bool:
    """Whether the text has a character of one of the kinds in `_CLASSES`."""
    return not text.isascii() and not is_simple(text) and bool(_pattern(kind).search(text))


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    """Compiled on demand: wide ranges take milliseconds."""
    return re.compile(f"[{_CLASSES[kind]}]")


def shaping_script(char: str) -> str:
    """A name for each script that has shaping rules of its own, and "" for all the rest."""
    return unicodedata.name(char, "?").split()[0].partition("-")[0] if "\u0590" <= char < "\u1d00" else ""


def typical_letter(text: str) -> str:
    """A common letter of the text's main script, if that script needs wider spaces than Latin fonts have."""
    found = _pattern("spaced").findall(text) if has_script("spaced", text) else []
    if 2 * len(found) > sum(map(str.isalpha, text)):
        return next(letter for letter in "اאकก가" if shaping_script(letter) == shaping_script(found[0]))
    return ""


def _subtags(language: str) -> list[str]:
    return language.lower().replace("_", "-").split("-")


@cache
def right_to_left(language: str) -> bool:
    """Whether a language, such as "ar" or "pa-Arab", is written from right to left."""
    first, *rest = _subtags(language)
    script = next((tag for tag in rest[:1] if len(tag) == 4), None)
    return script in _RTL_SCRIPTS if script else first in _RTL_LANGUAGES


@cache
def han_region(language: str) -> str:
    """Whose forms of Chinese characters a language takes, as font names abbreviate it; "" for other languages."""
    first, *rest = _subtags(language)
    if first not in ("zh", "yue", "cmn"):
        return {"ja": "JP", "ko": "KR"}.get(first, "")
    if "hans" in rest:
        return "SC"
    return "HK" if first == "yue" or {"hk", "mo"} & {*rest} else "TC" if {"hant", "tw"} & {*rest} else "SC"


def extra_leading(language: str) -> float:
    """In ems: how much more room than Latin a language's lines need, to be read at length."""
    return 0.25 if han_region(language) or _subtags(language)[0] in _TALL_LANGUAGES else 0


def language_of(text: str, declared: str) -> str:
    """The declared language, unless the text is plainly Japanese or Korean in a game that is neither."""
    if han_region(declared):
        return declared
    return "ja" if has_script("kana", text) else "ko" if has_script("hangul", text) else declared
