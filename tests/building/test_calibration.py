"""A make-believe printer misplaces real pages; the sheet is read from its pixels, and the error must then be gone."""

import re

import pypdfium2 as pdfium
import pytest
import typer
from PIL import ImageChops, ImageOps
from typer.testing import CliRunner

from generator.calibration.printers import load_printer, printers_file, save_printer, saved_printers
from generator.cli import calibrate
from generator.impose.offset import Offset
from generator.problems import GameError, UsageError
from generator.scene import Box, Matrix
from tests.support import HEAD, MM, Printed, ink_box, one_deck, svg, write

PER_MM = 8


@pytest.fixture(autouse=True)
def _no_printers_yet(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def command(*arguments):
    app = typer.Typer()
    app.command()(calibrate.command)
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def misprinted(file, right, up, degrees):
    """The first sheet's two sides, from a printer that shifts its backs and skews them about a corner."""
    document = pdfium.PdfDocument(file.read_bytes())
    back = document[1]
    for drawn in list(back.get_objects(max_depth=1)):
        drawn.transform(pdfium.PdfMatrix().rotate(degrees).translate(right * MM, up * MM))
    return document[0], back


def against_the_light(front, back, sideways):
    """Both sides as seen from the back."""
    front, back = (page.render(scale=PER_MM / MM).to_pil() for page in (front, back))
    return (ImageOps.mirror if sideways else ImageOps.flip)(front), back


def read_scales(front, back, sideways):
    """As a person does it: see where along each scale the line hides a dash, and copy the label beside it."""
    both = ImageChops.multiply(
        *(ImageOps.invert(side.convert("L")) for side in against_the_light(front, back, sideways))
    )
    text, scales = back.get_textpage(), {}
    for label in re.finditer(r"([A-H])\d+", text.get_text_range()):
        boxes = [text.get_charbox(index) for index in range(*label.span())]
        corners = [(x, back.get_height() - y) for box in boxes for x, y in (box[:2], box[2:])]
        box = Box.around(corners).transformed(Matrix.scaling(PER_MM / MM)).grown(2)
        both.paste(0, [round(edge) for edge in (box.x, box.y, box.right, box.bottom)])  # lettering is not a dash
        scales.setdefault(label[1], {})[label[0]] = box.centre
    readings, reach, along = [], 2 * PER_MM, PER_MM / 2
    for labels in scales.values():
        assert len(labels) == 51
        spread = Box.around(labels.values())
        darkness = {}
        for label, (x, y) in labels.items():
            if spread.height > spread.width:
                spot = both.width / 2 - reach, y - along, both.width / 2 + reach, y + along
            else:
                spot = x - along, both.height / 2 - reach, x + along, both.height / 2 + reach
            darkness[label] = sum(both.crop(spot).tobytes())
        readings.append(max(darkness, key=darkness.get))
    return readings


def worst_miss(printed, fault, sideways):
    """How far apart, in mm, the two sides of a square at each corner of the sheet come out."""
    sides = against_the_light(*misprinted(printed.out / "cards.pdf", *fault), sideways)
    middle_x, middle_y, misses = sides[0].width // 2, sides[0].height // 2, []
    for x, y in ((0, 0), (middle_x, 0), (0, middle_y), (middle_x, middle_y)):
        one, other = (ink_box(side.crop((x, y, x + middle_x, y + middle_y)), "red", PER_MM) for side in sides)
        misses += [abs(one[at] + one[at + 2] / 2 - other[at] - other[at + 2] / 2) for at in (0, 1)]
    return max(misses)


def four_corners(folder):
    """One card that nearly fills A4, with a square in each corner of both sides."""
    squares = "".join(f'<rect x="{x}" y="{y}" width="6" height="6" fill="red"/>' for x in (4, 180) for y in (4, 260))
    art = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 190 270">{squares}</svg>'
    return one_deck(folder, [{"name": "A"}], art, art, deck='size = "190x270mm"')


@pytest.mark.parametrize(
    ("flip", "landscape", "fault"),
    [("long", False, (1.3, -0.7, 0.4)), ("short", False, (-0.4, 2.1, -0.3)), ("long", True, (-2.6, -0.9, 0.25))],
)
def test_readings_from_the_sheet_cancel_a_printers_error(tmp_path, flip, landscape, fault):
    sideways = (flip == "long") != landscape
    command("--paper", "a4", "--flip", flip, "--out", tmp_path, "--landscape" if landscape else "--portrait")
    command("--save", "home", *read_scales(*misprinted(tmp_path / "calibration.pdf", *fault), sideways))
    game = four_corners(tmp_path / "game")
    corrected = Printed(game, tmp_path / "out", flip=flip, landscape=landscape, printer="home")
    assert worst_miss(corrected, fault, sideways) <= 0.2


def test_without_the_printer_the_error_shows(tmp_path):
    assert worst_miss(Printed(four_corners(tmp_path), tmp_path / "out"), (1.3, -0.7, 0.4), sideways=True) > 1


def test_a_corrected_sheet_refines_its_printer(tmp_path):
    save_printer("home", Offset(-1, 1))
    command("--paper", "letter", "--printer", "home", "--out", tmp_path / "again.pdf")
    readings = read_scales(*misprinted(tmp_path / "again.pdf", 2, 1, 0), sideways=True)
    assert readings == ["A20", "B25", "C20", "D25"]
    assert "Before, backs move 1 mm left, 1 mm down." in command("--printer", "home", "--save", "home", *readings)
    assert load_printer("home") == (-2, 1, 0)


def test_an_offset_moves_only_the_backs_by_exactly_that(tmp_path):
    assert "backs move 3 mm right, 1 mm up." in command("--save", "home", "--x", "+3", "--y", "-1mm")
    art = '<rect x="9" y="9" width="9" height="9" fill="red"/>'
    game = one_deck(tmp_path / "game", [{"count": 4}], art, art)
    plain, moved = Printed(game, tmp_path / "a"), Printed(game, tmp_path / "b", printer="home")
    assert moved.image(1) == plain.image(1)
    before, after = (list(each.pdf()[1].get_objects(max_depth=1)) for each in (plain, moved))
    assert before
    for one, other in zip(before, after, strict=True):
        shift = [(new - old) / MM for old, new in zip(one.get_bounds(), other.get_bounds(), strict=True)]
        assert shift == pytest.approx([3, 1, 3, 1], abs=0.002)  # PDF measures upwards


def test_printers_are_listed_and_kept_beside_each_other():
    assert command("--list") == "No printer is saved yet. Start with: printplay calibrate\n"
    command("--save", "Büro 2", "--rotation", "-0.25")
    command("--save", "home", "a25,", "b25", "C", "25", "d=25")
    assert command("--list").splitlines()[1:] == [
        "  Büro 2  backs move 0.25 degrees anticlockwise",
        "  home    backs stay where they are",
    ]
    command("--save", "HOME", "--x", "1")
    assert saved_printers() == {"Büro 2": (0, 0, -0.25), "home": (1, 0, 0)}
    assert [path.name for path in printers_file().parent.iterdir()] == ["printers.toml"]
    with pytest.raises(UsageError, match=r'there is no printer "hone"; did you mean "home"\?'):
        load_printer("hone")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--save home", "--save needs the four labels"),
        ("A25 B25 C25 D25", "add --save NAME"),
        ("--save home A25 B25 C25 D25 --x 1", "not both"),
        ("--save home A25 B25 C25", "give one reading each for A, B, C and D"),
        ("--save home E25 F25 G25 G25", "give one reading each for E, F, G and H"),
        ("--save home A25 B25 C25 D51", "there is no dash D51; that scale ends at D50"),
        ("--save home A25 B25 C25 D25.5", "cannot read"),
        ("--save home A25 B25 C25 D35", "these readings disagree"),
        ("--save home --x 30", 'x is a number of mm from -20 to 20, not "30.0"'),
        ("--save home --y wide", '"wide" is not a length'),
        ("--save home --rotation nan", "rotation is a number of degrees"),
        ("--save a/b --x 1", "cannot name a printer"),
        ("--paper 100x150mm", "too small for the scales"),
        ("--printer home", "none is saved yet"),
    ],
)
def test_wrong_usage_is_explained_and_saves_nothing(arguments, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        command(*arguments.split())
    assert not printers_file().exists()


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("format = 1\n[printers.home]\nx = 1,5\n", 3, "there is more after the value"),
        ('format = 1\n[printers.home]\nx = "1"\n', 3, "a printer's x is a number of mm"),
        ("format = 1\n[printers.home]\n\nrotaton = 1\n", 4, 'a printer has no "rotaton"'),
        ("format = 1\n[printers]\nhome = 3\n", 3, "is not a table of x, y and rotation"),
        ("format = 1\nprinters = 3\n", 2, "is not a [printers.NAME] table"),
        ("\nformat = 2\n", 2, "saved with format = 1"),
    ],
)
def test_a_damaged_file_is_placed_and_never_overwritten(text, line, message):
    printers_file().parent.mkdir(parents=True)
    printers_file().write_text(text)
    for attempt in (lambda: load_printer("home"), lambda: save_printer("other", Offset(1))):
        with pytest.raises(GameError, match=re.escape(message)) as failure:
            attempt()
        assert failure.value.problems[0].place[:2] == (str(printers_file()), line)
    assert printers_file().read_text() == text


def with_red_backs(folder, table):
    page = svg(
        '<rect width="{{ deck.width }}" height="{{ deck.height }}" fill="red"/>',
        "0 0 {{ deck.width }} {{ deck.height }}",
    )
    game = f'{HEAD}{table}\nfront = "red.svg"\nback = "red.svg"\n'
    return write(folder / "game", {"game.toml": game, "templates/red.svg": page})


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ('[tokens.it]\nsize = "25mm"\ncards = [{ count = 88 }]', {}),
        ("[decks.it]\ncards = [{ count = 9 }]", {"flip": "short", "paper": "letter"}),
        ('[sheets.it]\nsize = "page"', {"layout": "fold"}),
        ('[boards.it]\nsize = "390x280mm"', {}),
    ],
)
def test_the_layout_leaves_room_for_the_correction(tmp_path, table, options):
    command("--save", "p", "--x", "5mm", "--y", "-3mm", "--rotation", "1")
    printed = Printed(with_red_backs(tmp_path, table), tmp_path / "out", printer="p", strict=True, **options)
    file = printed.pieces[0]["file"]
    for page in {piece["page"] for piece in printed.pieces if piece["side"] == "back"}:
        (x, y, width, height), paper = ink_box(printed.image(page, file), "red"), printed.size(page, file)
        # A tile's art runs on for 3 mm past its cut.
        assert min(x, y, paper[0] - x - width, paper[1] - y - height) > (0.7 if "boards" in table else 3.7)


def test_a_piece_too_large_to_leave_that_room_is_warned_of(tmp_path):
    command("--save", "p", "--x", "5mm")
    game = with_red_backs(tmp_path, '[sheets.it]\nsize = "199x280mm"')
    (problem,) = Printed(game, tmp_path / "out", printer="p").build.problems
    assert (problem.code, problem.line) == ("clipped-back", 4)
