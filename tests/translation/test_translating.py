"""A translator's round: write the file, fill it in, build, change the game, refresh."""

import re
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import generator
from generator.building.translating import write_translation
from generator.cli.commands import application
from generator.game import read
from tests.support import Printed, one_deck, toml_cards, write

PAGE = Path(__file__).parents[2] / "docs/translating.md"
TEXT = '<text data-box="5 5 50 20" font-size="4">{}</text>'
CARDS = [{"name": "Spark", "text": "Burn {fire}"}, {"name": "Wall", "text": "Block"}]


def translate(game, **words):
    """Fills in the entries with these originals, as an editor would. Russian, because its phrases are shipped."""
    result = write_translation(read(game), "ru")
    file = read(game).files.root / list(result.files)[-1]
    text = file.read_text("utf-8")
    for old, new in words.items():
        text, count = re.subn(rf'("{re.escape(old)}"(?:\n\S+\.to  )? = )""', rf'\1"{new}"', text)
        assert count, old
    file.write_text(text, "utf-8")
    return file


def found(game):
    return [(each.code, each.card) for each in generator.check(game, generator.Options(lang="ru"))]


@pytest.fixture
def game(tmp_path):
    folder = one_deck(tmp_path / "g", CARDS, front=TEXT.format("{{ card.name }} {{ card.text | rich }}"))
    words = {"Burn {fire}": "Жги {fire}", "Block": "Блок"}
    translate(folder, Test="Тест", Main="Колода", Spark="Искра", Wall="Стена", **words)
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def test_a_translation_is_built_beside_the_original(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert generator.build(game, options=generator.Options(lang="RU", strict=True)).out == Path("output/g-ru")
    printed = Printed(game, tmp_path / "out", lang="ru")
    assert [(each["id"], printed.text_on(each)) for each in printed.pieces][1] == ("wall", "Стена Блок")
    assert printed.pdf().get_metadata_dict()["Title"] == "Тест: Карты"
    assert printed.manifest["options"]["lang"] == "ru"
    assert "Wall Block" in Printed(game, tmp_path / "en").text()


def test_an_unknown_language_lists_the_known(game):
    with pytest.raises(generator.UsageError, match="it is in en, ru"):
        generator.check(game, generator.Options(lang="fr"))


def test_refreshing_loses_nothing(game):
    file = game / "lang/ru.toml"
    edit(file, 'name.from = "Wall"', '# Ask about this.\nname.from = "Wall"')
    before = translate(game).read_text("utf-8")
    write(game, {"cards.toml": toml_cards([{"name": "Wall", "text": "Block twice"}, {"name": "Moat"}])})
    assert ("stale-translation", "wall") in found(game)
    after = translate(game).read_text("utf-8")
    assert all(words in after for words in ("Искра", "Жги", "Стена", "Блок", "# Ask about this."))
    assert found(game) == [("stale-translation", "wall"), ("missing-translation", "moat")]
    assert translate(game).read_text("utf-8") == after
    write(game, {"cards.toml": toml_cards(CARDS)})
    assert translate(game).read_text("utf-8") == before


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Блок", "Очень длинно " * 90, "overflow"),
        ("Жги {fire}", "Жги", "altered-translation"),
        ('"Блок"', "3", "bad-value"),
        ('"Блок"', '"Блок', "bad-toml"),
        ("[decks.main]", '[decks.mian]\ntitle = "x"\n[decks.main]', "unknown-translation"),
    ],
)
def test_faults_are_placed_in_the_translation(game, old, new, code):
    file = game / "lang/ru.toml"
    line = file.read_text("utf-8").partition(old)[0].count("\n") + 1
    edit(file, old, new)
    problems = generator.check(game, generator.Options(lang="ru"))
    assert (code, "lang/ru.toml", line) in [(each.code, each.file, each.line) for each in problems]


def test_a_file_with_errors_is_not_rewritten(game):
    file = game / "lang/ru.toml"
    edit(file, 'text.to   = "Блок"', 'text.ot   = "Блок"')
    before = file.read_bytes()
    with pytest.raises(generator.GameError):
        translate(game)
    assert file.read_bytes() == before


def test_a_file_that_is_not_utf8_is_not_rewritten(game):
    file = game / "lang/ru.toml"
    file.write_bytes(file.read_text("utf-8").encode("cp1251"))
    with pytest.raises(generator.GameError) as refused:
        write_translation(read(game), "ru")
    assert [each.hint for each in refused.value.problems] == ["save it as UTF-8"]


def test_an_empty_file_is_a_start(game):
    write(game, {"lang/ru.toml": ""})
    translate(game, Spark="Искра")


def test_rules_are_missing_then_done_then_stale(tmp_path):
    game = one_deck(tmp_path / "g", [{"name": "1"}], top='[rules]\nsource = "rules.md"', files={"rules.md": "Play."})
    translate(game, Test="Тест", Main="Колода")
    assert found(game) == [("missing-translation", None)]
    write(game, {"lang/ru/rules.md": "Играйте."})
    assert found(game) == []
    write(game, {"rules.md": "Play twice."})
    translate(game)
    assert found(game) == [("stale-translation", None)]
    assert "Играйте." in Printed(game, tmp_path / "out", lang="ru").text(file="rules.pdf")


def test_a_template_prints_the_translation_and_goes_by_the_original(tmp_path):
    body = """{% macro ribbon(words, anchor) %}<text x="9" y="40" font-size="4" text-anchor="{{ anchor }}">
      {{ words | upper }}</text>{% endmacro %}{{ ribbon("Shop", "start") }}
      <text x="9" y="60" font-size="4" font-family="{{ 'Alegreya Sans' }}">Cost {{ 2 ~ " coins" }}
      {{ "magic" if card.name == "Spark" else "" }}</text>"""
    game = one_deck(tmp_path / "g", [{"name": "Spark"}], front=body)
    file = translate(game, Spark="Искра", Shop="Лавка", Cost="Цена", coins="монеты", magic="магия")
    assert tomllib.loads(file.read_text("utf-8"))["labels"].keys() == {"Shop", "Cost", "coins", "magic"}
    printed = Printed(game, tmp_path / "out", lang="ru")
    assert printed.text_on(printed.pieces[0]) == "ЛАВКА Цена 2 монеты магия"


def test_card_files_in_one_folder_keep_their_own_translations(tmp_path):
    write(tmp_path, {"a.csv": "name\nSpark\n", "b.csv": "name\nWall\n"})
    assert translate(tmp_path / "a.csv", Spark="Искра").name == "a.ru.toml"
    translate(tmp_path / "b.csv")
    assert "Искра" in Printed(tmp_path / "a.csv", tmp_path / "out", lang="ru").text()


def test_potions_is_wholly_in_russian(tmp_path):
    printed = Printed("potions-workshop", tmp_path, lang="ru", strict=True)
    pages = [(file.path.name, n + 1) for file in printed.build.files for n in range(file.pages)]
    text = re.sub(r"\S+\.pdf", "", " ".join(printed.text(page, file=name) for name, page in pages))
    assert set(re.findall("[A-Za-z]{2,}", text)) == {"KB", "Games", "DG", "Capital", "printplay"}
    assert "переведён моделью" in text


def test_the_manual_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, file = PAGE.read_text("utf-8"), Path("beach/lang/de.toml")
    filled, stale, *_ = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    for command in re.findall(r"(?m)^\$ printplay (.*)", page):
        assert CliRunner().invoke(application(), command).exit_code == 0, command
        if command.startswith("translate"):
            edit(file, re.sub(r'(to   = )".*"', r'\1""', filled), filled)
    assert Path("output/beach-de/cards.pdf").is_file()
    printed = Printed("beach", "out", lang="de")
    assert "Krabbe" in printed.text() + printed.text(3)
    edit(Path("beach/cards.toml"), "turn another card", "turn two more cards")
    write_translation(read("beach"), "de")
    assert stale in file.read_text("utf-8")


def test_a_template_with_a_condition_is_translated(tmp_path):
    front = '<text data-if="card.name" x="5" y="20" font-size="4">Lantern</text>'
    game = one_deck(tmp_path, [{"name": "Imp"}], front)
    translate(game, Lantern="Фонарь")
    assert "Фонарь" in Printed(game, tmp_path / "out", lang="ru").text()


@pytest.mark.parametrize(
    ("use", "asked"),
    [
        ("{% if card.kind == 'trap' %}!{% endif %}{{ {'trap': 1}[card.kind] }}", False),
        ("{% if card.kind == 'trap' %}{{ card.kind }}{% endif %}", True),
        ("{% if card.kind == 'trap' %}{{ card['kind'] }}{% endif %}", True),
        ("{% if card.kind == 'trap' %}{{ card['ki' ~ 'nd'] }}{% endif %}", True),
        ("{% if card.kind == 'trap' %}{{ (card | roles).kind }}{% endif %}", True),
        ("{% if card.kind == 'trap' %}{% include 'card.svg' %}{% endif %}", True),
    ],
)
def test_a_word_that_only_steers_a_template_is_not_asked_for(tmp_path, use, asked):
    folder = one_deck(tmp_path, [{"name": "Pit", "kind": "trap"}], front=TEXT.format(use))
    assert ("kind.from" in translate(folder).read_text("utf-8")) == asked
