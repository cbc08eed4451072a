"""Turns the bytes of a text file into text. bytesense says which encoding they are in."""

import codecs
import re

from generator.problems import Place, Problem, Refusal, error, quote, warning

# Offered every code page, a detector misreads short files, so any other one has to be stated.
_DETECTED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# These turn escapes into other text, which is no way to save a file, and some take quadratic time.
_NOT_FOR_FILES = ("unicode-escape", "raw-unicode-escape", "punycode", "idna", "utf-7")
_STATE_IT = 'save it as UTF-8, or give the deck its `encoding`, such as "cp1251"'


def detect_encoding(data: bytes) -> str:
    """The name of the codec that reads `data`. With none found it is UTF-8, whose error then asks for `encoding`."""
    import bytesense  # `--help` reads no files

    found = bytesense.from_bytes(data, cp_isolation=_DETECTED, encoding_hint="cp1252", enable_fallback=False)
    return codecs.lookup(found.encoding or "utf-8").name


def decode(data: bytes, name: str, problems: list[Problem], encoding: str | None = None) -> str:
    """The text of the file `name`, with lines that end in LF. `encoding` is the one that the user stated, if any."""
    detected = detect_encoding(data)
    codec = _stated_codec(encoding) if encoding else detected
    try:
        text = data.decode(codec).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as fault:
        place = Place(name, data.count(b"\n", 0, fault.start) + 1)
        hint = "remove the deck's `encoding`, or correct it" if encoding else _STATE_IT
        raise Refusal(error("bad-encoding", f"this is not {encoding or 'UTF-8'} text", place, hint=hint)) from None
    if not encoding and codec == "cp1252" and (word := re.search(r"\w{0,20}[^\0-\x7f]\S{0,20}", text)):
        message = f"not UTF-8, so read as Western (cp1252), which gives {quote(word[0])}"
        place = Place(name, text.count("\n", 0, word.start()) + 1)
        problems.append(warning("guessed-encoding", message, place, hint=_STATE_IT))
    elif detected in ("utf-8", "utf-8-sig", "utf-16", "utf-32") and data and codec[:5] != detected[:5]:
        message = f"this file is {detected.removesuffix('-sig').upper()}, but is read as {encoding}"
        problems.append(warning("guessed-encoding", message, Place(name, 1), hint="remove the deck's `encoding`"))
    return text


def _stated_codec(encoding: str) -> str:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as zlib
        if (name := codecs.lookup(encoding).name) not in _NOT_FOR_FILES:
            return name
    except (LookupError, ValueError):
        pass
    hint = 'use a name such as "utf-8", "cp1252" or "cp1251"'
    raise Refusal(error("bad-encoding", f"{quote(encoding)} is not a text encoding", hint=hint))
