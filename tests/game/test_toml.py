import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.game.toml.places import TomlText
from generator.problems import GameError

TEXT = '''\
note = """
[[cards]]
name = "decoy" \\""" """"
a . "b.c" = 1 # name = 2
list = [ # ]
  { x = '}', y = { z = 1 } },
  [1, 2],
]
[[cards]]
raw = \'\'\'
name = 1\'\'\'
[[ cards ]]
  name = "real"
[[cards.parts]]
[cards.parts.'odd key']
"\\u00e9" = 1979-05-27 07:32:00 # date
'''


@pytest.mark.parametrize(
    ("path", "line", "column"),
    [
        (("a", "b.c"), 4, 1),
        (("list", 0, "y", "z"), 6, 20),
        (("list", 1, 1), 7, 7),
        (("cards", 0, "name"), 9, 1),
        (("cards", 1, "name"), 13, 3),
        (("cards", 1, "parts", 0, "odd key", "é"), 16, 1),
        (("absent",), 1, 1),
    ],
)
def test_places(path, line, column):
    assert TomlText("f", TEXT).place(path)[:3] == ("f", line, column)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("\"'\\[]{}#=,.\n aé"), unique=True))
def test_no_key_or_text_misleads_the_scanner(keys):
    text = TomlText("f", "".join(f"{json.dumps(key)} = [{json.dumps(key)}]\n" for key in keys))
    assert [text.place((key,)).line for key in keys] == list(range(1, len(keys) + 1))


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("a = “b”", "3:5: curly quotes cannot enclose text"),
        ("a = b", "3:5: this is not a value"),
        ('a = "b\nc = 1', "3:7: this text has no closing quote"),
        ('a = """b\n\nc = 1\n', "3:5: some text has no closing quote"),
        ('title = "Again"\n', "3:16: this key is given twice"),
        ("a =\u00a01", "3:4: there is an invisible character here (U+00A0)"),
        ("a = " + "9" * 5000, "3:5: this number is too long"),
        ("a = " + "[" * 5000 + "]" * 5000, "3:5: lists or tables are nested more than 100 deep"),
        ("a" + ".a" * 150 + " = 1", "3:2: lists or tables are nested more than 100 deep"),
    ],
    ids=range(9),
)
def test_syntax_errors(game, body, start):
    with pytest.raises(GameError) as raised:
        game(body)
    assert str(raised.value) == f"game.toml:{start}"
    assert raised.value.problems[0].hint


def test_a_broken_card_file_does_not_hide_other_faults(game):
    found = game('[decks.a]\nsource = "a.toml"\nexpect = 9\nsize = "huge"', a_toml="[[cards]]\nname = A")
    assert [(it.file, it.line, it.code) for it in found.problems] == [
        ("game.toml", 6, "bad-size"),
        ("a.toml", 2, "bad-toml"),
    ]
