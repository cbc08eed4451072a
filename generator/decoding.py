"""The bytes of a text file in, its text out, or a refusal that names the likely encoding."""

import codecs
import re

from generator.problems import Place, Problem, Refusal, error, quote, warning

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# These turn escapes into other text, which is no way to save a file, and some take quadratic time.
_NOT_FOR_FILES = ("unicode-escape", "raw-unicode-escape", "punycode", "idna", "utf-7")
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,12}[\x80-\xff][A-Za-z\x80-\xff]{0,24}")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp932", "gbk", "cp949")
_OTHER_LATIN = ("cp1250", "cp1254", "mac-roman", "cp850")
_SAMPLE = 20_000


def decode(data: bytes, name: str, problems: list[Problem], encoding: str | None = None) -> str:
    """By `encoding`, else the byte-order mark, else UTF-8, else cp1252 with a warning. Lines end in LF."""
    marked = next((codec for mark, codec in _MARKS if data.startswith(mark)), None)
    declared = _codec(encoding) if encoding else marked or _unmarked_utf16(data)
    try:
        text = data.decode(declared or "utf-8")
    except UnicodeDecodeError as fault:
        place = Place(name, data.count(b"\n", 0, fault.start) + 1)
        if declared:
            hint = "remove the deck's `encoding`, or correct it" if encoding else "save it again as UTF-8"
            raise Refusal(error("bad-encoding", f"this is not {encoding or declared} text", place, hint=hint)) from None
        text = _legacy(data, place, problems)
    except (LookupError, ValueError):
        raise _unknown(declared) from None
    if marked and encoding and not _codec(encoding).startswith(marked):
        message = f"this file is marked as {marked.upper()}, but is read as {encoding}"
        problems.append(warning("guessed-encoding", message, Place(name, 1), hint="remove the deck's `encoding`"))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _codec(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise _unknown(encoding) from None
    if name in _NOT_FOR_FILES:
        raise _unknown(encoding)
    return name


def _unknown(encoding: str | None) -> Refusal:
    hint = 'use a name such as "utf-8", "cp1252" or "cp1251"'
    return Refusal(error("bad-encoding", f"{quote(encoding)} is not a text encoding", hint=hint))


def _unmarked_utf16(data: bytes) -> str | None:
    """No other text has NULs. In UTF-16 they are the high halves of separators, digits and Latin letters."""
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if len(data) % 2 or max(even, odd) <= max(4 * min(even, odd), 1, min(len(data), _SAMPLE) // 100):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _legacy(data: bytes, place: Place, problems: list[Problem]) -> str:
    """A code page cannot be told from a short file, so the user is shown a word in each of the likely ones."""
    words = [word for word in _FOREIGN_WORD.findall(data[:1_000_000])[:500] if len(word) > 1]
    letters = b"".join(words)
    # Western words have an accent or two; other scripts have no ASCII letters at all.
    foreign = len(letters) > 2 and sum(byte > 127 for byte in letters) > 0.7 * len(letters)
    word = max(words, key=lambda word: sum(byte > 127 for byte in word), default=b"")
    hint = _encoding_hint(word, _OTHER_SCRIPTS if foreign else _OTHER_LATIN)
    if sum(char > "\x7f" for char in data.decode("utf-8", "ignore")) * 2 > sum(byte > 127 for byte in data) * 0.7:
        hint = "the rest looks like UTF-8: type this line's accents and quotes again, and save it as UTF-8"
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        raise Refusal(error("bad-encoding", "this is not UTF-8 text", place, hint=hint)) from None
    message = "not UTF-8, so read as Western (cp1252)"
    if foreign:
        message += f", but {quote(word.decode('cp1252'))} looks like another script"
    problems.append(warning("guessed-encoding", message, place, hint=hint))
    return text


def _encoding_hint(word: bytes, candidates: tuple[str, ...]) -> str:
    western = word.decode("cp1252", "replace")
    readings: dict[str, str] = {}
    for codec in candidates:
        text = word.decode(codec, "replace")
        if text != western and text.isalpha() and (text[1:] == text[1:].lower() or text.isupper()):
            readings.setdefault(text, codec)
    hint = "save it as UTF-8, or give the deck its `encoding`"
    if not readings:
        return f'{hint}, such as "cp1252" or "cp1251"'
    choices = [f'"{codec}" for {quote(text)}' for text, codec in readings.items()][:4]
    if western.isalpha():
        choices.append(f'"cp1252" for {quote(western)}')
    return f"{hint}: {', '.join(choices)}"
