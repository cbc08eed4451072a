"""The program's own phrases: their catalogue, the Russian that ships, and plural forms."""

import ast
from pathlib import Path

import pytest

import generator
from generator.files import BUILT_IN
from generator.game.wording import BLANK, fill_phrase, language_name, plural_forms
from generator.templating.bilingual.labels import say_literals, typed_labels
from generator.translation.shipped import shipped_phrases
from generator.translation.texts import has_words
from generator.translation.translatable import program_phrases
from tests.support import Printed, one_deck

TEMPLATES = [
    path for path in sorted(BUILT_IN.rglob("*")) if path.suffix in (".svg", ".md") and "starter" not in path.parts
]


def said_in_source():
    for path in sorted(Path(generator.__file__).parent.rglob("*.py")):
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if "say(" in source else ():
            called = getattr(node, "func", None)
            if "say" in (getattr(called, "id", None), getattr(called, "attr", None)) and path.name != "views.py":
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno} must pass a literal"
                yield node.args[0].value
    for path in TEMPLATES:
        yield from say_literals(path.read_text("utf-8"))


def test_the_catalogue_lists_what_the_source_says():
    assert sorted(program_phrases()) == sorted(set(said_in_source()))


def test_built_in_templates_have_no_words_typed_into_them():
    typed = [label for path in TEMPLATES for label in typed_labels(path.read_text("utf-8"))]
    assert typed
    assert not list(filter(has_words, typed))


def test_russian_has_every_phrase_with_its_blanks():
    russian = shipped_phrases("ru")
    assert sorted(russian) == sorted(program_phrases())
    for phrase, wording in russian.items():
        assert isinstance(wording, str) or tuple(wording) == plural_forms("ru")
        for text in [wording] if isinstance(wording, str) else wording.values():
            assert set(BLANK.findall(text)) == set(BLANK.findall(phrase)), phrase


@pytest.mark.parametrize(
    ("count", "word"),
    [(1, "игрок"), (3, "игрока"), (11, "игроков"), (21, "игрок"), ("2-4", "игрока"), ("2–6", "игроков")],
)
def test_plural_forms(count, word):
    assert fill_phrase(shipped_phrases("ru")["{count} players"], "ru-RU", {"count": count}) == f"{count} {word}"


def test_a_language_without_known_rules_has_two_forms():
    assert plural_forms("qqq") == ("one", "other")
    assert plural_forms("ja") == ("other",)


def test_a_language_is_named_in_itself():
    assert [language_name(code) for code in ("de", "ru", "pt-BR", "qqq")] == [
        "Deutsch",
        "Русский",
        "Português (BR)",
        "qqq",
    ]


def test_a_russian_game_needs_no_file(tmp_path):
    top = 'language = "ru"\nplayers = "2-4"\n[rules]\nsource = "rules.md"\n[reference]'
    files = {"rules.md": "> [!example]\n> Текст\n"}
    printed = Printed(one_deck(tmp_path / "g", [{"name": "Щит", "count": 2}], top=top, files=files), tmp_path / "out")
    assert printed.build.problems == ()
    assert "стр. 1 из 1" in printed.text()
    assert "Правила · 2-4 игрока" in printed.text(file="rules.pdf")
    assert "пример" in printed.text(file="rules.pdf").casefold()
    assert "2 карты" in printed.text(file="reference.pdf")


def test_a_game_in_another_language_can_translate_just_the_phrases(tmp_path):
    files = {"lang/de.toml": 'format = 1\n[phrases]\n"page {number} of {total}" = "Seite {number} von {total}"\n'}
    game = one_deck(tmp_path / "g", [{"name": "Schild"}], top='language = "de"', files=files)
    printed = Printed(game, tmp_path / "out")
    assert "Seite 1 von 1" in printed.text()
    (problem,) = printed.build.problems
    assert "of the program's own phrases" in problem.message
