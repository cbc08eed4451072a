"""Broken and oversized games, through the real command: each is refused with a place, under the caps."""

import io
import os
import re
import socket

import pytest
from PIL import Image

from generator import limits
from tests.support import HEAD, one_deck, svg, write
from tests.trust.capped import run_capped

SECRET = "a-private-word"
LOWERED = {
    "TEMPLATE_SECONDS": 1,
    "TEMPLATE_TOKENS": 5000,
    "MARKDOWN_PARTS": 2000,
    "PATH_CHARACTERS": 10_000,
    "DOCUMENT_WEIGHT": 8_000_000,
    "BUILD": limits.BUILD
    | {
        "template seconds": (0.005, 0.5),
        "template output": (300_000, 30_000_000),
        "template weight": (300_000, 30_000_000),
        "pixels": (1000, 3_000_000),
    },
}
MANY = [{"name": f"N{n}", "n": n} for n in range(1000)]


def png(side, shade=0):
    file = io.BytesIO()
    Image.new("1" if side > 2000 else "L", (side, side), shade).save(file, "PNG", compress_level=1)
    return file.getvalue()


def image(href):
    return f'<image href="{href}" width="9" height="9"/>'


def face(body, cards=({"name": "A"},), **more):
    return lambda game, url: one_deck(game, cards, body.replace("URL", url), **more)


def art(text):
    return lambda game, url: face(image("a.svg"), files={"a.svg": text.replace("URL", url)})(game, url)


def rules(text):
    return lambda game, url: face("", top='[rules]\nsource = "r.md"', files={"r.md": text.replace("URL", url)})(
        game, url
    )


def toml(text):
    return lambda game, _: write(game, {"game.toml": HEAD + text})


def swapped(name, put, base=None):
    """A game in which `put` makes the entry `name`."""

    def make(game, url):
        (base or face(image("a.svg")))(game, url)
        (game / name).unlink(missing_ok=True)
        put(game / name)

    return make


def link(target):
    return lambda path: path.symlink_to(target)


def oversized(path):
    with path.open("wb") as file:
        file.truncate(50_000_001)


def many_pictures(game, url):
    files = {f"{n}.png": png(1000, n) for n in range(6)}
    face(image("{{ card.n }}.png"), MANY[:6], files=files)(game, url)


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
DOUBLE = "{% set n = namespace(x=1) %}{% for _ in range(60) %}{% set n.x = STEP %}{% endfor %}{{ n.x | string }}"
SHEET = '[sheets.s]\n{}\n[[sheets.s.blocks]]\ntype = "track"\nto = {}\n'
CASES = {
    "picture above": ("outside-game", face(image("../secret.svg"))),
    "picture above, encoded": ("outside-game", face(image("%2e%2e/secret.svg"))),
    "picture above, backslash": ("outside-game", face(image("..\\secret.svg"))),
    "picture by URL": ("outside-game", face(image("URL"))),
    "picture on a drive": ("outside-game", face(image("C:secret.svg"))),
    "picture on a share": ("outside-game", face(image("\\\\127.0.0.1\\a\\b.png"))),
    "art with a URL": ("outside-game", art(svg(image("URL")))),
    "include above": ("outside-game", face('{% include "../../secret.svg" %}')),
    "import above": ("outside-game", face('{% import "../../secret.svg" as s %}')),
    "icon above": ("[a-z-]+", face('{{ icon("../../secret", 0, 0, 9) }}')),
    "use by URL": ("outside-game", face('<use href="URL#a"/>')),
    "CSS import": ("unsupported-svg", face('<style>@import url("URL");</style>')),
    "entity by URL": ("bad-svg", art('<!DOCTYPE svg [<!ENTITY e SYSTEM "URL">]>' + svg("<text>&e;</text>"))),
    "entity above": ("bad-svg", art('<!DOCTYPE svg [<!ENTITY e SYSTEM "../secret.svg">]>' + svg("<text>&e;</text>"))),
    "entities multiply": ("bad-svg", art(f"<!DOCTYPE svg [{LAUGHS}]>" + svg("<text>&e10;</text>"))),
    "Markdown picture above": ("outside-game", rules("![a](../secret.svg)")),
    "Markdown picture by URL": ("outside-game", rules("![a](URL)")),
    "Markdown include above": ("outside-game", rules('{% include "../../secret.svg" %}')),
    "cards above": ("outside-game", toml('[decks.a]\nsource = "../secret.csv"')),
    "output name above": ("bad-name", toml(SHEET.format("", 5).replace(".s", '."../s"'))),
    "output name reserved": ("bad-name", toml(SHEET.format("", 5).replace(".s", ".NUL"))),
    "output name stream": ("bad-name", toml(SHEET.format("", 5).replace(".s", '."s:t"'))),
    "output names clash": ("duplicate-name", toml(SHEET.format("", 5) + SHEET.format("", 5).replace(".s", ".S"))),
    "large picture file": ("too-large", swapped("a.svg", oversized)),
    "large card file": ("too-large", swapped("cards.toml", oversized)),
    "many pixels": ("too-large", swapped("a.svg", lambda path: path.write_bytes(png(10_001)))),
    "many pictures": ("too-large", many_pictures),
    "deep TOML": ("too-deep", toml("[theme]\na = " + "[" * 5000 + "]" * 5000)),
    "deep SVG": ("too-deep", face("<g>" * 101 + "<g/>" + "</g>" * 101)),
    "deep Markdown": ("too-deep", rules(">" * 5000 + " a")),
    "deep Jinja": ("template-limit", face("{{ " + "(" * 500 + "1" + ")" * 500 + " }}")),
    "deep CSS": ("too-deep", face("<style>a " + "g " * 30 + "{ fill: red }</style>" + "<g>" * 90 + "</g>" * 90)),
    "slow to compile": ("template-limit", face("{{ 1 }}" * 100_000)),
    "slow strip": ("template-limit", face("{{ ('a' * 9000000).strip('b' * 9000000 ~ 'a') }}")),
    "slow rsplit": ("template-limit", face("{{ ('a' * 9000000).rsplit('ab' ~ 'a' * 900000) }}")),
    "letters sorted": ("template-limit", face("{{ ('ж' * 19000000) | sort }}")),
    "letters joined": ("template-limit", face("{{ ('ж' * 19000000) | join }}")),
    "dictionary views": ("template-limit", face(DOUBLE.replace("STEP", "{1: n.x, 2: n.x}.values()"))),
    "one field many times": (
        "template-limit",
        face("{{ ([card] * 99999) | join(attribute='t') }}", [{"name": "A", "t": "x" * 99999}]),
    ),
    "one name many times": ("template-limit", face("{{ ([card] * 99999) | string }}", [{"name": "x" * 99999}])),
    "slow on every card": (
        "template-limit",
        face("<desc>{{ card.n }}</desc>{% for _ in range(99999) %}{% endfor %}", MANY),
    ),
    "a million elements": ("too-large", face("{{ ('<g/>' * 300000) | safe }}")),
    "many elements on every card": (
        "too-large",
        face("{{ card.n and '' }}{{ (('<g x=\"%d\"/>' % card.n) * 20000) | safe }}", MANY),
    ),
    "long text": ("too-large", face("<text>{{ 'a ' * 110000 }}</text>")),
    "long document": ("template-limit", rules("a\n\n" * 1_000_000)),
    "many paragraphs": ("too-large", rules("a\n\n" * 2000)),
    "long path": ("too-large", face("<path d=\"M0 0{{ 'h1' * 9000 }}\"/>")),
    "long rich text": ("template-limit", face("<text>{{ ('*a ' * 3000000) | rich }}</text>")),
    "long on every card": ("template-limit", face("<desc>{{ card.n }}{{ 'x' * 1000000 }}</desc>", MANY)),
    "many copies": ("[a-z-]+", face("", [{"name": "A", "count": 10**18}])),
    "many pieces": ("too-many-pieces", face("", [{"name": "A", "count": 60_000}, {"name": "B", "count": 60_000}])),
    "many players": ("[a-z-]+", toml(f"players = {10**18}\n" + SHEET.format("per_player = true", 5))),
    "huge size": ("[a-z-]+", face("", deck=f'size = "{"9" * 400}x9mm"')),
    "long track": ("bad-value", toml(SHEET.format("", 10**6))),
    "control codes": ("missing-file", toml('[decks.a]\nsource = "\\u001b[2J\\u009b.csv"')),
}
if os.name == "posix":
    CASES |= {
        "linked picture": ("outside-game", swapped("a.svg", link("../secret.svg"))),
        "linked folder": ("outside-game", swapped("art", link(".."), face(image("art/secret.svg")))),
        "linked cards": ("outside-game", swapped("cards.toml", link("../secret.csv"))),
        "linked game": ("outside-game", swapped("game.toml", link("../secret.csv"))),
        "linked icons": ("[a-z-]+", swapped("icons", link(".."), face('{{ icon("secret", 0, 0, 9) }}'))),
        "loop of links": ("missing-file", swapped("a.svg", link("a.svg"))),
        "piped picture": ("unreadable-file", swapped("a.svg", os.mkfifo)),
        "piped cards": ("unreadable-file", swapped("cards.toml", os.mkfifo)),
        "piped game": ("missing-game", swapped("game.toml", os.mkfifo)),
    }


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory, listener):
    top = write(tmp_path_factory.mktemp("trust"), {"secret.svg": svg(f"<text>{SECRET}</text>"), "secret.csv": SECRET})
    commands = {}
    for number, (label, (_, make)) in enumerate(CASES.items()):
        make(top / str(number), f"http://127.0.0.1:{listener.getsockname()[1]}/a.svg")
        commands[label] = ["build", top / str(number), "--out", top / "out"]
    return run_capped(commands, **LOWERED)


@pytest.mark.parametrize("label", CASES)
def test_it_is_refused_with_a_place(outcomes, label):
    status, said = outcomes[label]
    line = "" if label.endswith(" game") else r":\d+(:\d+)?"
    assert status == 1, said[:300]
    assert re.search(rf"^[\w./]+{line}: error\[{CASES[label][0]}\]", said, re.MULTILINE), said[:300]
    assert not re.search(f"Traceback|\\[internal\\]|{SECRET}|[\x1b\x9b]", said)


def test_no_game_reaches_the_network(outcomes, listener):
    with pytest.raises(BlockingIOError):
        listener.accept()
