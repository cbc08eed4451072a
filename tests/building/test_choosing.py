"""`--card`, `--where`, `--added`, and copies that differ."""

import json
from collections import Counter

import pytest

import generator
from generator.reprints.table import record_printed
from tests.support import Printed, one_deck, svg, write

NAME = '<text x="8" y="20" font-size="5">{{ card.name }} {{ card.kind }} {{ card.cost }}</text>'
CARDS = [
    {"name": "Ash", "kind": "tree", "cost": 1, "count": 3},
    {"name": "Elm", "kind": "tree", "cost": 2},
    {"name": "Fern", "kind": "plant", "cost": 1},
]
BACK = '<text x="8" y="20" font-size="5">{{ game.title }} {{ deck.title }}</text>'


def fronts(printed):
    return Counter(piece["id"] for piece in printed.pieces if piece["side"] == "front")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"cards": ["ash"]}, {"ash": 3}),
        ({"cards": "ash=1"}, {"ash": 1}),
        ({"cards": ["main/elm=4", "fern"]}, {"elm": 4, "fern": 1}),
        ({"where": "kind=tree"}, {"ash": 3, "elm": 1}),
        ({"where": ["cost=2", "cost=1", "kind=plant"]}, {"fern": 1}),
        ({"where": ["cost=1"], "cards": ["ash=2", "elm"]}, {"ash": 2}),
    ],
)
def test_just_the_chosen_copies_are_printed(tmp_path, options, expected):
    assert fronts(Printed(one_deck(tmp_path, CARDS, NAME), tmp_path / "out", **options)) == expected


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"cards": "ash=0"}, "number of copies"),
        ({"cards": "ash=two"}, "number of copies"),
        ({"cards": "ashe=2"}, 'did you mean "ash"'),
        ({"where": "kind=tre"}, 'did you mean "tree"'),
        ({"added": True}, "has no `extends`"),
        ({"dpi": "300"}, "dpi must be a whole number"),
        ({"only": 3}, "only must be a list of names"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused(tmp_path, options, said):
    with pytest.raises(generator.UsageError, match=said):
        Printed(one_deck(tmp_path, CARDS, NAME), tmp_path / "out", **options)


def test_replacing_one_lost_copy_leaves_the_table_complete(tmp_path):
    game, out = one_deck(tmp_path / "game", CARDS, NAME), tmp_path / "out"
    for options in ({}, {"cards": "ash=1"}, {"where": "kind=plant"}):
        Printed(game, out, **options)
        tally = record_printed(generator.load(game), out)
        assert (tally.on_table, tally.lacking) == (5, 0)


def test_each_unique_copy_is_a_design_of_its_own(tmp_path):
    front = '<text x="8" y="20" font-size="4">{{ position }}.{{ copy }} {{ range(9) | shuffle | join }}</text>'
    cards = [{"name": "A", "count": 3}, {"name": "B", "count": 2}]
    game = one_deck(tmp_path / "game", cards, front, deck="unique = true")
    printed = Printed(game, tmp_path / "out")
    numbers, deals = zip(*(printed.text_on(piece).split() for piece in printed.pieces), strict=True)
    assert (numbers, len(set(deals))) == (("1.1", "1.2", "1.3", "2.1", "2.2"), 5)
    assert fronts(Printed(game, tmp_path / "some", cards=["a=2", "b-copy-2"])).keys() == {
        "a-copy-1",
        "a-copy-2",
        "b-copy-2",
    }
    with pytest.raises(generator.UsageError, match="only 3 copies"):
        Printed(game, tmp_path / "some", cards="a=4")
    cards[0]["count"] = 4
    more = Printed(one_deck(game, cards, front, deck="unique = true"), tmp_path / "more", since=printed.out)
    assert fronts(more) == {"a-copy-4": 1}


def extension(tmp_path, text):
    rules = {"rules.md": "# Rules\n\nPlay."}
    top = '[rules]\nsource = "rules.md"\n[boxes.box]\n'
    one_deck(tmp_path / "base", CARDS, NAME, BACK, top=top, files=rules)
    return write(tmp_path / "mine", {"game.toml": f'format = 1\ntitle = "Mine"\nextends = "../base"\n{text}'})


def test_added_prints_what_an_owner_of_the_base_lacks_on_its_backs(tmp_path):
    patches = 'name = "Oak"', 'id = "elm"\ncost = 5', 'id = "fern"\ncount = 0'
    game = extension(tmp_path, "".join(f"[[decks.main.cards]]\n{patch}\n" for patch in patches))
    printed = Printed(game, tmp_path / "out", added=True, strict=True)
    assert fronts(printed) == {"oak": 1, "elm": 1}
    assert {printed.text_on(piece) for piece in printed.pieces if piece["side"] == "back"} == {"Test Main"}
    assert {(each.name, each.reason) for each in printed.build.changes.remove} == {("Elm", "changed"), ("Fern", "gone")}
    assert [file.path.name for file in printed.build.files] == ["cards.pdf", "print-guide.pdf"]
    assert record_printed(generator.load(game), printed.out).lacking == 0
    assert fronts(Printed(game, tmp_path / "more", added=True, cards="oak=4")) == {"oak": 4}


@pytest.mark.parametrize(
    "text",
    [
        '[decks.promos]\nfront = "front.svg"\nback = "back.svg"\ncards = [{ name = "Oak", kind = "tree", cost = 1 }]',
        '[[decks.main.cards]]\nname = "Oak"\nback = "other.svg"',
    ],
)
def test_cards_meant_for_one_deck_with_other_backs_are_reported(tmp_path, text):
    game = write(extension(tmp_path, text), {"templates/other.svg": svg("")})
    assert [(problem.code, problem.file) for problem in generator.check(game)] == [("different-backs", "game.toml")]


def test_a_reprint_says_when_the_rules_are_out_of_date_or_the_record_is_of_another_version(tmp_path):
    def build(cards, **options):
        top, files = '[rules]\nsource = "rules.md"', {"rules.md": '# Rules\n\n{{ card("elm") }}'}
        return Printed(one_deck(tmp_path / "game", cards, NAME, top=top, files=files), tmp_path / "out", **options)

    out = build(CARDS).out
    record_printed(generator.load(tmp_path / "game"), out)
    assert build([CARDS[0] | {"count": 7}, *CARDS[1:]], changed=True).build.changes.notes == ()
    changed = [CARDS[0], CARDS[1] | {"cost": 7}, CARDS[2]]
    assert "rules.pdf is out of date" in build(changed, changed=True).build.changes.notes[0]
    assert "rules.pdf may be out of date" in build(changed, changed=True, paper="letter").build.changes.notes[0]
    record = json.loads((out / "printed.json").read_text())
    (out / "printed.json").write_text(json.dumps(record | {"generator": "printplay 0.0.1"}))
    assert "may be the upgrade's" in build(changed, changed=True).build.changes.notes[-1]


def test_a_card_that_lacks_a_required_field_is_told_only_that(tmp_path):
    fields = 'fields.art = { type = "text", required = true }'
    game = one_deck(
        tmp_path, [{"name": "A"}], '<image href="art/{{ card.art }}.svg" width="9" height="9"/>', deck=fields
    )
    assert [problem.code for problem in generator.check(game)] == ["missing-field"]
