import json
import os
import subprocess
import sys

import pytest

from generator.version import VERSION
from tests.support import one_deck, run, run_process

_ENGINE = {"lxml", "jinja2", "reportlab", "pydantic"}


def _imported(*arguments):
    probe = "import atexit, sys, generator.cli; atexit.register(lambda: print(*sys.modules)); generator.cli.main()"
    printed = subprocess.check_output([sys.executable, "-c", probe, *arguments], encoding="utf-8", errors="replace")
    return set(printed.splitlines()[-1].split())


def test_version_and_help_need_none_of_the_engine():
    assert run_process("--version").stdout == f"printplay {VERSION}\n"
    assert "printplay build cards.csv" in (shown := run("build", "--help").stdout)
    assert "<" not in shown
    assert not _imported("--help") & _ENGINE
    assert not _imported("build", "--help") & {*_ENGINE, "generator.cli.new"}


def test_a_plain_deck_loads_nothing_that_only_other_games_need(tmp_path):
    (tmp_path / "cards.csv").write_text("name\nSpark\n")
    (tmp_path / "game.toml").write_text('format = 1\ntitle = "Duel"\n[decks.main]\nsource = "cards.csv"\n')
    imported = _imported("build", tmp_path, "--out", tmp_path / "out")
    assert imported >= _ENGINE
    assert not imported & {"svgwrite", "markdown_it", "rich", "babel", "generator.blocks", "xml.etree"}


def test_list_shows_games_layouts_papers_sizes_and_templates():
    listed = run("list").stdout
    assert all(part in listed for part in ("alchemist-academy", "duplex", "letter", "63.5 x 88.9 mm", "card.svg"))


def test_the_shell_completes_choices():
    line = {"_PRINTPLAY_COMPLETE": "complete_bash", "COMP_WORDS": "printplay build --layout du", "COMP_CWORD": "3"}
    done = subprocess.run([sys.executable, "-m", "generator"], env=os.environ | line, capture_output=True, text=True)
    assert done.stdout.split() == ["duplex"]


def test_build_takes_the_current_folder_and_ends_with_how_to_print(tmp_path):
    game = one_deck(tmp_path / "duel", [{"name": "A"}], back="")
    done = run_process("build", cwd=game)
    assert (done.returncode, done.stderr) == (0, "")
    assert "2 pages  two-sided, flip on the long edge" in done.stdout
    assert (game / "output/duel/cards.pdf").is_file()


def test_a_repeated_problem_is_said_once_but_json_has_each(tmp_path):
    game = one_deck(tmp_path, [{"name": name, "points": 1} for name in "ABCD"], '<text y="9">{{ card.pionts }}</text>')
    done = run("check", game)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        'templates/front.svg:2: error[unknown-field]: no card in "main" has a field "pionts" (4 times: a, b, c, …)',
        '  hint: did you mean "points"?',
        "1 error",
    ]
    problems = json.loads(run("check", game, "--json").stdout)["problems"]
    assert [problem["card"] for problem in problems] == ["a", "b", "c", "d"]
    assert list(problems[0]) == ["severity", "code", "message", "file", "line", "column", "card", "hint"]


def test_strict_counts_warnings_as_errors(tmp_path):
    (tmp_path / "cards.csv").write_bytes("name\nÉpée\n".encode("cp1252"))
    assert run("check", "cards.csv", cwd=tmp_path).returncode == 0
    assert run("check", "cards.csv", "--strict", cwd=tmp_path).returncode == 1
    assert run("check", "cards.csv", "--strict", "--ignore", "guessed-encoding", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--paper", "leter"], 'did you mean "letter"?'),
        (["--layout", "sleve"], 'did you mean "sleeve"?'),
        (["--margin", "200mm"], "leaves nothing"),
        (["--only", "mian"], 'did you mean "main"?'),
        (["--card", "sprak"], 'did you mean "spark"?'),
        (["--players", "9"], "is for 2-4 players"),
    ],
)
def test_wrong_usage_exits_2(tmp_path, flags, said):
    done = run("build", *flags, cwd=one_deck(tmp_path, [{"name": "Spark"}], top='players = "2-4"'))
    assert done.returncode == 2
    assert said in done.stderr
    assert not (tmp_path / "output").exists()


def test_translate_takes_a_lone_code_in_a_games_folder(tmp_path):
    assert run("translate", "de", cwd=one_deck(tmp_path, [{"name": "Spark"}])).returncode == 0
    assert "Spark" in (tmp_path / "lang/de.toml").read_text("utf-8")


def test_an_out_that_is_a_file_is_an_error(tmp_path):
    game = one_deck(tmp_path, [{"name": "A"}])
    done = run_process("build", game, "--out", game / "game.toml")
    assert done.returncode == 1
    assert "error[cannot-write]" in done.stderr
