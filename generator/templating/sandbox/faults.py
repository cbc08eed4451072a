"""Turns whatever a template raised into a problem at the template's line."""

import re
import traceback

from jinja2 import Environment, TemplateSyntaxError

from generator.files import Source
from generator.problems import Place, Problem, Refusal, error, quote, suggest
from generator.templating.sandbox.expansion import template_place

_UNKNOWN_FILTER = re.compile(r"No (filter|test) named '(\w+)'")
_TEXT_AND_NUMBER = re.compile(
    r"""'(str|Shown)' and '(int|float)'|'(int|float)' and '(str|Shown)'|concatenate str \(not "(int|float)"""
)


def explain(fault: Exception, source: Source, environment: Environment) -> Problem:
    if isinstance(fault, TemplateSyntaxError):
        message, hint = fault.message or "", "see docs/templates.md for what a template can say"
        if match := _UNKNOWN_FILTER.match(message):
            names = environment.filters if match[1] == "filter" else environment.tests
            known = [name for name in names if name[0] != "_"]
            message, hint = f"there is no {match[1]} {quote(match[2])}", suggest(match[2], known) or hint
        return error("template-syntax", message, Place(fault.name or source.name, fault.lineno), hint=hint)
    place = Place(source.name, 1)
    for frame, line in traceback.walk_tb(fault.__traceback__):
        if "__jinja_template__" in frame.f_globals:
            place = template_place(frame, line) or place
    if isinstance(fault, Refusal):
        return fault.problem.at(place)
    if isinstance(fault, RecursionError | MemoryError | SyntaxError):
        message = "this template nests too deeply"
        return error("template-limit", message, place, hint="does a macro call itself, or a file include itself?")
    if _UNKNOWN_FILTER.match(str(fault)):
        return explain(TemplateSyntaxError(str(fault), place.line or 1, place.file), source, environment)
    if _TEXT_AND_NUMBER.search(str(fault)):
        hint = 'one cell such as "X" or "+1" makes a whole column text: declare the field "integer" to find that cell, '
        hint += "or write `| int` after the field here"
        return error("template-error", "this line takes text for a number", place, hint=hint)
    hint = "check that each value here is of the kind expected: text, a number or a list"
    return error("template-error", f"this line cannot be worked out: {str(fault)[:300]}", place, hint=hint)
