"""The pack that a designer uploads."""

import zipfile

import pypdfium2 as pdfium
import pytest

import generator
from generator.building.publishing.release import release_game
from generator.game import read
from tests.support import Printed, one_deck, run, run_process, write

FRONT = '<text x="8" y="20" font-size="5">{{ card.name }}</text>'
BACK = '<rect x="-3" y="-3" width="70" height="95" fill="teal"/>'
INKS = [f"{paper}-{ink}" for paper in ("a4", "letter") for ink in ("colour", "low-ink")]


def deck(folder, back=BACK, **more):
    return one_deck(folder / "imps", [{"name": "Imp", "count": 2}], FRONT, back, **more)


def release(game, out, progress=None):
    return release_game(read(game), out, generator.Options(), progress)


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def folders(out):
    return sorted(path.name for path in out.iterdir() if path.is_dir())


def test_each_folder_is_the_build_that_its_name_says_and_the_zip_holds_them_all(tmp_path):
    game = deck(tmp_path, top='[rules]\nsource = "rules.md"', files={"rules.md": "# Imps\n\nDraw one."})
    steps = []
    release(game, tmp_path / "out", lambda _, done, total: steps.append((done, total)))
    assert folders(tmp_path / "out") == [f"{ink}-{way}" for ink in INKS for way in ("duplex", "fold")]
    assert steps == [(done, 8) for done in range(9)]
    for folder, options in {
        "a4-colour-duplex": {"layout": "duplex"},
        "letter-low-ink-fold": {"paper": "letter", "low_ink": True, "layout": "fold"},
    }.items():
        built = tree(Printed(game, tmp_path / folder, **options).out)
        assert sorted(built) == ["cards.pdf", "manifest.json", "print-guide.pdf", "rules.pdf"]
        assert tree(tmp_path / "out" / folder) == built
    files = tree(tmp_path / "out")
    del files["imps.zip"]
    with zipfile.ZipFile(tmp_path / "out/imps.zip") as archive:
        assert {name.removeprefix("imps/"): archive.read(name) for name in archive.namelist()} == files
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert b"If in doubt, take a4-colour-fold, or letter-colour-fold for Letter paper." in files["README.txt"]


def test_the_command_makes_the_same_bytes_and_does_not_double_a_game_without_backs(tmp_path):
    game = deck(tmp_path, back=None)
    done = run_process("release", game, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "imps.zip" in done.stdout
    out = tmp_path / "output/imps-release"
    assert folders(out) == [f"{ink}-one-sided" for ink in INKS]
    release(game, tmp_path / "again")
    assert tree(tmp_path / "again") == tree(out)


def test_a_later_release_removes_only_what_an_earlier_one_made(tmp_path):
    out = tmp_path / "out"
    release(deck(tmp_path), out)
    mine = {"cover.pdf": b"mine", "a4-colour-fold/notes.pdf": b"mine"}
    write(out, mine)
    release(deck(tmp_path, back=None), out)
    assert folders(out) == sorted(["a4-colour-fold", *(f"{ink}-one-sided" for ink in INKS)])
    assert {name: data for name, data in tree(out).items() if "one-sided" not in name and name.endswith("pdf")} == mine


@pytest.mark.parametrize(
    "name", ["README.txt", "imps.zip", "letter-low-ink-one-sided", "a4-low-ink-one-sided/cards.pdf"]
)
def test_nothing_is_written_when_a_users_file_is_in_the_way(tmp_path, name):
    out = write(tmp_path / "out", {name: "mine"})
    with pytest.raises(generator.GameError) as failure:
        release(deck(tmp_path, back=None), out)
    assert [problem.code for problem in failure.value.problems] == ["cannot-write"]
    assert tree(out) == {name: b"mine"}


def test_an_error_on_one_paper_only_stops_the_whole_release(tmp_path):
    game = one_deck(
        tmp_path / "tall",
        [{"name": "Imp"}],
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 280"/>',
        deck='size = "100x280mm"',
    )
    with pytest.raises(generator.GameError) as failure:
        release(game, tmp_path / "out")
    assert [problem.code for problem in failure.value.problems] == ["too-large-for-paper"]
    assert not (tmp_path / "out").exists()


def test_an_extension_can_be_released_without_its_base(tmp_path):
    deck(tmp_path, back=None)
    more = 'format = 1\ntitle = "More"\nextends = "../imps"\n[[decks.main.cards]]\nname = "Elf"\n'
    game = write(tmp_path / "more", {"game.toml": more})
    made = release_game(read(game), tmp_path / "out", generator.Options(added=True))
    assert "This adds to Test, which you need too." in (made.out / "README.txt").read_text("utf-8")
    for edition in made.editions:
        words = pdfium.PdfDocument((made.out / edition.folder / "cards.pdf").read_bytes())[0].get_textpage()
        assert ("Elf" in words.get_text_range(), "Imp" in words.get_text_range()) == (True, False)


def test_an_extension_that_adds_nothing_is_not_packed(tmp_path):
    one_deck(tmp_path / "base", [{"name": "A"}], "")
    house = write(tmp_path / "house", {"game.toml": 'format = 1\nextends = "../base"\n'})
    done = run("release", house, "--added", "--out", tmp_path / "out")
    assert done.returncode == 2 and "adds nothing to its base" in done.stderr
    assert not list(tmp_path.glob("out/**/*.*"))
