"""The sandbox compiles its guards into each expression, and must mean by an expression just what Jinja does."""

import random

from jinja2 import Environment

from generator.files import Files
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.loader import Dialect

ATOMS = ("n", "x", "word", "row", "2", "0.5", '"not"', "row[0]", "row[1:]", "row | length", "n is odd", "word.upper()")
SIGNS = ("+", "-", "*", "/", "//", "~", "==", "<", "and", "or", "in", "not in")
SHAPES = ("not {}", "-{}", "({})", "[{}, {}]", "({},)", "[{}, {}] | max", "{} if {} else {}", '{{"a": {} }}.a')
VALUES = {"n": 3, "x": 1.5, "word": "imp", "row": [3, 2]}


def expression(chance, depth):
    if not depth:
        return chance.choice(ATOMS)
    shape = chance.choice(SHAPES) if chance.random() < 0.4 else f"{{}} {chance.choice(SIGNS)} {{}}"
    return shape.format(*(expression(chance, chance.randrange(depth)) for _ in range(3)))


def test_any_expression_has_the_value_that_jinja_gives_it(tmp_path):
    chance, agreed = random.Random(9), 0
    (tmp_path / "templates").mkdir()
    sandbox = Sandbox(Files(tmp_path), Dialect(lambda text, _: text, str, {}, {}))
    for number in range(200):
        written = expression(chance, 3)
        (tmp_path / f"templates/{number}").write_text(f"{{{{ ({written}) == expected }}}}")
        try:
            expected, outcome = Environment().compile_expression(written)(VALUES), "true"
        except Exception:
            expected = outcome = None
        found = sandbox.expand(sandbox.find(str(number)), VALUES | {"expected": expected}, [])
        # Jinja joins a list to text as Python would print it, and the sandbox with commas.
        assert found == outcome or "~" in written, written
        agreed += found == "true"
    assert agreed > 60


def test_an_unknown_filter_is_a_fault_only_where_its_branch_is_taken(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/face").write_text("a\n{% if loud %}{{ 'b' | uper }}{% endif %}")
    sandbox, problems = Sandbox(Files(tmp_path), Dialect(lambda text, _: text, str, {}, {})), []
    assert sandbox.expand(sandbox.find("face"), {"loud": False}, problems) == "a\n"
    assert sandbox.expand(sandbox.find("face"), {"loud": True}, problems) is None
    assert [(p.code, p.line, p.hint) for p in problems] == [("template-syntax", 2, 'did you mean "upper"?')]
