"""Reprints as arithmetic: no faces are drawn, and a fingerprint is any word."""

import json
import tempfile
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.cli.changes import show_changes
from generator.problems import GameError, UsageError
from generator.proofing.options import Options
from generator.reprints.changes import Changes, Removal, compare_designs, find_changes
from generator.reprints.inventory import DesignRecord
from generator.reprints.records import GENERATOR, as_row
from generator.reprints.table import record_printed
from generator.scene.fingerprint import METHOD

GAME = SimpleNamespace(
    name="game",
    title="Test",
    files=SimpleNamespace(read=()),
    components={"main": SimpleNamespace(name="main", kind="deck", unique=False)},
)


def deck(*cards, back=None, **flags):
    """Each card is a name, a text and a count. Repeated names are numbered, as the reader does."""
    seen, stock = Counter(), []
    for name, text, count in cards:
        seen[name] += 1
        prints = {"front": f"{name}:{text}", **({"back": back} if back else {})}
        stock.append(DesignRecord("main", f"{name}-{seen[name]}", name, count, prints, **flags))
    return stock


def manifest(out, stock, copies=None, **options):
    copies = {(each.component, each.id): each.count for each in stock} if copies is None else copies
    written = {
        "format": 1,
        "generator": GENERATOR,
        "game": {"name": "game", "title": "Test"},
        "options": options,
        "fingerprint_version": METHOD,
        "inventory": [as_row(each) for each in stock],
        "pieces": [
            {"component": name, "id": card, "side": "front"} for (name, card), n in copies.items() for _ in range(n)
        ],
    }
    (out / "manifest.json").write_text(json.dumps(written))
    return written


def test_each_kind_of_change():
    before = deck(("A", "x", 2), ("B", "x", 3), ("C", "x", 1), ("D", "x", 1), ("E", "x", 1))
    after = deck(("E", "x", 1), ("A", "y", 2), ("B", "x", 1), ("D", "x", 4), ("F", "x", 1))
    changes = compare_designs(before, after)
    assert changes.copies == {("main", "A-1"): 2, ("main", "D-1"): 3, ("main", "F-1"): 1}
    assert changes.remove == (("main", "A", 2, "changed"), ("main", "B", 2, "fewer"), ("main", "C", 1, "gone"))


def test_ids_that_shift_are_no_change_but_another_deck_is():
    before = deck(("Imp", "x", 1), ("Imp", "y", 2))
    assert compare_designs(before, deck(("Imp", "y", 2), ("Imp", "x", 1))) == Changes({}, ())
    assert compare_designs(before, deck(("Imp", "y", 2))) == Changes({}, (Removal("main", "Imp", 1, "gone"),))
    assert sum(compare_designs(before, [each._replace(component="other") for each in before]).copies.values()) == 3


@pytest.mark.parametrize(
    ("was_sleeved", "is_sleeved", "copies"), [(False, False, 1), (True, False, 1), (False, True, 1), (True, True, 0)]
)
def test_a_changed_back_counts_unless_sleeves_stand_in_for_it(was_sleeved, is_sleeved, copies):
    before = deck(("A", "x", 1), back="old", back_left_out=was_sleeved)
    assert len(compare_designs(before, deck(("A", "x", 1), back="new", back_left_out=is_sleeved)).copies) == copies
    assert compare_designs(before, deck(("A", "x", 1), back="old", back_left_out=is_sleeved)) == Changes({}, ())


CARDS = st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from("xyz"), st.integers(1, 3)), min_size=1, max_size=5)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(CARDS, st.lists(st.tuples(CARDS, st.sampled_from(["changed", "since", "unprinted"])), min_size=1, max_size=5))
def test_after_any_rounds_the_table_is_the_game(first, rounds):
    def faces(stock):
        return Counter(each.fingerprints["front"] for each in stock for _ in range(each.count))

    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        last = manifest(out, deck(*first))
        record_printed(GAME, out)
        table = faces(deck(*first))
        for cards, how in rounds:
            game = deck(*cards)
            (out / "old.json").write_text(json.dumps(last))
            changes = find_changes(GAME, game, out, out / "old.json" if how == "since" else None)
            built = manifest(out, game, changes.copies, reprint=True)
            if how == "unprinted":
                continue
            new = faces(each._replace(count=changes.copies.get(("main", each.id), 0)) for each in game)
            assert new == faces(game) - table
            told = Counter(each.name for each in changes.remove for _ in range(each.copies))
            assert told == Counter(face[0] for face in (table - faces(game)).elements())
            table, last = faces(game), built
            for _ in range(2):
                assert record_printed(GAME, out)[2:] == (table.total(), 0, 0)
            assert find_changes(GAME, game, out, None) == Changes({}, ())


def test_one_card_of_two_namesakes_leaves_the_other_to_be_replaced(tmp_path):
    manifest(tmp_path, deck(("Imp", "x", 1), ("Imp", "y", 2), ("Elf", "x", 1)))
    record_printed(GAME, tmp_path)
    game = deck(("Imp", "xx", 1), ("Imp", "yy", 2))
    manifest(tmp_path, game, {("main", "Imp-1"): 1}, cards=["Imp-1"])
    assert record_printed(GAME, tmp_path)[1:] == (1, 4, 2, 0)
    removals = Removal("main", "Imp", 2, "changed"), Removal("main", "Elf", 1, "gone")
    assert find_changes(GAME, game, tmp_path, None) == Changes({("main", "Imp-2"): 2}, removals)


DAMAGED = "this file is damaged, or is not one that printplay wrote"
ROW = as_row(deck(("Z", "x", 1))[0])


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"format": 2}, "this file has format 2, and this printplay reads format 1"),
        (
            {"fingerprint_version": 0},
            f"its fingerprints are of version 0, which cannot be compared with version {METHOD}",
        ),
        ({"game": {"name": "go", "title": "Go"}, "inventory": [ROW]}, 'this file is of the game "Go", not "Test"'),
        *(({key: value}, DAMAGED) for key in ("format", "game", "inventory", "pieces") for value in (None, [[]])),
        *(({"inventory": [ROW | {"count": count}]}, DAMAGED) for count in (-1, 1.5, True, "1", 10**30)),
        ({"inventory": [ROW | {"fingerprints": {"front": []}}]}, DAMAGED),
        *((data, DAMAGED) for data in (b"", b"[]", b"%PDF-1.7\xff", b'{"format": 1')),
        pytest.param(b"[" * 100_000, DAMAGED, id="deep"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_is_refused(tmp_path, edit, message):
    game = deck(("A", "x", 1))
    good = manifest(tmp_path, game)
    (tmp_path / "manifest.json").write_bytes(edit if isinstance(edit, bytes) else json.dumps(good | edit).encode())
    with pytest.raises(GameError) as caught:
        find_changes(GAME, game, tmp_path, tmp_path)
    (problem,) = caught.value.problems
    assert (problem.code, problem.message, problem.file) == ("bad-manifest", message, str(tmp_path / "manifest.json"))


def test_asking_for_both_or_a_missing_record(tmp_path):
    with pytest.raises(UsageError, match="only one of --since"):
        Options(since=tmp_path, changed=True)
    with pytest.raises(GameError) as caught:
        find_changes(GAME, [], tmp_path, None)
    assert caught.value.problems[0].hint == "build and print the game, then record that with: printplay printed"


def test_the_terminal_says_what_to_print_and_take_out(capsys):
    show_changes(Changes({("main", "a"): 2}, (Removal("main", "A\x1b", 1, "changed"),), names={("main", "a"): "Ant"}))
    show_changes(Changes({}, ()))
    assert capsys.readouterr().out.splitlines() == [
        "Print 2 pieces",
        "  main  2 x  Ant  id a",
        "Take out 1 piece",
        "  main  1 x  A\\x1b  the old version",
        "Nothing has changed, so there is nothing to print.",
    ]
