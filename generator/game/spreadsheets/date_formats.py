"""Formats an xlsx date or time, which is stored as a number of days."""

import re
from datetime import datetime, timedelta

from generator.game.spreadsheets.format_codes import Tokens, UnknownFormat, literal_text

_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_OTHER_LANGUAGE = re.compile(r"\[\$-(?!(?:\w*09|en-\w+)\]).*")
_SYSTEM_DATE = ("[$-f800]", "[$-x-sysdate]")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def is_date_format(tokens: Tokens) -> bool:
    """`0 gold` has a d in it, but is no date."""
    parts = [at for at, token in enumerate(tokens) if _DATE_PART.fullmatch(token)]
    return bool(parts) and not set(tokens[: parts[0]]) & set("0#?")


def iso_date(days: float, *, from_1904: bool) -> str:
    return str(_moment(round(days * 86_400), from_1904)).removesuffix(" 00:00:00")


def format_date(days: float, tokens: Tokens, *, from_1904: bool) -> str:
    lowered = [token.lower() for token in tokens]
    if set(lowered) & set(_SYSTEM_DATE):
        return iso_date(days, from_1904=from_1904)
    has_names = any(token.startswith(("mmm", "ddd")) for token in lowered)
    if set(lowered) & set("abeg") or (has_names and any(map(_OTHER_LANGUAGE.fullmatch, lowered))):
        raise UnknownFormat  # eras, and the names of months and days in other languages
    decimals = [at for at, token in enumerate(tokens) if token == "0"]
    seconds, fraction = divmod(round(days * 86_400 * 10 ** len(decimals)), 10 ** len(decimals))
    moment = _moment(seconds, from_1904)
    halves = {"am/pm": ("AM", "PM"), "a/p": ("A", "P")}
    shown = [
        halves[low][moment.hour > 11] if low in halves else literal_text(it)
        for it, low in zip(tokens, lowered, strict=True)
    ]
    for at, digit in zip(decimals, str(fraction).zfill(len(decimals)), strict=False):
        shown[at] = digit
    parts = [at for at, token in enumerate(tokens) if _DATE_PART.fullmatch(token)]
    letters = " " + "".join(lowered[at].lstrip("[")[0] for at in parts) + " "
    for order, at in enumerate(parts, 1):
        token, letter = lowered[at], letters[order]
        if token[0] == "[":
            shown[at] = str(seconds // {"h": 3600, "m": 60, "s": 1}[letter]).zfill(len(token) - 2)
        elif letter == "m" and len(token) < 3 and (letters[order - 1] == "h" or letters[order + 1] == "s"):
            shown[at] = str(moment.minute).zfill(len(token))
        else:
            shown[at] = _date_part(moment, token, twelve_hours=bool(halves.keys() & lowered))
    return "".join(shown).strip()


def _moment(seconds: int, from_1904: bool) -> datetime:
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if seconds < 60 * 86_400 else 30)
    return epoch + timedelta(seconds=seconds)


def _date_part(moment: datetime, token: str, *, twelve_hours: bool) -> str:
    letter, width = token[0], len(token)
    if letter == "y":
        return str(moment.year)[2 * (width < 3) :]
    if letter in "md" and width > 2:
        name = _MONTHS[moment.month - 1] if letter == "m" else _DAYS[moment.weekday()]
        return name[:3] if width == 3 else name[0] if (letter, width) == ("m", 5) else name
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    return str({"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]).zfill(min(width, 2))
