"""Finds the places in a scene that players tick or write in, and the sums between them."""

import math
import re
from typing import NamedTuple

from generator.problems import suggest
from generator.scene.geometry import IDENTITY, Box, Matrix
from generator.scene.nodes import Group, Shape
from generator.scene.pages import FormField

_KINDS = ("check", "text")
_NAME = r"[A-Za-z][A-Za-z0-9_]*"
_OPERAND = rf"(?:[(-] )*(?:{_NAME}|(?:0|[1-9][0-9]*)(?:\.[0-9]+)?)(?: \))*"
_FORMULA = re.compile(rf"{_OPERAND}(?: (?:[-+*/]|>=) {_OPERAND})*")
_TOKEN = re.compile(r"[\w.]+|>=|\S")
_LONGEST = 5000


class FieldSpec(NamedTuple):
    """`data-field` as written, such as "text total = ships + 2 * ports"."""

    kind: str
    name: str
    formula: tuple[str, ...]
    """Names, numbers, brackets and the signs + - * / >=, in an order that makes sense. Nothing else gets through."""


class _Found(NamedTuple):
    spec: FieldSpec
    box: Box
    rotation: int
    targets: dict[str, int]
    """For each name in its formula, the position of that field."""


def parse_field(text: str) -> FieldSpec:
    """Raises `ValueError` with a hint."""
    head, equals, tail = text.partition("=")
    kind, name = [*head.split(None, 1), "", ""][:2]
    if kind not in _KINDS:
        raise ValueError(suggest(kind, _KINDS))
    formula = tuple(_TOKEN.findall(tail[:_LONGEST]))
    sound = kind == "text" and len(tail) < _LONGEST and _FORMULA.fullmatch(" ".join(formula)) and _balanced(formula)
    if (name and not re.fullmatch(_NAME, name.strip())) or (equals and not sound):
        raise ValueError('write it like "text ships", or "text total = ships + 2 * ports"')
    return FieldSpec(kind, name.strip(), formula)


def _balanced(formula: tuple[str, ...]) -> bool:
    depth = 0
    for token in formula:
        depth += (token == "(") - (token == ")")
        if depth < 0:
            return False
    return not depth


def form_fields(scene: Group) -> tuple[FormField, ...]:
    """A name in a formula means the nearest field of that name, so each piece on a page adds up its own."""
    found: list[_Found] = []
    _collect(scene, IDENTITY, found)
    return tuple(
        FormField("check" if each.spec.kind == "check" else "text", each.box, each.rotation, _resolved(each, index))
        for index, each in enumerate(found)
    )


def _collect(group: Group, outer: Matrix, found: list[_Found]) -> None:
    matrix, first = outer @ group.transform, len(found)
    for node in group.children:
        if isinstance(node, Group):
            _collect(node, matrix, found)
        elif isinstance(node, Shape) and node.field and (box := node.path.transformed(matrix).bounds()):
            quarter_turns = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90)
            found.append(_Found(parse_field(node.field), box, quarter_turns % 4 * 90, {}))
    named = {found[index].spec.name: index for index in range(first, len(found))}
    for each in found[first:]:
        for token in each.spec.formula:
            if token in named:
                each.targets.setdefault(token, named[token])


def _resolved(field: _Found, index: int) -> tuple[str | int, ...]:
    """A formula that names a missing field is dropped, which leaves its box to be filled in by hand."""
    formula = field.spec.formula
    if any(token[0].isalpha() and token not in field.targets for token in formula):
        return ()
    return tuple(field.targets[token] - index if token in field.targets else token for token in formula)
