"""Formats a number by an xlsx format code, as a spreadsheet program in English shows it."""

import operator
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from generator.game.spreadsheets.cells import Cell, ShownNumber
from generator.game.spreadsheets.date_formats import format_date, is_date_format, iso_date
from generator.game.spreadsheets.format_codes import Tokens, UnknownFormat, format_sections, literal_text

_CONDITION = re.compile(r"\[(<>|[<>]=?|=) *(-?\d*\.?\d+)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_COLOUR = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.IGNORECASE)
# These two match a section's shape, which has one character for each token.
_FRACTION = re.compile(r"L*(?:(?P<whole>[0#?,]+)L+)?(?P<above>[0#?]+)L*/L*(?P<below>[0#?]+|[1-9]\d*)L*")
_SCALING = re.compile(r"(?<=[0#?.]),+(?![0#?,])")
_EXACT = Context(prec=900, rounding=ROUND_HALF_UP)
_LAST_DAY = 2_900_000


class FormattedNumber(NamedTuple):
    cell: Cell
    followed: bool = True
    """False if the format is not understood, so that the cell is the plain number, or a date as 2024-03-02."""


def plain_number(stored: float) -> int | float | ShownNumber:
    """A spreadsheet shows 15 digits, which hides the noise of its sums."""
    number = float(f"{stored:.15g}")
    if number == int(number):
        return int(Decimal(repr(number)))
    return ShownNumber.of(f"{Decimal(repr(number)):f}", number) if "e" in repr(number) else number


def format_number(stored: float, code: str, *, from_1904: bool = False) -> FormattedNumber:
    """A date becomes plain text. Any other number that looks different from its value becomes `ShownNumber`."""
    plain = plain_number(stored)
    number = plain.number if isinstance(plain, ShownNumber) else plain
    sections = [tokens for tokens in format_sections(code)[:3] if "@" not in tokens]
    if not any(sections):  # a format for text, or one that hides every value
        return FormattedNumber(plain)
    tokens, is_signed = _section_for(number, sections)
    if is_date_format(tokens):
        if not 0 <= stored < _LAST_DAY:
            return FormattedNumber(plain, followed=False)
        try:
            return FormattedNumber(format_date(stored, tokens, from_1904=from_1904))
        except UnknownFormat:
            return FormattedNumber(iso_date(stored, from_1904=from_1904), followed=False)
    try:
        text = _show(abs(Decimal(repr(number))), tokens).strip()
    except UnknownFormat:
        return FormattedNumber(plain, followed=False)
    if number > 0 and not text:
        return FormattedNumber(plain)
    if number < 0 and text != _show(Decimal(0), tokens).strip():  # what rounds to zero has no sign
        if is_signed:
            text = f"-{text}"
        elif any(map(_COLOUR.fullmatch, tokens)) and not set(text) & set("-−("):
            return FormattedNumber(plain)  # colour alone marks it as negative, and colour is not read
    return FormattedNumber(plain if text == str(plain) else ShownNumber.of(text, number))


def format_text(text: str, code: str) -> str:
    """With whatever a format such as `"Level "@` puts around it."""
    tokens = format_sections(code)[-1]
    if "@" not in tokens:
        return text
    at = tokens.index("@")
    return ("".join(map(literal_text, tokens[:at])) + text + "".join(map(literal_text, tokens[at + 1 :]))).strip()


def _section_for(number: float, sections: Sequence[Tokens]) -> tuple[Tokens, bool]:
    """The section that shows `number`, and whether a minus sign is to be put before it."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    if not any(conditions):
        index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
        return sections[index], index == 0
    for index, (tokens, condition) in enumerate(zip(sections, conditions, strict=True)):
        if condition is None:
            if index == len(sections) - 1 or (number < 0 if index else number > 0):
                return tokens, index == len(sections) - 1
        elif _COMPARISONS[condition[1]](number, limit := float(condition[2])):
            return tokens, not (condition[1] in ("<", "<=", "=") and limit <= 0)
    return ("General",), True


def _shape(token: str) -> str:
    """Digits and signs stand for themselves, E for an exponent, G for General, and L for literal text."""
    lowered = token.lower()
    if token[0] == "[" and not (token.startswith("[$") or _COLOUR.fullmatch(token) or _CONDITION.fullmatch(token)):
        raise UnknownFormat  # such as [DBNum1], which asks for Chinese numerals
    if re.fullmatch(r"\[\$[^-]*-(?!0?[01]\w{6}\])[0-9a-f]{7,8}\]", lowered):
        raise UnknownFormat  # the first two digits choose another script's numerals
    if lowered in ("e+", "e-", "general"):
        return lowered[0].upper()
    return token if token in tuple("0123456789#?,./") else "L"


def _show(value: Decimal, tokens: Tokens) -> str:
    shape = "".join(map(_shape, tokens))
    shown = [literal_text(token) for token in tokens]
    value = value.scaleb(2 * tokens.count("%"))
    if "G" in shape:
        shown[shape.index("G")] = f"{value:f}"
    elif fraction := _FRACTION.fullmatch(shape):
        return _show_fraction(value, fraction, shown)
    elif re.search(r"[0#?]L*/L*[1-9?]", shape):
        raise UnknownFormat
    elif set(shape) & set("0#?"):
        for commas in _SCALING.finditer(shape):
            value = value.scaleb(-3 * len(commas[0]))
            shown[commas.start() : commas.end()] = [""] * len(commas[0])
        digits, has_exponent, power = shape.partition("E")
        if has_exponent:
            exponent = _exponent(value, digits)
            value = value.scaleb(-exponent)
            letter, sign = tuple(tokens[len(digits)])
            shown[len(digits)] = letter + ("-" if exponent < 0 else sign.strip("-"))
            _fill_whole(str(abs(exponent)), " " * (len(digits) + 1) + power, shown)
        _fill_digits(value, digits, shown)
    return "".join(shown)


def _places(shape: str) -> list[int]:
    return [at for at, char in enumerate(shape) if char in "0#?"]


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)


def _exponent(value: Decimal, shape: str) -> int:
    """With several places before the point, as in ##0.0E+0, it is a multiple of their number."""
    before, _, after = shape.partition(".")
    step = max(1, len(_places(before)))
    exponent = value.adjusted() // step * step if value else 0
    rounds_up = _rounded(value.scaleb(-exponent), len(_places(after))).adjusted() >= step
    return exponent + step * rounds_up


def _fill_digits(value: Decimal, shape: str, shown: list[str]) -> None:
    """Puts the digits of `value` in place of the placeholders in `shown`."""
    before, point, _ = shape.partition(".")
    decimals = [at for at in _places(shape) if at > len(before)]
    whole, _, part = f"{_rounded(value, len(decimals)):f}".partition(".")
    part = part.rstrip("0")
    for order, at in enumerate(decimals):
        shown[at] = part[order : order + 1] or "0" * (shape[at] == "0")
    if decimals and not any(shown[at] for at in decimals):
        shown[len(before)] = ""
    if _places(before):
        _fill_whole(whole, before, shown)
    elif point:
        shown[len(before)] = whole.lstrip("0") + shown[len(before)]


def _fill_whole(digits: str, shape: str, shown: list[str]) -> None:
    """From the right, so that 000-000 works. The first placeholder takes all the digits that are left."""
    places = _places(shape)
    if not places:
        raise UnknownFormat
    digits = digits.lstrip("0").zfill(len(_places(shape[shape.find("0") :])) * ("0" in shape))
    if re.search(r"[0#?],+[0#?]", shape):
        shown[places[0] : places[-1] + 1] = [re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)] + [""] * (
            places[-1] - places[0]
        )
        return
    for at in reversed(places[1:]):
        digits, shown[at] = digits[:-1], digits[-1:]
    shown[places[0]] = digits


def _show_fraction(value: Decimal, pattern: re.Match[str], shown: list[str]) -> str:
    below = pattern["below"]
    if below[0] in "0#?":
        numerator, denominator = Fraction(value).limit_denominator(10 ** min(len(below), 7) - 1).as_integer_ratio()
    else:
        numerator, denominator = int(_rounded(value * int(below), 0)), int(below)
    figures = f"{numerator}/{denominator}"
    if pattern["whole"]:
        whole, numerator = divmod(numerator, denominator)
        written = f"{whole:,}" if "," in pattern["whole"] else str(whole)
        gap = "".join(shown[pattern.end("whole") : pattern.start("above")]) or " "
        figures = (
            (written + gap) * bool(whole or "0" in pattern["whole"]) + f"{numerator}/{denominator}"
            if numerator
            else written
        )
    start = pattern.start("whole" if pattern["whole"] else "above")
    return "".join([*shown[:start], figures, *shown[pattern.end("below") :]])
