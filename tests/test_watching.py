"""Which changes to a game's folder count as a save, and `build --watch`."""

import subprocess
import sys
from contextlib import closing
from threading import Timer

import pypdfium2 as pdfium
import pytest

import generator
from generator.game import read
from generator.watching import Watcher
from tests.support import one_deck, run_process, svg, toml_cards, write

FRONT = '<text x="8" y="20" font-size="5">{{ card.name }}</text>'


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr("generator.watching._QUIET_SECONDS_IF_EMPTY", 0)


def watching(target):
    watcher = Watcher()
    watcher.add_game(str(target))
    watcher.follow("game", (game := read(target)).files)
    generator.check(game)
    return watcher


@pytest.mark.usefixtures("_impatient")
def test_every_source_counts_and_nothing_else_does(tmp_path):
    front = FRONT + '<image href="art/there.svg"/><image href="art/new/lacking.svg"/>{{ icon("mark", 8, 8, 8) }}'
    files = {"rules.md": "# Rules", "icons/mark.svg": svg(""), "art/there.svg": svg("")}
    watcher = watching(one_deck(tmp_path, [{"name": "A"}], front, top='[rules]\nsource = "rules.md"', files=files))
    others = ["output/game/cards.pdf", "notes.txt", "~$cards.xlsx", "icons/.mark.svg.swp", "icons/mark.svg~"]
    write(tmp_path, dict.fromkeys([*others, ".git/index", "art/unused.png"], "x"))
    assert watcher.look() == set()
    sources = {name: name for name in ("game.toml", "cards.toml", "templates/front.svg", *files, "art/new/lacking.svg")}
    for name, noticed in (
        sources | {"icons/new.svg": "icons", "fonts/a/b.ttf": "fonts", "lang/de.toml": "lang"}
    ).items():
        write(tmp_path, {name: "changed"})
        assert watcher.look() == {tmp_path / noticed}
    (tmp_path / "rules.md").unlink()
    assert watcher.look() == {tmp_path / "rules.md"}


def test_a_card_file_is_watched_apart_from_its_neighbours(tmp_path):
    watcher = watching(write(tmp_path, {"cards.csv": "name\nA\n"}) / "cards.csv")
    write(tmp_path, {"other.csv": "name\n", "draft": "name\nB\n"})
    assert watcher.look() == set()
    with closing(watcher.changes()) as changes:
        (tmp_path / "draft").replace(tmp_path / "cards.csv")
        assert next(changes) == {tmp_path / "cards.csv"}


def test_a_save_that_empties_the_file_first_is_one_change(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.watching._QUIET_SECONDS_IF_EMPTY", 2)
    watcher = watching(one_deck(tmp_path, [{"name": "A"}], FRONT))
    write(tmp_path, {"cards.toml": ""})
    rest = Timer(0.05, write, [tmp_path, {"cards.toml": "# saved"}])
    rest.start()
    assert watcher.look() == {tmp_path / "cards.toml"}
    rest.join()
    assert watcher.look() == set()


def test_a_save_in_the_middle_of_a_build_is_not_lost(tmp_path):
    game = read(one_deck(tmp_path, [{"name": "A"}], FRONT))
    write(tmp_path, {"cards.toml": "# saved"})
    watcher = Watcher()
    watcher.follow("game", game.files)
    assert watcher.look() == {tmp_path / "cards.toml"}


def test_build_watch_survives_errors_and_keeps_the_last_pdfs(tmp_path):
    one_deck(tmp_path, [{"name": "First"}], FRONT)
    command = [sys.executable, "-m", "generator", "build", "--watch", "--out", "."]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", **pipes) as process:
        limit = Timer(60, process.kill)
        limit.start()

        def until(ending):
            lines = [next(process.stdout)]
            while not lines[-1].startswith(ending):
                lines.append(next(process.stdout))
            return lines

        try:
            until("Watching for changes")
            first = (tmp_path / "cards.pdf").read_bytes()
            write(tmp_path, {"cards.toml": "[[cards]\n"})
            lines = until("Nothing was written")
            assert lines[0].endswith(" cards.toml changed\n")
            assert lines[1].startswith("cards.toml:1:")
            assert (tmp_path / "cards.pdf").read_bytes() == first
            write(tmp_path, {"cards.toml": toml_cards([{"name": "Second"}])})
            assert until("Rebuilt")[1:] == ["Rebuilt 2 PDFs in .\n"]
            assert (
                "Second" in pdfium.PdfDocument((tmp_path / "cards.pdf").read_bytes())[0].get_textpage().get_text_range()
            )
        finally:
            limit.cancel()
            process.terminate()
        assert process.stdout.read() == ""
    assert process.returncode == 0 or sys.platform == "win32"


def test_build_watch_needs_one_game(tmp_path):
    assert run_process("build", "--watch", "--all", cwd=tmp_path).returncode == 2
    assert "missing-game" in run_process("build", "--watch", cwd=tmp_path).stderr


def test_a_base_is_watched_even_while_it_cannot_be_read(tmp_path):
    write(tmp_path, {"base/game.toml": "format = ", "house/game.toml": 'format = 1\nextends = "../base"'})
    watcher = Watcher()
    watcher.add_game(str(tmp_path / "house"))
    write(tmp_path, {"base/game.toml": "format = 1\n"})
    assert watcher.look() == {tmp_path / "base/game.toml"}
