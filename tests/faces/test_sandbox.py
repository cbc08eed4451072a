import pytest

from generator import limits
from tests.support import faults, one_deck

DOUBLING = "{% set n = namespace(x=START) %}{% for _ in range(99) %}{% set n.x = STEP %}{% endfor %}{{ n.x }}"


@pytest.mark.parametrize(
    "front",
    [
        "{{ 9 ** (9 ** 9) }}",
        "{{ 'x' * 10**10 }}",
        "{{ [[1] * 9999] * 9999 }}",
        "{{ 'x' | center(10**10) }}",
        "{{ 'x'.zfill(10**10) }}",
        "{{ '%9999999999d' % 1 }}",
        "{{ '%*d' % (10**10, 1) }}",
        "{{ '{:>{}}'.format(1, 10**10) }}",
        "{{ ('\\n' * 99999) | indent(99999, true, true) }}",
        "{{ ('x' * 99999) | replace('x', 'y' * 99999) }}",
        "{{ ('x' * 99999).join('y' * 99999) }}",
        "{{ range(99999) | join('y' * 99999) }}",
        "{{ [1] | batch(10**10, 0) | list }}",
        "{{ 1.5 | round(10**10, 'ceil') }}",
        DOUBLING.replace("START", "'x'").replace("STEP", "n.x ~ n.x"),
        DOUBLING.replace("START", "'x'").replace("STEP", "n.x + n.x"),
        DOUBLING.replace("START", "1").replace("STEP", "[n.x, n.x]"),
        DOUBLING.replace("START", "9").replace("STEP", "n.x * n.x"),
        "{% set x %}{% for _ in range(99999) %}" + "y" * 9999 + "{% endfor %}{% endset %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        '{% include "front.svg" %}',
    ],
    ids=lambda front: front[:60],
)
def test_a_template_cannot_grow_without_limit(tmp_path, front):
    assert {problem.code for problem in faults(one_deck(tmp_path, [{"name": "A"}], front))} == {"template-limit"}


def test_a_template_cannot_run_without_limit_and_is_stopped_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 0.2)
    front = "{% set r = range(99999) %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}"
    problems = faults(one_deck(tmp_path, [{"name": f"N{n}"} for n in range(2000)], front))
    assert {(problem.code, problem.line) for problem in problems} == {("template-limit", 2)}


@pytest.mark.parametrize(
    "expression",
    [
        "card.__class__",
        "card.card.origin",
        "''.__class__.__mro__",
        "icon.__globals__",
        "deck.cards.append(1)",
        "cycler.__init__",
    ],
)
def test_a_template_reaches_nothing_but_its_data(tmp_path, expression):
    (problem,) = faults(one_deck(tmp_path, [{"name": "A"}], f'<text y="9">{{{{ {expression} }}}}</text>'))
    assert problem.line == 2


@pytest.mark.parametrize("name", ["../../secret.svg", "link.svg", "{folder}/secret.svg"])
def test_includes_stay_inside_the_game(tmp_path, name):
    (tmp_path / "secret.svg").write_text("<g/>")
    game = one_deck(tmp_path / "game", [{"name": "A"}], f'{{% include "{name.format(folder=tmp_path.as_posix())}" %}}')
    (game / "templates/link.svg").symlink_to(tmp_path / "secret.svg")
    assert [problem.code for problem in faults(game)] == ["outside-game"]
