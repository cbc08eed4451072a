"""Edits of TOML and tables change what they are about, and no other byte."""

import csv
import io
import random
import re
import tomllib
from copy import deepcopy

import pytest

from generator.editing.errors import EditError
from generator.editing.formats.delimited import DelimitedText
from generator.editing.formats.text_file import TextFile
from generator.editing.formats.toml import TomlDocument
from generator.game.toml.file import value_at

MESSY = '''#:schema game.json
format=1   # note 1
title = 'Duel'
theme.accent = "teal" # note 2

[decks."a b"]
  cards = [   # note 3
    { name = "Imp", cost = [1, 2] },  # note 4
    # note 5
    {name="Elf"}
  ]

# note 6
[[cards]]
name = """
Two
lines"""
tags = [ 'x',"y", ]

[[ cards ]] # note 7
name = \'\'\'raw\'\'\'
_each.rank = [1, 2]
[cards.more]
deep = { a.b = 1, c = {} }

[print]
bleed = 1_0.50'''
TEXTS = [
    "",
    "plain",
    'say "go"',
    "it's",
    "a\nb",
    "\nlead",
    "back\\slash\\",
    '"""',
    "'''",
    "{{ 7 * 7 }}",
    "é♥\t#,;",
    'end"',
]


def paths(value, path=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from paths(item, (*path, key))


def random_value(rng):
    return rng.choice([*TEXTS, 3, -1.5, True, [rng.choice(TEXTS), 2], {"k é": rng.choice(TEXTS)}])


def changed_stretch(before, after):
    """What is left of `before` without the start and end that it shares with `after`."""
    while before and before[:1] == after[:1]:
        before, after = before[1:], after[1:]
    while before and before[-1:] == after[-1:]:
        before, after = before[:-1], after[:-1]
    return before


@pytest.mark.parametrize("path", list(paths(tomllib.loads(MESSY))), ids=str)
def test_setting_or_adding_a_toml_value_touches_only_that_value(path):
    document, rng = TomlDocument.parse("game.toml", MESSY), random.Random(str(path))
    old = document.get(*path)
    for _ in range(6):
        value = random_value(rng)
        if isinstance(old, dict):
            edited, place = document.set({(*path, "new"): value}), (*path, "new")
        elif isinstance(old, list):
            index, value = rng.randint(0, len(old)), {"name": value}
            edited, place = document.insert(path, index, value), (*path, index)
        else:
            edited, place = document.set({path: value}), path
        assert value_at(tomllib.loads(edited.text), place) == value
        if isinstance(old, dict | list):
            kept = iter(edited.text)
            assert all(char in kept for char in MESSY), "something was taken out"
        else:
            assert "=" not in (lost := changed_stretch(MESSY, edited.text)) and "note" not in lost


def test_any_run_of_toml_edits_means_what_was_asked_and_keeps_every_comment():
    for seed in range(40):
        rng, document = random.Random(seed), TomlDocument.parse("game.toml", MESSY)
        for _ in range(8):
            model = deepcopy(document.values)
            path = rng.choice(list(paths(model)))
            parent, old = value_at(model, path[:-1]), value_at(model, path)
            if isinstance(old, list) and old:
                order = rng.sample(range(len(old)), len(old))
                document, parent[path[-1]] = document.reorder(path, order), [old[index] for index in order]
            elif isinstance(path[-1], str) and rng.random() < 0.4:
                key = f"key {rng.random()}"
                document, parent[key] = document.rename([path], key), parent.pop(path[-1])
            elif len(parent) > 1 and (len(path) > 3 or path[0] in ("cards", "theme", "print", "format")):
                document = document.set({path: None})
                del parent[path[-1]]
            assert tomllib.loads(document.text) == model
        assert sorted(re.findall(r"# note \d", document.text)) == [f"# note {n}" for n in range(1, 8)]


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("a = 'x' # c\n", {("a",): "y"}, "a = 'y' # c\n"),
        ("a = 'x'", {("a",): "it's"}, 'a = "it\'s"'),
        ("a = 1.50\n", {("a",): 1.5}, "a = 1.50\n"),
        ('a = [\n  "x", # c\n]\n', {("a",): ["x", "y"]}, 'a = [\n  "x", # c\n  "y",\n]\n'),
        ("a = 1\n\n[b]\n", {("theme", "ink"): "red"}, 'a = 1\n\n[b]\n\n[theme]\nink = "red"\n'),
        ("[decks.a]\n\n[b]\n", {("decks", "a", "cards"): [{"n": 1}]}, "[decks.a]\n\n[[decks.a.cards]]\nn = 1\n\n[b]\n"),
        ("[[c]]\nn = 1\n\n[[c]]\nn = 2\n", {("c", 1): None}, "[[c]]\nn = 1\n"),
        ("[[c]]\nn = 1\n[[c]]\n", {("c", 0, "n"): 2, ("c", 1, "n"): "a\nb"}, '[[c]]\nn = 2\n[[c]]\nn = """\na\nb"""\n'),
    ],
)
def test_toml_is_written_as_a_person_would(before, changes, after):
    assert TomlDocument.parse("game.toml", before).set(changes).text == after


def test_a_moved_card_takes_its_comment_and_its_spelling():
    document = TomlDocument.parse("cards.toml", "# top\n[[cards]]\nn = 'a'\n\n# on b\n[[cards]]\nn = 0x2\n")
    assert document.reorder(("cards",), [1, 0]).text == "# top\n# on b\n[[cards]]\nn = 0x2\n\n[[cards]]\nn = 'a'\n"


def read_table(text, separator):
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in (row + [""] * 5)[:5]] for row in rows]


@pytest.mark.parametrize("separator", ",;\t")
def test_table_edits_agree_with_the_csv_module_and_leave_other_cells_as_written(separator):
    spellings = ["", "bare", '"quoted"', "  padded ", '"a ""b"" c"', f'"x{separator}y"', '"two\nlines"', '5" nail']
    for seed in range(60):
        rng = random.Random(seed)
        written = [[f"row{n}", *rng.choices(spellings, k=3 if n == 0 else rng.randint(1, 3))] for n in range(4)]
        rows = [separator.join(row) for row in written]
        ending = rng.choice(["", "\n"])
        text, lines = "\n".join(rows) + ending, [1 + n + "".join(rows[:n]).count("\n") for n in range(4)]
        table, model = DelimitedText(text, separator), read_table(text, separator)
        row, column, value = rng.randrange(4), rng.randint(1, 4), rng.choice(TEXTS)

        edited = table.set_cells({(lines[row], column): value})
        wanted = deepcopy(model)
        wanted[row][column] = value.strip()
        assert read_table(edited, separator) == wanted
        assert changed_stretch(text, edited) in [*written[row], "", "", ""][column]

        assert table.reorder_rows(lines[1:], [2, 0, 1]) == "\n".join(rows[n] for n in (0, 3, 1, 2)) + ending
        assert table.remove_rows([lines[1], lines[3]]) == f"{rows[0]}\n{rows[2]}{ending}"
        added = read_table(table.insert_rows(lines[row], [{0: "new", 2: value}]), separator)
        assert added == [*model[: row + 1], ["new", "", value.strip(), "", ""], *model[row + 1 :]]
        assert DelimitedText(table.add_column(1, "extra"), separator).remove_column(1, 4) == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ends", [["\n"] * 3, ["\r\n"] * 3, ["\r"] * 3, ["\r\n", "\n", "\r\n"], ["\n", "\r\n", ""]])
def test_a_file_keeps_its_encoding_its_mark_and_each_line_s_end(codec, ends):
    def saved(*lines):
        return "".join(line + end for line, end in zip(lines, ends, strict=True)).encode(codec)

    file = TextFile("cards.csv", saved("name,text", "Épée,café crème", "Imp,old"))
    assert file.encode(file.text.replace("crème", "noir")) == saved("name,text", "Épée,café noir", "Imp,old")


def test_a_sign_that_the_encoding_lacks_is_refused():
    with pytest.raises(EditError, match='cp1251, which has no "♥"'):
        TextFile("cards.csv", "имя".encode("cp1251"), "cp1251").encode("♥")
