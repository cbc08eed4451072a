import re

import pypdfium2 as pdfium

from tests.docs.manual import follow_tutorial, page


def text_of(path):
    pages = pdfium.PdfDocument(path.read_bytes())
    return [" ".join(each.get_textpage().get_text_range().split()) for each in pages]


def test_the_tutorial_does_what_it_says(tmp_path):
    steps = follow_tutorial(tmp_path)
    assert len(steps) == len(re.findall(r"(?m)^(?:\$ )?printplay ", page("tutorial.md")))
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
