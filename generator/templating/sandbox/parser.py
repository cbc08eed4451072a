"""A template's text in, Jinja's tree of it out, or a refusal if it would take too long to compile."""

from collections.abc import Iterator

from jinja2 import Environment, nodes, parser
from jinja2.lexer import Token, TokenStream

from generator import limits
from generator.problems import Place, Refusal, error
from generator.templating.sandbox.expansion import CURRENT

_ENDS = frozenset({"variable_end", "block_end", "comma", "colon", "rparen", "rbracket", "rbrace"})


def parse(environment: Environment, text: str, name: str | None = None) -> nodes.Template:
    reader = _Parser(environment, "", name, name)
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


class _Parser(parser.Parser):
    """Most expressions have no operator, so the first operand is read before the nine levels of them are tried."""

    _operand: nodes.Expr | None = None

    def parse_expression(self, with_condexpr: bool = True) -> nodes.Expr:
        first = self.stream.current
        if first.value != "not":
            operand = super().parse_unary()
            if self.stream.current.type in _ENDS:
                return operand
            self._operand = operand
        expression = super().parse_expression(with_condexpr)
        expression.lineno = first.lineno
        return expression

    def parse_not(self) -> nodes.Expr:
        return self.parse_compare() if self._operand else super().parse_not()

    def parse_unary(self, with_filter: bool = True) -> nodes.Expr:
        operand, self._operand = self._operand, None
        return operand or super().parse_unary(with_filter)
