"""Formats a number by an xlsx format code, as a spreadsheet program in English shows it."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from types import MappingProxyType

from generator.game.spreadsheets.cells import Shown

# 14 and 22 follow the settings of whichever computer opens the file, so they get the one order that no one misreads.
BUILT_IN_FORMATS = MappingProxyType(
    {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"}
    | {15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"}
    | {22: "yyyy-mm-dd hh:mm", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss"}
    | dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)")
    | dict.fromkeys((14, *range(27, 32), *range(34, 37), *range(50, 59)), "yyyy-mm-dd")
)

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]|y+|m+|d+|h+|s+|[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+|.', re.IGNORECASE
)
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_PLACES = re.compile(r"\.?[0#?].*")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LONGEST_CODE = 255


def plain_number(stored: float) -> int | float | Shown:
    """A spreadsheet shows 15 digits, which hides the noise of its sums."""
    number = float(f"{stored:.15g}")
    if number == int(number):
        return int(Decimal(repr(number)))
    return Shown.of(f"{Decimal(repr(number)):f}", number) if "e" in repr(number) else number


def formatted(stored: float, code: str, *, from_1904: bool = False) -> int | float | str:
    """A date is plain text. A format that is not understood, or that hides the number, gives the number itself."""
    plain = plain_number(stored)
    number = plain.number if isinstance(plain, Shown) else plain
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if any(_DATE_PART.fullmatch(token) for token in sections[0]):
        return _date(stored, sections[0], from_1904) if 0 <= stored < 2_900_000 else plain
    which = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    text = None if re.search(r"\[[<>=]", code[:_LONGEST_CODE]) else _figures(abs(number), sections[which])
    if text and number < 0 and which == 0:
        text = f"-{text}"
    # Some formats mark a negative number by colour alone.
    if not text or text == str(plain) or (number < 0 and not set(text) & set("-−(")):
        return plain
    return Shown.of(text, number)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\")


def _figures(number: float, tokens: list[str]) -> str | None:
    places = [token for token in tokens if _PLACES.fullmatch(token) or token.lower() == "general"]
    if "/" in tokens and places and "?" in places[-1]:
        whole, part = divmod(Fraction(number).limit_denominator(10 ** min(len(places[-1]), 4) - 1), 1)
        return " ".join(str(piece) for piece in (whole, part) if piece) or "0"
    if len(places) > 1 or "@" in tokens or any(place.endswith(",") for place in places):
        return None
    value = Decimal(repr(number)) * (100 if "%" in tokens else 1)
    return "".join(_digits(value, token) if token in places else _literal(token) for token in tokens).strip()


def _digits(value: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{value:f}"
    before, _, after = pattern.partition(".")
    rounded = value.quantize(Decimal(1).scaleb(-len(after)), context=Context(prec=700, rounding=ROUND_HALF_UP))
    whole, _, part = format(rounded, ",f" if "," in before else "f").partition(".")
    part = part.rstrip("0").ljust(after.count("0"), "0")
    return whole.lstrip("0").zfill(before.count("0")) + (f".{part}" if part else "")


def _date(serial: float, tokens: list[str], from_1904: bool) -> str:
    seconds = round(serial * 86_400)
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    moment = epoch + timedelta(seconds=seconds)
    lowered = [token.lower() for token in tokens]
    # The names of months in other languages are not known here.
    foreign = any(re.fullmatch(r"\[\$-(?!(?:\w*09|en-\w+)\]).*", token) for token in lowered)
    if foreign and any(token.startswith(("mmm", "ddd")) for token in lowered):
        return str(moment).removesuffix(" 00:00:00")
    parts = [at for at, token in enumerate(tokens) if _DATE_PART.fullmatch(token)]
    letters = " " + "".join(lowered[at].lstrip("[")[0] for at in parts) + " "
    shown = [("AM", "PM")[moment.hour > 11] if token.lower() == "am/pm" else _literal(token) for token in tokens]
    for order, at in enumerate(parts, 1):
        token, letter = lowered[at], letters[order]
        if token[0] == "[":
            shown[at] = str(seconds // {"h": 3600, "m": 60, "s": 1}[letter]).zfill(len(token) - 2)
        elif letter == "m" and len(token) < 3 and (letters[order - 1] == "h" or letters[order + 1] == "s"):
            shown[at] = str(moment.minute).zfill(len(token))
        else:
            shown[at] = _date_part(moment, token, twelve_hours="am/pm" in lowered)
    return "".join(shown).strip()


def _date_part(moment: datetime, token: str, *, twelve_hours: bool) -> str:
    letter, width = token[0], len(token)
    if letter == "y":
        return str(moment.year)[2 * (width < 3) :]
    if letter in "md" and width > 2:
        name = _MONTHS[moment.month - 1] if letter == "m" else _DAYS[moment.weekday()]
        return name[:3] if width == 3 else name
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    return str({"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]).zfill(min(width, 2))
