import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from generator.game import Players, PrintDefaults, bundled_games, read
from generator.problems import GameError
from generator.units import PAPERS, Size

DECK = '[decks.main]\ncards = [{ name = "A" }]\n'


def test_a_game_is_found_by_folder_file_or_current_folder(game, tmp_path, monkeypatch):
    game(DECK)
    monkeypatch.chdir(tmp_path)
    assert {read(target).name for target in (None, ".", tmp_path, "game.toml")} == {tmp_path.name}


def test_a_bundled_name_gives_way_to_an_existing_path(tmp_path, monkeypatch):
    name = bundled_games()[0]
    monkeypatch.chdir(tmp_path)
    assert read(name).name == name
    with pytest.raises(GameError) as raised:
        read(name[:-1])
    assert raised.value.problems[0].hint == f'did you mean "{name}"?'
    (tmp_path / name).mkdir()
    (tmp_path / name / "game.toml").write_text('format = 1\ntitle = "Mine"\n' + DECK)
    assert read(name).title == "Mine"


@pytest.mark.parametrize(
    ("name", "text"), [("cards.csv", "Name,Qty\nA,2"), ("cards.toml", "[[cards]]\nname='A'\ncount=2")]
)
def test_a_bare_card_file_is_one_deck(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    found = read(tmp_path / name)
    (card,) = found.components["cards"].cards
    assert (found.name, found.problems, card.name, card.count, card.front) == ("cards", (), "A", 2, "card.svg")


def test_every_fault_comes_in_one_run_with_no_echoes(game, said):
    found = game(
        """
        titel = "Duel"
        players = "lots"
        [print]
        layout = "duplx"
        margin = true
        paper = "leter"
        [decks.a]
        sorce = "a.csv"
        expect = 3
        [decks.b]
        size = "pokr"
        expect = "two"
        fields = { n = "integr", r = { type = "reference", deck = "a" } }
        cards = [{ name = "B", n = 1, r = "anything" }]
        [rules]
        """,
        head="",
    )
    assert said(found) == [
        'game.toml:1:1 unknown-key: the game has an unknown key "titel" | did you mean "title"?',
        'game.toml:1:1 missing-key: the game has no "format" | the first line of game.toml is format = 1',
        'game.toml:2:1 bad-value: "lots" is not a number of players | write it like "2", "2-4" or "2+"',
        'game.toml:4:1 bad-value: "layout" in [print] cannot be "duplx" | did you mean "duplex"?',
        'game.toml:5:1 bad-value: "margin" in [print] must be text in quotes or a number, not true'
        ' | the paper\'s unprintable edge, such as "5mm"',
        'game.toml:6:1 bad-size: "leter" is not a size | did you mean "letter"?',
        'game.toml:8:1 unknown-key: [decks.a] has an unknown key "sorce" | did you mean "source"?',
        'game.toml:11:1 bad-size: "pokr" is not a size | did you mean "poker"?',
        'game.toml:12:1 bad-value: "expect" in [decks.b] must be a whole number, not "two"'
        " | the total that the counts must come to, such as expect = 52",
        'game.toml:13:12 bad-value: "n" in [decks.b.fields] cannot be "integr" | did you mean "integer"?',
        'game.toml:15:1 missing-key: [rules] has no "source" | a Markdown file, such as source = "rules.md"',
    ]
    assert [card.id for card in found.components["b"].cards] == ["b"]


def test_a_newer_format_is_the_only_thing_reported(game):
    with pytest.raises(GameError, match=r"^game.toml:1:1: this game is in format 2, but .* only format 1$"):
        game("novelty = 1", head="format = 2\n")


@pytest.mark.parametrize(
    ("written", "least", "most"), [("2", 2, 2), ('"2-4"', 2, 4), ('"2 to 4"', 2, 4), ('"2–4"', 2, 4), ('"2+"', 2, 2)]
)
def test_players(game, written, least, most):
    assert game(f"players = {written}\n{DECK}").players == Players(written.strip('"'), least, most)


def test_settings_keep_their_spelling_and_places(game):
    found = game(f"""version = 1.10\ncredits = "Me"\n[print]\npaper = "Letter"\nbleed = "0.125in"\nmargin = 0
[theme]\nday = 2024-01-02T03:04:05Z\n  inks = ["red"]\n{DECK}""")
    assert (found.version, found.credits, found.problems) == ("1.10", ("Me",), ())
    assert found.printing == PrintDefaults(PAPERS["letter"], margin=0, bleed=3.175)
    assert found.theme == {"day": "2024-01-02T03:04:05Z", "inks": ("red",)}
    assert found.origin.place("theme", "inks")[:3] == ("game.toml", 11, 3)


def test_tokens_and_sheets(game):
    found = game("""
        [sheets.score]
        front = "score.svg"
        per_player = 2
        [tokens.coins]
        size = "25mm"
        cards = [{ count = 5 }]
        [tokens.land]
        shape = "hex"
        size = "20"
        cards = [{}]
        """)
    score, coins, land = found.components.values()
    assert found.problems == ()
    assert (score.size, score.per_player, score.cards[0].id, score.cards[0].count) == (None, True, "score", 2)
    assert (coins.size, coins.outline, coins.cards[0].front) == (Size(25, 25), "circle", "token.svg")
    assert land.size == pytest.approx((20, 17.3205), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "code"),
    [("main", "duplicate-name"), ("MAIN", "duplicate-name"), ("Rules", "reserved-name")]
    + [(name, "bad-name") for name in ("../x", "..", "NUL", "a:b", "", "com1.x")],
)
def test_component_names(game, name, code):
    assert [it.code for it in game(f'{DECK}[sheets."{name}"]\nfront = "a.svg"').problems] == [code]


def test_totals(game, said):
    assert said(game("[decks.a]\nexpect = 3\ncards = [{ count = 2 }]")) == [
        'game.toml:4:1 wrong-total: deck "a" has 2 cards, but expects 3 | check the counts, or write expect = 2'
    ]
    assert not game("[decks.a]\ncards = [{ count = 50000 }, { count = 50000 }]").problems
    assert [it.code for it in game("[decks.a]\ncards = [{ count = 50001 }, { count = 50000 }]").problems] == [
        "too-many-pieces"
    ]


KEYS = "decks tokens sheets print rules theme a fields cards type deck default choices many min size count name id"
VALUES = ["1", "-1", "nan", "true", '"a"', '""', '"reference"', '"colour"', "[]", '["a"]', "[[1]]", "{}", "[{a='a'}]"]
PREFIXES = ["", "decks.a.", "decks.a.fields.", "decks.a.fields.a.", "tokens.b.", "sheets.c.", "print."]


@settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(st.tuples(st.sampled_from(PREFIXES), st.sampled_from(KEYS.split())), st.sampled_from(VALUES)))
def test_any_value_at_any_key_gives_placed_problems(game, pairs):
    try:
        problems = game("".join(f"{prefix}{key} = {value}\n" for (prefix, key), value in pairs.items())).problems
    except GameError as failure:
        problems = failure.problems
    assert all(it.file and it.line and it.column and it.hint for it in problems)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ('notes = "x"', "choose from"),
        ("time = 30", "choose from"),
        ('author = "x"', 'did you mean "credits"?'),
        ('paper = "a4"', "it belongs under a [print] line"),
        ('decks.a.style = "x"', "choose from"),
        ('decks.a.template = "x"', 'did you mean "front"?'),
        ("decks.a.count = 2", "give each card its count"),
    ],
)
def test_an_unknown_key_gets_no_wild_guess(game, line, hint):
    (problem,) = game(f'decks.a.cards = [{{ name = "A" }}]\n{line}').problems
    assert problem.hint.startswith(hint)


def test_a_deck_is_read_from_several_files_in_order(game, said):
    files = {"a_csv": "Name,Power\nImp,1\n", "b_toml": '[[cards]]\nname = "Imp"\npower = 2'}
    cards = game('decks.a.source = ["a.csv", "b.toml"]', **files).components["a"].cards
    assert [(card.id, card.fields["power"], card.origin.place().file) for card in cards] == [
        ("imp", 1, "a.csv"),
        ("imp-2", 2, "b.toml"),
    ]
    missing, twice = said(game('decks.a.source = [\n"c.csv",\n"a.csv",\n"./a.csv"]', **files))
    assert missing.startswith("game.toml:4:1 missing-file") and "game.toml:6:1" in twice and "listed twice" in twice


def test_dpi_has_the_range_of_its_flag(game, said):
    deck = 'decks.a.cards = [{ name = "A" }]\nprint.dpi = '
    assert game(deck + "600").printing.dpi == 600
    assert "10 or more" in said(game(deck + "9"))[0] and "4800 or less" in said(game(deck + "4801"))[0]
