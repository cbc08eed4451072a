"""Parses a template, and refuses one that would take too long to compile."""

from collections.abc import Iterator

from jinja2 import Environment, nodes, parser
from jinja2.lexer import Token, TokenStream

from generator import limits
from generator.problems import Place, Refusal, error
from generator.templating.sandbox.expansion import CURRENT


def parse_template(environment: Environment, text: str, name: str | None = None) -> nodes.Template:
    reader = parser.Parser(environment, "", name, name)
    lexer = environment.lexer
    reader.stream = TokenStream(_limited(lexer.wrap(lexer.tokeniter(text, name, name), name, name), name), name, name)
    return nodes.Template(reader.subparse(), lineno=1)


def _limited(tokens: Iterator[Token], name: str | None) -> Iterator[Token]:
    charge = CURRENT.get().charge
    for count, token in enumerate(tokens):
        charge(0)
        if count > limits.TEMPLATE_TOKENS:
            message = f"this template has more than {limits.TEMPLATE_TOKENS:,} names and signs"
            place = Place(name or "", token.lineno)
            raise Refusal(error("template-limit", message, place, hint="use a loop for what repeats"))
        yield token
