import re

import pypdfium2 as pdfium

from docs.pictures.tutorial import PAGE, follow


def text_of(path):
    pages = pdfium.PdfDocument(path.read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def test_the_tutorial_does_what_it_says(tmp_path):
    steps = list(follow(tmp_path))
    assert len(steps) == len(re.findall(r"(?m)^(?:\$ )?printplay ", PAGE.read_text("utf-8")))
    for step in steps:
        if step.shown is None:
            assert step.status == 0 and "warning" not in step.output, step
        else:
            assert (step.output, step.status) == (step.shown, int("error[" in step.shown))
    out = tmp_path / "picnic/output/picnic"
    cards, (pad,) = text_of(out / "cards.pdf"), text_of(out / "score.pdf")
    assert len(cards) == 4
    assert " ".join(cards).count("Your neighbours each lose") == 2
    assert pad.count("Cherries") == 4


def test_its_pictures_and_links_exist():
    names = re.findall(r'(?:<img src="|\]\()([^")]+)', PAGE.read_text("utf-8"))
    assert names
    assert [name for name in names if not (PAGE.parent / name).is_file()] == []
