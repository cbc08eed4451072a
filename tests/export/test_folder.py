"""What an export calls its files, and what it does to the folder that they go in."""

import hashlib
import multiprocessing
import re
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import generator
from generator import workers
from generator.building.publishing.exporting import ExportOptions, export_game
from generator.export import making
from generator.export.names import face_stem
from generator.export.targets import TARGETS
from generator.files import special_on_windows
from generator.game import read
from generator.problems import GameError
from tests.export.exported import BACK, FRONT, coloured, contents, export
from tests.support import one_deck

AWKWARD = [
    "con",
    "Fire",
    "fire",
    "a_b",
    "a-b",
    "a/b",
    "..",
    "straße",
    "strasse",
    "ı",
    "i",
    "οδοσ",
    "οδος",
    "é",
    "e\u0301",
]


@given(st.lists(st.text(min_size=1), unique=True))
@example([*AWKWARD, "龍" * 200, "龍" * 201])
def test_names_are_portable_and_distinct(ids):
    names = [face_stem(one, card=other, role="front") + ".png" for one in ids[:4] for other in ids]
    for fold in (str.casefold, str.upper):
        assert len({unicodedata.normalize("NFD", fold(name)) for name in names}) == len(names)
    for name in names:
        assert len(name.encode()) < 140 and not special_on_windows(name)
        assert not re.search(r'[<>:"/\\|?*\x00-\x20]|^[-.]', name)


def test_files_stay_the_same_when_cards_are_reordered_or_added(tmp_path):
    cards = [card | {"rear": "#000000"} for card in coloured(3)]
    before = export(one_deck(tmp_path / "a", cards, FRONT, BACK), tmp_path / "before", "png", dpi=10)
    changed = [coloured(4)[3], *reversed(cards)]
    export(one_deck(tmp_path / "b", changed, FRONT, BACK), tmp_path / "after", "png", dpi=10)
    assert {path.name for path in before.files} == {"main_back.png", *(f"main_card-{n}_front.png" for n in range(3))}
    assert all((tmp_path / "after" / path.name).read_bytes() == path.read_bytes() for path in before.files)


def test_exports_share_a_folder_with_a_build_and_repeat_their_bytes(tmp_path):
    game, out = one_deck(tmp_path / "game", coloured(1), FRONT), tmp_path / "out"
    generator.build(game, out)
    for to in TARGETS:
        before = contents(out)
        export(game, out, to)
        assert before.items() < contents(out).items()
    before = contents(out)
    for to in TARGETS:
        export(game, out, to)
    generator.build(game, out)
    assert contents(out) == before


def test_only_a_full_export_tidies_up_and_only_its_own_untouched_files(tmp_path):
    game, out = tmp_path / "game", tmp_path / "out"
    export(one_deck(game, coloured(3), FRONT), out, "svg")
    (out / "main_card-2_front.svg").write_text("retouched")
    (out / "main_mine_front.svg").write_text("mine")
    export(one_deck(game, coloured(1), FRONT), out, "svg", cards=("card-0",))
    before = set(contents(out))
    export(game, out, "svg")
    assert before - set(contents(out)) == {"main_card-1_front.svg"}


def test_a_record_from_elsewhere_removes_no_source_build_or_outside_file(tmp_path):
    game = one_deck(tmp_path / "game", coloured(1), FRONT)
    generator.build(game, game)
    (tmp_path / "outside.svg").write_text("mine")
    names = ["game.toml", "cards.pdf", "manifest.json", "../outside.svg", "templates/front.svg"]
    lines = (f"{hashlib.sha256((game / name).read_bytes()).hexdigest()}  {name}\n" for name in names)
    (game / ".printplay-svg").write_text("".join(lines))
    export(game, game, "svg")
    assert all((game / name).exists() for name in names)


def test_a_source_is_never_replaced(tmp_path):
    game = one_deck(tmp_path, coloured(1), deck='front = "main_card-0_front.svg"')
    (game / "templates").mkdir()
    (game / "templates/main_card-0_front.svg").write_text(FRONT)
    with pytest.raises(GameError, match="game's own files"):
        export(game, game / "templates", "svg")


def test_processes_give_the_same_bytes_and_an_interruption_leaves_no_trace(tmp_path, monkeypatch):
    game, out, busy = one_deck(tmp_path / "game", coloured(7), FRONT), tmp_path / "out", []

    def exported(fail_at=None):
        def progress(doing, done, total):
            if doing == "Exporting":
                busy.append(len(multiprocessing.active_children()))
                if done == fail_at:
                    raise KeyboardInterrupt

        busy.clear()
        export_game(read(str(game)), out, ExportOptions(to="png", dpi=20), generator.Options(), progress)
        return contents(out)

    monkeypatch.setattr(workers, "cores", lambda: 1)
    alone = exported()
    assert busy == [0] * 7
    monkeypatch.setattr(making, "_BATCH_FILES", 1)
    for name, value in {"cores": lambda: 2, "_WORTH_FORKING": 0, "_WORTH_SPAWNING": 0}.items():
        monkeypatch.setattr(workers, name, value)
    assert exported() == alone
    assert max(busy) == 1
    one_deck(game, coloured(7), BACK)
    with pytest.raises(KeyboardInterrupt):
        exported(fail_at=2)
    assert (contents(out), multiprocessing.active_children()) == (alone, [])
