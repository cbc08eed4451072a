"""A build among other files, other threads and a machine that says no."""

import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import generator
from generator.problems import unexpected
from tests.support import Printed, one_deck, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")
FRONT = '<text x="8" y="20" font-size="5">{{ card.name }}</text>'


@pytest.fixture
def game(tmp_path):
    return one_deck(tmp_path / "game", [{"name": "Зима"}, {"name": "B"}], FRONT, FRONT)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_that_no_build_wrote_is_kept(game, tmp_path):
    out = write(tmp_path / "out", {"cards.pdf": "%PDF mine", "cards-kept.pdf": "older"})
    assert [problem.code for problem in Printed(game, out).build.problems] == ["kept-file"]
    assert [(out / name).read_text() for name in ("cards-kept.pdf", "cards-kept-2.pdf")] == ["older", "%PDF mine"]
    assert Printed(game, out).build.problems == ()


def test_the_cut_files_of_a_replaced_pdf_go_with_it(game, tmp_path):
    assert Printed(game, tmp_path / "out", cutter="cricut").build.cut_files
    assert not list(Printed(game, tmp_path / "out", cards="b").out.glob("*-cut-*"))


@pytest.mark.parametrize(
    ("options", "asked"),
    [
        ({}, b"/DuplexFlipLongEdge"),
        ({"backs": "after"}, b"/Simplex"),
        ({"backs": "reversed"}, b"/Simplex"),
        ({"layout": "fold"}, b"/Simplex"),
    ],
)
def test_only_interleaved_backs_ask_the_printer_to_turn_the_sheet(game, tmp_path, options, asked):
    assert b"/Duplex " + asked in (Printed(game, tmp_path / "out", **options).out / "cards.pdf").read_bytes()


def test_threads_can_build_into_one_folder(game, tmp_path):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: generator.build(game, tmp_path / "out"), range(4)))
    assert contents(tmp_path / "out") == contents(generator.build(game, tmp_path / "alone").out)


def test_when_one_file_cannot_be_replaced_none_is(game, tmp_path, monkeypatch):
    before, replace = contents(out := Printed(game, tmp_path / "out").out), Path.replace

    def held(path, target):
        if Path(target).name == "manifest.json" and path.read_bytes() != before["manifest.json"]:
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(generator.GameError, match="Permission denied"):
        Printed(game, out, paper="letter")
    assert contents(out) == before


@pytest.mark.parametrize(("out", "hint"), [("game/game.toml", "takes a folder"), ("n" * 300, "shorter name")])
def test_a_folder_that_cannot_be_made_gets_the_real_cause(game, tmp_path, out, hint):
    with pytest.raises(generator.GameError) as failure:
        generator.build(game, tmp_path / out)
    assert hint in failure.value.problems[0].hint


def test_a_full_disk_gets_the_real_cause(game, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("generator.export.pdf.file.PdfFile._put", full)
    with pytest.raises(generator.GameError) as failure:
        generator.build(game, tmp_path / "out")
    assert "disk is full" in failure.value.problems[0].hint
    assert not (tmp_path / "out").exists()


def test_the_machine_s_refusals_are_not_called_faults_in_the_program():
    faults = MemoryError(), OSError(errno.EMFILE, "Too many open files"), KeyError()
    assert [unexpected(fault).code for fault in faults] == ["out-of-memory", "system-error", "internal"]


@posix
def test_a_request_to_end_while_writing_leaves_nothing(game, tmp_path):
    script = """
import os, signal
from generator import cli
from generator.building import manifest
manifest.write_manifest = lambda *_: os.kill(os.getpid(), signal.SIGTERM)
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", script, "build", game, "--out", tmp_path / "out"], check=False)
    assert (done.returncode, (tmp_path / "out").exists()) == (128 + signal.SIGTERM, False)


@posix
def test_a_closed_standard_error_does_not_stop_a_build_and_pipes_get_utf_8(game, tmp_path):
    (game / "game.toml").write_text(
        'format = 1\ntitle = "Зима"\n[decks.a]\ncards = [{ name = "A" }]\n[theme]\nacent = "red"', "utf-8"
    )
    command = ["sh", "-c", '"$0" -m generator build "$1" --out "$2" 2>&-', sys.executable, game, tmp_path / "out"]
    narrow = os.environ | {"PYTHONUTF8": "0", "LC_ALL": "POSIX", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(command, stdout=subprocess.PIPE, env=narrow, check=False)
    assert (done.returncode, done.stdout.decode().split()[0]) == (0, "Зима")
