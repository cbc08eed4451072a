"""The print guide, read back from real builds."""

import pytest
from PIL import ImageChops, ImageStat

from tests.support import HEAD, Printed, ink_box, one_deck, svg, write

GUIDE = "print-guide.pdf"
FRONT = '<text x="8" y="20" font-size="5">{{ card.name }}</text>'
BACK = '<rect x="-3" y="-3" width="70" height="95" fill="teal"/>'


def deck(folder, count=10, back=BACK, top=""):
    return one_deck(folder / "game", [{"name": "Imp", "count": count}], FRONT, back, top=top)


def words(printed):
    return " ".join(printed.text(page + 1, file=GUIDE) for page in range(len(printed.pdf(GUIDE))))


def inked(printed, page=1):
    image = printed.image(page, GUIDE, per_mm=2)
    return [edge / 2 for edge in ImageChops.invert(image).getbbox()]


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({}, ["2 Card 200–300 g/m² Two-sided, flip on the long edge", "cards: 10 (optional)", "Choose A4"], "glue"),
        ({"flip": "short", "paper": "letter"}, ["2 Card 80–110 lb cover Two-sided, flip on the short edge"], "A4"),
        ({"backs": "after"}, ["By hand: fronts 1–2, backs 3–4", "feed the first sheet first"], "Two-sided"),
        ({"backs": "reversed"}, ["feed the last sheet first"], "Two-sided"),
        ({"layout": "fold"}, ["3 Heavy paper 120–160 g/m² One-sided", "A glue stick", "Score the dashed"], "flip"),
        ({"layout": "sleeve"}, ["2 Plain paper One-sided", "Sleeves for 63.5 × 88.9 mm cards: 10"], "optional"),
        ({"layout": "single", "bleed": 3}, ["20 The print shop's One face a page", "3 mm of bleed"], "Scissors"),
        ({"layout": "single"}, ["Ask the shop to print at actual size"], "A4"),
        ({"cutter": "cricut", "layout": "fold"}, ["A cutting machine", "Design Space", "Glue each front"], "Scissors"),
    ],
)
def test_the_guide_follows_the_build(tmp_path, options, said, unsaid):
    printed = Printed(deck(tmp_path), tmp_path / "out", **options)
    text = words(printed)
    assert len(printed.pdf(GUIDE)) == 1
    assert [phrase for phrase in said if phrase not in text] == []
    assert unsaid not in text


@pytest.mark.parametrize("paper", ["a3", "legal", "148x210mm", "300x100mm"])
def test_it_is_one_upright_page_on_any_paper(tmp_path, paper):
    printed = Printed(deck(tmp_path), tmp_path / "out", paper=paper, landscape=True)
    width, height = printed.size(file=GUIDE)
    left, top, right, bottom = inked(printed)
    assert len(printed.pdf(GUIDE)) == 1
    assert (width, height) == pytest.approx(sorted(printed.size()))
    assert min(left, top, width - right, height - bottom) > 5


@pytest.mark.parametrize(("paper", "length"), [("a4", 50), ("a3", 50), ("148x210mm", 30)])
def test_the_ruler_is_true(tmp_path, paper, length):
    printed = Printed(deck(tmp_path), tmp_path / "out", paper=paper)
    assert f"this is {length} mm long" in words(printed)
    page = printed.pdf(GUIDE)[0]
    text = page.get_textpage()
    left, _, _, top = (each * 25.4 / 72 for each in text.get_charbox(text.search("At actual size,").get_next()[0]))
    y = printed.size(file=GUIDE)[1] - top
    image = printed.image(file=GUIDE, per_mm=8)
    above = image.crop(((left - 2) * 8, (y - 3.5) * 8, image.width, (y - 0.7) * 8))
    assert ink_box(above, (31, 35, 40), per_mm=8)[2] == pytest.approx(length, abs=0.4)


def test_it_is_light_on_ink(tmp_path):
    printed = Printed(deck(tmp_path, top='[theme]\naccent = "black"\npaper = "black"'), tmp_path / "out")
    assert 0.005 < 1 - ImageStat.Stat(printed.image(file=GUIDE).convert("L")).mean[0] / 255 < 0.05


@pytest.mark.parametrize(
    ("needs", "said"),
    [
        ('["A coin <each>", "2 {dice}"]', ["A coin <each>", "2 {dice}"]),
        ('"A hat"', ["A hat"]),
        ("{ Cubes = 12 }", ["Cubes: 12"]),
    ],
)
def test_the_games_own_needs_are_listed(tmp_path, needs, said):
    text = words(Printed(deck(tmp_path, top=f"[theme]\nneeds = {needs}"), tmp_path / "out"))
    assert [phrase for phrase in said if phrase in text] == said


def test_a_faulty_title_and_theme_still_give_a_legible_page(tmp_path):
    game = deck(tmp_path, top='[theme]\naccent = 7\nink = "white"\ntitle_font = "No Such Font"')
    toml = game / "game.toml"
    toml.write_text(toml.read_text().replace('"Test"', '"Odd\\n\\U0010FFFD ' + "very long " * 200 + '"'))
    printed = Printed(game, tmp_path / "out")
    assert len(printed.pdf(GUIDE)) == 1
    assert "Odd" in words(printed)
    assert printed.image(file=GUIDE).convert("L").getextrema()[0] < 60


def test_a_tiled_board_says_how_to_join_it(tmp_path):
    toml = HEAD + '[boards.map]\nsize = "380x260mm"\nfront = "map.svg"\n'
    game = write(tmp_path / "game", {"game.toml": toml, "templates/map.svg": svg("", "0 0 380 260")})
    text = words(Printed(game, tmp_path / "out"))
    assert "map.pdf Cut out the tiles. From A1 on" in text
    assert "A glue stick" in text
    assert "Sleeves" not in text


@pytest.mark.parametrize(("gone", "pages"), [(2, 1), (40, 1), (150, 2)])
def test_a_reprint_lists_every_card_to_take_out(tmp_path, gone, pages):
    names = [f"Imp {number}" for number in range(gone)]
    game = one_deck(tmp_path / "game", [{"name": name} for name in names], FRONT)
    Printed(game, tmp_path / "old")
    one_deck(game, [{"name": "Ogre"}], FRONT)
    printed = Printed(game, tmp_path / "new", since=tmp_path / "old")
    text = words(printed)
    assert len(printed.pdf(GUIDE)) == pages
    assert [name for name in names if f"1 × {name} Main, no longer in the game" not in text] == []
    assert "Sleeves" not in text
    assert all(inked(printed, page + 1)[3] < 297 - 10 for page in range(pages))


def test_a_reprint_of_nothing_says_so(tmp_path):
    game = deck(tmp_path)
    Printed(game, tmp_path / "old")
    assert "There is nothing to print." in words(Printed(game, tmp_path / "new", since=tmp_path / "old"))


def test_right_to_left_words_stay_beside_their_tick_box(tmp_path):
    printed = Printed(deck(tmp_path, top='[theme]\nneeds = ["קוביה"]'), tmp_path / "out", layout="single")
    text = printed.pdf(GUIDE)[0].get_textpage()
    (at,) = (index for index in range(text.count_chars()) if text.get_text_range(index, 1) == "ק")
    left = text.get_charbox(at)[0] * 25.4 / 72
    assert left < 40 or 108 < left < 135  # at the start of either column


def test_a_reprint_says_that_the_rules_are_out_of_date_in_the_games_language(tmp_path):
    def game(name):
        top, files = 'language = "ru"\n[rules]\nsource = "rules.md"', {"rules.md": f"# Rules\n\nPlay {name}.\n"}
        return one_deck(tmp_path / "game", [{"name": name}], FRONT, top=top, files=files)

    Printed(game("Imp"), tmp_path / "old")
    assert "Ваш rules.pdf устарел" in words(Printed(game("Elf"), tmp_path / "new", since=tmp_path / "old"))


def test_what_an_extension_adds_names_its_base(tmp_path):
    one_deck(tmp_path / "base", [{"name": "Imp"}], FRONT, top='[rules]\nsource = "r.md"', files={"r.md": "# Rules"})
    more = 'format = 1\ntitle = "More"\nextends = "../base"\n[[decks.main.cards]]\nname = "Elf"\n'
    text = words(Printed(write(tmp_path / "more", {"game.toml": more}), tmp_path / "out", added=True))
    for phrase in ("Print guide", "Adds to Test", "Your copy of Test", "base game's rules.pdf may be out of date"):
        assert phrase in text
