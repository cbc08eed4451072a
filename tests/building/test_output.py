import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image

import generator
from tests.support import HEAD, Printed, one_deck, run_process, svg, write

SHEET = '[sheets.pad]\nfront = "pad.svg"\n'
PAD = {"templates/pad.svg": svg('<rect width="9" height="9"/>', "0 0 {{ deck.width }} {{ deck.height }}")}


FERRY = Path(__file__).parents[1] / "compatibility/format-1/ferry"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_game_gives_the_same_bytes_in_any_process_and_place(tmp_path, monkeypatch):
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        assert run_process("build", FERRY, "--out", tmp_path / seed).returncode == 0
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_one_picture_on_fifty_cards_is_stored_once(tmp_path):
    picture = io.BytesIO()
    Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(480_000)).save(picture, "PNG")
    front = '<image href="art.png" width="40" height="40"/><text x="9" y="60" font-size="4">{{ card.name }}</text>'
    game = one_deck(tmp_path, [{"name": f"N{n}"} for n in range(50)], front, files={"art.png": picture.getvalue()})
    assert 480_000 < (Printed(game, tmp_path / "out").out / "cards.pdf").stat().st_size < 520_000


def test_the_manifest_lists_the_whole_game_whatever_was_printed(tmp_path):
    game = one_deck(tmp_path, [{"name": "Spark", "count": 3}, {"name": "Dew"}, {"name": "Unused", "count": 0}])
    manifest = Printed(game, tmp_path / "out", cards=("dew",)).manifest
    assert [(row["id"], row["count"]) for row in manifest["inventory"]] == [("spark", 3), ("dew", 1)]
    box = [9.75, 15.15, 63.5, 88.9]
    piece = {
        "component": "main",
        "id": "dew",
        "side": "front",
        "file": "cards.pdf",
        "page": 1,
        "box": box,
        "rotation": 0,
    }
    assert manifest["pieces"] == [piece]


def test_fingerprints_follow_the_face_and_not_the_order_or_paper(tmp_path):
    def prints(cards, **options):
        inventory = Printed(one_deck(tmp_path, cards, top=SHEET, files=PAD), tmp_path / "out", **options).manifest[
            "inventory"
        ]
        return {row["id"]: row["fingerprints"] for row in inventory}

    a, b = {"name": "A", "text": "one"}, {"name": "B", "text": "two"}
    before = prints([a, b])
    assert prints([b, a], paper="letter", layout="single") == before
    after = prints([a, {**b, "text": "too"}])
    assert [name for name in before if before[name] != after[name]] == ["b"]


def test_a_failed_or_interrupted_build_leaves_the_previous_files(tmp_path, monkeypatch):
    out = Printed(one_deck(tmp_path, [{"name": "A"}]), tmp_path / "out").out
    before = contents(out)
    with pytest.raises(generator.GameError):
        generator.build(one_deck(tmp_path, [{"name": "B", "text": "{nothing}"}]), out)
    opened = Path.open

    def interrupted(path, *arguments, **keywords):
        if "manifest.json." in path.name:
            raise KeyboardInterrupt
        return opened(path, *arguments, **keywords)

    monkeypatch.setattr(Path, "open", interrupted)
    with pytest.raises(KeyboardInterrupt):
        generator.build(one_deck(tmp_path, [{"name": "C"}]), out)
    assert contents(out) == before


def test_only_a_full_build_removes_stale_files_and_only_its_own(tmp_path):
    out = Printed(one_deck(tmp_path, [{"name": "A"}], top=SHEET, files=PAD), tmp_path / "out").out
    write(tmp_path, {"out/mine.pdf": "", "outside.pdf": "", "out/notes.txt": ""})
    manifest = json.loads((out / "manifest.json").read_text())
    manifest["files"] += ["../outside.pdf", str(tmp_path / "outside.pdf"), "notes.txt", "\0.pdf", 7]
    (out / "manifest.json").write_text(json.dumps(manifest))
    game = one_deck(tmp_path, [{"name": "A"}])
    Printed(game, out, only=("main",))
    assert "pad.pdf" in contents(out)
    Printed(game, out)
    assert not {"pad.pdf"} & set(contents(out))
    assert {"cards.pdf", "manifest.json", "mine.pdf", "notes.txt"} <= set(contents(out))
    assert (tmp_path / "outside.pdf").exists()


def test_no_build_overwrites_a_source(tmp_path):
    game = write(tmp_path, {"game.toml": HEAD + '[rules]\nsource = "rules.pdf"', "rules.pdf": "# Rules"})
    with pytest.raises(generator.GameError, match="one of the game's own files"):
        generator.build(game, game)
    assert (game / "rules.pdf").read_text() == "# Rules"


def test_the_api_is_what_it_lists():
    assert all(getattr(generator, name) for name in generator.__all__)
    game = generator.load("alchemist-academy")
    assert isinstance(game, generator.Game)
    with pytest.raises(AttributeError):
        game.title = "Changed"
    with pytest.raises(generator.UsageError, match='did you mean "duplex"'):
        generator.Options(layout="duplx")
