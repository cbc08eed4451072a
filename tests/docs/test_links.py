"""Every link and picture of the manual leads somewhere, and every page and picture can be reached."""

import re

import pytest

from tests.docs.manual import PAGES, ROOT


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def anchors(path):
    """As GitHub names them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', re.sub(r"`[^`\n]*`", "", prose(path)))
    return [((path.parent / file).resolve() if file else path, anchor) for file, anchor in found]


def broken(path):
    return [
        (to.name, anchor) for to, anchor in links(path) if not to.exists() or (anchor and anchor not in anchors(to))
    ]


def test_a_broken_link_is_noticed(tmp_path):
    path = tmp_path / "a.md"
    path.write_text('## `b [C]`, d\n[x](#b-c-d) [x](a.md#e) <img src="f.png"> `[x](g.md)`', "utf-8")
    assert broken(path) == [("a.md", "e"), ("f.png", "")]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    assert broken(path) == []


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) - {to for to, _ in links(ROOT / "README.md")} == set()


def test_every_picture_is_shown():
    pictures = {path for path in ROOT.glob("docs/pictures/*") if path.suffix in (".jpg", ".png")}
    assert pictures - {to for path in PAGES for to, _ in links(path)} == set()
