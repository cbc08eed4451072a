import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.game import Reference
from generator.game.ids import assign_ids, plain_id


def deck(fields, *cards):
    return f"[decks.d]\nfields = {{ {fields} }}\n" + "".join(f"[[decks.d.cards]]\n{card}\n" for card in cards)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Steam & Mirrors", "steam-mirrors"),
        ("E\u0301pe\u0301e", "épée"),
        ("Щит 2", "щит-2"),
        ("किताब", "किताब"),
        ("♥\ufe0f", "card"),
        ("a_b", "a-b"),
    ],
)
def test_plain_ids(name, expected):
    assert plain_id(name) == expected


def test_numbers_avoid_ids_that_others_have_by_right():
    assert assign_ids(["a", "a", "a-2", "x", "a"], [None, None, None, "a-3", None]) == ["a", "a-4", "a-2", "a-3", "a-5"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("a-2 É", max_size=4)), st.sets(st.text("a-2", min_size=1, max_size=3)))
def test_ids_are_always_distinct(names, explicit):
    ids = assign_ids([*map(plain_id, names), *explicit], [*[None] * len(names), *explicit])
    assert len(set(ids)) == len(names) + len(explicit)


def test_a_misspelt_field_is_one_problem(game, said):
    found = game(deck('points = { type = "integer", required = true }', 'name = "Silence"\npionts = 1'))
    assert said(found) == [
        'game.toml:7:1 unknown-field: card "Silence" has a field "pionts" that deck "d" does not declare'
        ' | did you mean "points"?'
    ]
    assert found.problems[0].card == "silence"


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ('"text"', "1.10", "1.10"),
        ('"text"', "2024-05-01", "2024-05-01"),
        ('"integer"', "2.0", 2),
        ('"number"', "1.5", 1.5),
        ('"boolean"', '"no"', False),
        ('"colour"', '"rgb(1, 2, 3)"', "rgb(1, 2, 3)"),
        ('"image"', '"a.png"', "a.png"),
        ('{ type = "text", many = true }', '"a, b"', ("a, b",)),
        ('{ type = "integer", default = 4 }', '""', 4),
        ('"reference"', '"card"', Reference("d", "card")),
    ],
)
def test_good_values(game, field, written, value):
    found = game(deck(f"f = {field}", f"f = {written}"), a_png=b"")
    assert (found.problems, found.components["d"].cards[0].fields) == ((), {"f": value})


def test_icons_come_from_the_game(game, tmp_path):
    (tmp_path / "icons").mkdir()
    (tmp_path / "icons/glimmer.svg").write_text("<svg/>")
    (problem,) = game(deck('f = "icon"', 'f = "glimmer"', 'f = "glimer"')).problems
    assert (problem.code, problem.card, problem.hint) == ("unknown-icon", "card-2", 'did you mean "glimmer"?')


@pytest.mark.parametrize(
    ("field", "written", "ending"),
    [
        ('"integer"', "true", "must be a whole number, not true | write it in figures, such as 3"),
        ('"number"', "nan", "must be a number, not nan | write it in figures, such as 3"),
        ('"text"', '["a"]', "must be one value, not a list | to allow a list, declare many = true"),
        ('"colour"', '"purpel"', 'must be a colour, not "purpel" | did you mean "purple"?'),
        ('"colour"', '"color("', 'must be a colour, not "color(" | write it like "#1a6b4f" or "teal"'),
        ('"image"', '"b.png"', 'there is no picture "b.png" | choose from a.png'),
        ('"image"', '"../a.png"', "copy it into the game's folder and name it by a relative path"),
        ('{ type = "integer", max = 9 }', "10", "must be at most 9, not 10 | correct it, or change the field's `max`"),
        ('{ type = "text", choices = ["red"] }', '"redd"', 'cannot be "redd" | did you mean "red"?'),
        ('{ type = "text", required = true }', '" "', "requires | give it a value, or give the field a default"),
        ('"reference"', '"crad"', 'names "crad", which is not in deck "d" | did you mean "card"?'),
    ],
)
def test_a_bad_value_is_reported_and_left_out(game, said, field, written, ending):
    found = game(deck(f"f = {field}", f"f = {written}"), a_png=b"")
    (line,) = said(found)
    assert line.startswith("game.toml:6:1 ")
    assert line.endswith(ending)
    assert (found.components["d"].cards[0].fields, found.components["d"].field_names) == ({}, ("f",))


@pytest.mark.parametrize(
    "field",
    [
        '"integer", default = "x"',
        '"integer", max = 1, default = 2',
        '"colour", choices = ["zzz"]',
        '"text", min = 1',
        '"text", deck = "d"',
        '"reference", default = "nobody"',
        '"reference", deck = "e"',
        '"number", min = 2, max = 1',
    ],
)
def test_a_bad_declaration_is_reported_once_where_it_is(game, field):
    assert [it.line for it in game(deck(f"f = {{ type = {field} }}", "", "")).problems] == [4]


def test_front_and_back_are_templates_only_when_they_end_in_svg(game):
    found = game('[decks.d]\nback = "b.svg"\ncards = [{ front = "own.svg", back = "Answer" }]')
    (card,) = found.components["d"].cards
    assert (card.front, card.back, card.fields) == ("own.svg", "b.svg", {"back": "Answer"})


def test_reserved_keys_and_repeated_ids(game):
    found = game('[decks.d]\ncards = [{ id = "a", _x = 1 }, { id = "a" }]')
    assert [(it.code, it.column) for it in found.problems] == [("reserved-key", 22), ("duplicate-id", 34)]
    assert [card.id for card in found.components["d"].cards] == ["a", "a-2"]


@pytest.mark.parametrize("name", ["Imp", "imp", "imp-2"])
def test_a_repeated_name_can_be_referred_to_only_if_its_cards_are_alike(game, name):
    def codes(second):
        cards = ('name = "Imp"\nn = 1', f'name = "Imp"\nn = {second}', f'r = "{name}"')
        return [it.code for it in game(deck('n = "integer", r = "reference"', *cards)).problems]

    assert (codes(1), codes(2)) == ([], ["ambiguous-reference"])


def test_references_cross_decks_and_may_form_cycles(game):
    found = game("""
        [decks.a]
        fields.r = { type = "reference", deck = ["a", "b"], many = true }
        cards = [{ name = "One", r = ["One", "two"] }, { name = "Both", r = ["both"] }]
        [decks.b]
        cards = [{ name = "Two", count = 0 }, { name = "Both" }]
        """)
    assert found.components["a"].cards[0].fields["r"] == (Reference("a", "one"), Reference("b", "two"))
    assert [(it.code, it.card) for it in found.problems] == [("ambiguous-reference", "both")]
