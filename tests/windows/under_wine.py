"""Every command, run by a Windows Python under wine. `make test-windows` runs this file; `make test` does not."""

import json
import os
import re
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest

from generator.cli.commands import application
from tests.support import one_deck, run_process

TOP = Path(os.environ["PRINTPLAY_WINDOWS"]).resolve()
PYTHON = ["wine", str(TOP / "python/python.exe")]
RAN = set()


def environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "PYTHON"))}
    # Microsoft's C library comes with that Python, and has the functions that numpy misses in wine's.
    return kept | {"WINEPREFIX": str(TOP / "prefix"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b"}


def python(*arguments, cwd, status=0):
    """Python starts under wine only if its streams are pipes."""
    command = [*PYTHON, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment(), input=b"", capture_output=True, timeout=600, check=False)
    said = (done.stdout + done.stderr).decode()
    assert done.returncode == status, said
    return said


def printplay(*arguments, **options):
    RAN.add(arguments[0])
    return python("-m", "generator", *arguments, **options)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_bundled_games_are_the_same_bytes_as_on_linux(tmp_path):
    printplay("build", "--all", "--strict", "--paper", "a4", "--out", "windows", cwd=tmp_path)
    assert run_process("build", "--all", "--paper", "a4", "--out", "linux", cwd=tmp_path).returncode == 0
    windows, linux = contents(tmp_path / "windows"), contents(tmp_path / "linux")
    assert len(windows) > 30
    assert [name for name in linux if windows.get(name) != linux[name]] == []


def test_a_script_with_no_guard_builds_on_several_cores(tmp_path):
    one_deck(tmp_path / "game", [{"name": f"Card {n}", "text": f"Draw {n} {{star}}."} for n in range(3000)])
    (tmp_path / "script.py").write_text(
        "import multiprocessing, generator\n"
        "busy = []\n"
        "note = lambda *_: busy.append(len(multiprocessing.active_children()))\n"
        "generator.build('game', 'windows', generator.Options(paper='a4'), progress=note)\n"
        "print('workers', max(busy))\n"
    )
    assert [int(count) > 0 for count in re.findall(r"workers (\d+)", python("script.py", cwd=tmp_path))] == [True]
    assert run_process("build", "game", "--paper", "a4", "--out", "linux", cwd=tmp_path).returncode == 0
    assert contents(tmp_path / "windows") == contents(tmp_path / "linux")


def test_a_designer_s_commands(tmp_path):
    def here(*arguments, **options):
        return printplay(*arguments, cwd=tmp_path, **options)

    assert "alchemist-academy" in here("list")
    assert "Зима" in here("new", "Зима")
    assert json.loads(here("check", "Зима", "--json", "--strict")) == {"problems": []}
    assert "decks" in json.loads(here("schema"))["properties"]
    assert json.loads(here("stats", "Зима", "--json"))["decks"]
    here("translate", "Зима", "de")
    assert (tmp_path / "Зима/lang/de.toml").is_file()
    here("calibrate", "--save", "home", "--x", "1mm")
    here("build", "Зима", "--printer", "home")
    assert "Recorded" in here("printed", "Зима")
    assert "Nothing has changed" in here("build", "Зима", "--changed")
    here("export", "Зима", "--to", "png", "--dpi", "50", "--out", "pictures")
    assert list((tmp_path / "pictures").glob("*.png"))
    here("release", "Зима", "--out", "pack")
    assert (tmp_path / "pack/Зима.zip").is_file()
    assert "`url`" in here("pull", "Зима", status=1)


def test_a_pdf_comes_back_in(tmp_path):
    one_deck(tmp_path / "game", [{"name": f"Card {n}", "text": "Draw."} for n in range(9)])
    printplay("build", "game", "--out", "out", cwd=tmp_path)
    printplay("new", "again", "--from", "out/cards.pdf", cwd=tmp_path)
    assert json.loads(printplay("stats", "again", "--json", cwd=tmp_path))["decks"][0]["cards"] == 9


def test_a_pdf_that_is_open_in_a_viewer_stops_the_build_with_every_file_as_it_was(tmp_path):
    one_deck(tmp_path / "game", [{"name": "A"}])
    printplay("build", "game", "--out", "out", "--paper", "a4", cwd=tmp_path)
    before = contents(tmp_path / "out")
    script = "from generator import cli; held = open('out/print-guide.pdf', 'rb'); cli.main()"
    assert "viewer" in python(
        "-c", script, "build", "game", "--out", "out", "--paper", "letter", cwd=tmp_path, status=1
    )
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize("command", ["preview", "edit"])
def test_the_page_is_served(tmp_path, command):
    RAN.add(command)
    one_deck(tmp_path, [{"name": "Imp"}])
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [*PYTHON, "-u", "-m", "generator", command, "--no-open"]
    with subprocess.Popen(words, cwd=tmp_path, env=environment(), **pipes) as server:
        try:
            address = re.search(r"http://[\w.]+:\d+", server.stdout.readline().decode())[0]
            direct, deadline = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic() + 60
            while not (state := json.load(direct.open(f"{address}/api/state")))["settled"]:
                assert time.monotonic() < deadline
                time.sleep(0.1)
            picture = state["components"][0]["cards"][0]["faces"]["front"]["picture"]
            assert direct.open(address + picture).read().startswith(b"\x89PNG")
        finally:
            server.kill()


def test_every_command_has_been_run():
    assert {command.name for command in application().registered_commands} == RAN
