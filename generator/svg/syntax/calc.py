"""Substitutes CSS's `var()`, and evaluates `calc()`, `min()`, `max()` and `clamp()`."""

import re
from collections.abc import Callable, Mapping

Sum = dict[str, float]
"""How much of each unit. A plain number's is ""."""

_LONGEST = 20_000
_MOST_STEPS = 200
_VAR = re.compile(r"\bvar\(\s*(--[^\s,()]+)\s*([,)])", re.IGNORECASE)
FUNCTION = re.compile(r"(?<![\w#-])(calc|min|max|clamp)\(", re.IGNORECASE)
_TOKEN = re.compile(r"[-+]?(?:[0-9]*\.)?[0-9]+(?:e[-+]?[0-9]+)?(?:%|[a-z]*)|[a-z]*\(|\S")


class CalcError(Exception):
    """Its argument is a hint."""


def closing_bracket(text: str, start: int) -> int:
    """Where the bracket that is open at `start` closes."""
    depth = 1
    for index in range(start, len(text)):
        depth += (text[index] == "(") - (text[index] == ")")
        if not depth:
            return index
    raise CalcError("close every bracket")


def substitute_variables(text: str, variables: Mapping[str, str]) -> str:
    for _ in range(_MOST_STEPS):
        if not (match := _VAR.search(text)):
            return text.strip()
        end = match.end() - 1 if match[2] == ")" else closing_bracket(text, match.end())
        if match[1] not in variables and match[2] == ")":
            raise CalcError(f"define {match[1][:40]} on this element or one around it")
        text = text[: match.start()] + variables.get(match[1], text[match.end() : end]) + text[end + 1 :]
        if len(text) > _LONGEST:
            break
    raise CalcError("a variable must not refer back to itself, or grow without end")


def evaluate_calc(text: str, measure: Callable[[str], tuple[float, str]]) -> Sum:
    """`measure` reads one number, in the unit that it shares with all that it can be added to."""
    tokens = _TOKEN.findall(text.lower())[::-1]
    if len(tokens) > _MOST_STEPS:
        raise CalcError("use a shorter sum")

    def take(*signs: str) -> str | None:
        return tokens.pop() if tokens and tokens[-1] in signs else None

    def total() -> Sum:
        result = product()
        while sign := take("+", "-"):
            for unit, amount in product().items():
                result[unit] = result.get(unit, 0) + (amount if sign == "+" else -amount)
        return result

    def product() -> Sum:
        result = factor()
        while sign := take("*", "/"):
            other = factor()
            if sign == "*" and set(other) != {""}:
                result, other = other, result
            if set(other) != {""} or (sign == "/" and abs(other[""]) < 1e-12):
                raise CalcError("multiply and divide only by plain numbers, and not by 0")
            result = {unit: part * other[""] if sign == "*" else part / other[""] for unit, part in result.items()}
        return result

    def factor() -> Sum:
        if not (name := take("(", "calc(", "min(", "max(", "clamp(")):
            amount, unit = measure(tokens.pop() if tokens else "")
            return {unit: amount}
        arguments = [total()]
        while take(","):
            arguments.append(total())
        if not take(")"):
            raise CalcError("write it like calc(50% - 2px), with spaces round + and -")
        return _apply_function(name, arguments)

    result = factor()
    if tokens:
        raise CalcError("put the whole sum inside calc()")
    return result


def _apply_function(name: str, arguments: list[Sum]) -> Sum:
    if len(arguments) == 1 and name != "clamp(":
        return arguments[0]
    units = {unit for argument in arguments for unit in argument}
    if len(units) > 1:
        raise CalcError("compare only lengths of one kind: all fixed, all in em, or all percentages")
    [unit] = units
    amounts = [argument[unit] for argument in arguments]
    if name == "clamp(" and len(amounts) == 3:
        return {unit: max(amounts[0], min(amounts[1:]))}
    if name not in ("min(", "max("):
        raise CalcError("give calc() one value, and clamp() three")
    return {unit: min(amounts) if name == "min(" else max(amounts)}
