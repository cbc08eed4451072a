"""The routes of a running preview, against what `check`, `stats` and `build` give."""

import io
import json
import socket
import zipfile

import pytest
from PIL import Image, ImageChops, ImageStat

import generator
from generator.export.raster import rasterise
from tests.support import one_deck, run
from tests.web.client import Preview, cards, fronts

FRONT = """<rect width="63.5" height="88.9" fill="{{ card.colour }}"/>
<text x="{{ card.x }}" y="40" font-size="7" fill="#fff">{{ card.name }}</text>"""
CARDS = [
    {"name": "Spark", "colour": "#a01010", "x": 8, "count": 3},
    {"name": "Frost", "colour": "#1010a0", "x": 1},
    {"name": "Unprinted", "colour": "#000", "x": 8, "count": 0},
]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    files = {"rules.md": "# Rules\n\nDraw a card.\n", "lang/de.toml": ""}
    top = '[print]\npaper = "a4"\n[rules]\nsource = "rules.md"'
    return one_deck(tmp_path_factory.mktemp("duel"), CARDS, FRONT, '<circle r="20"/>', top=top, files=files)


@pytest.fixture(scope="module")
def server(game):
    started = Preview(game)
    yield started
    assert started.stop()[1] == "Press Ctrl-C to stop.\n"


def picture(server, url, width=320):
    answer = server.get(url, width=width)
    assert (answer.status, answer.headers["Content-Type"]) == (200, "image/png")
    return Image.open(io.BytesIO(answer.body))


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_the_state_has_the_printed_cards_and_the_problems_that_check_finds(server, game):
    state = server.settled()
    assert [(card["name"], card["count"]) for card in cards(state).values()] == [("Spark", 3), ("Frost", 1)]
    assert [each["name"] for each in state["game"]["languages"]] == ["English", "Deutsch"]
    assert state["problems"] == [problem.as_data() | {"component": "main"} for problem in generator.check(game)]
    assert [(each["code"], each["card"]) for each in state["problems"]] == [("safe-area", "frost")]


def test_a_face_is_the_page_that_a_print_shop_would_get(server, game, tmp_path):
    generator.build(game, tmp_path, generator.Options(layout="single", bleed=3, cards=("frost",)))
    shown = fronts(server.settled())
    frost = picture(server, shown["frost"], 300)
    printed = rasterise((tmp_path / "cards.pdf").read_bytes(), 0, frost.size)
    assert frost.size == (320, 437)
    assert difference(frost, printed) < 0.1 < 20 < difference(picture(server, shown["spark"]), printed)


@pytest.mark.parametrize(("ink", "colour"), [("colour", (160, 16, 16)), ("low", (255, 255, 255)), ("grey", (80,) * 3)])
def test_each_ink_has_its_own_pictures(server, ink, colour):
    spark = picture(server, fronts(server.settled(ink=ink))["spark"])
    assert spark.getpixel((160, 350)) == pytest.approx(colour, abs=3)


def test_pages_and_downloads_are_those_of_a_build(server, game, tmp_path):
    for layout in ("duplex", "fold"):  # the second reuses the first's proof
        options = generator.Options(paper="letter", layout=layout, grey=True)
        built = generator.build(game, tmp_path / layout, options).files
        order = {"paper": "letter", "layout": layout, "ink": "grey"}
        files = server.post("/api/pages", **order).json["files"]
        assert [(each["name"], len(each["pages"]), each["advice"]) for each in files] == [
            (each.path.name, each.pages, each.advice) for each in built
        ]
        page = picture(server, files[0]["pages"][0]["picture"])
        assert difference(page, rasterise(built[0].path.read_bytes(), 0, page.size)) < 0.1
        assert server.post("/api/pdf", **order, file="cards.pdf").body == built[0].path.read_bytes()
    archive = zipfile.ZipFile(io.BytesIO(server.post("/api/pdf", **order).body))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        each.path.name: each.path.read_bytes() for each in built
    }


def test_statistics_are_those_of_the_command(server, game):
    assert server.get("/api/stats", hand=2).json == json.loads(run("stats", game, "--json", "--hand", 2).stdout)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "games.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://games.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_sites_are_refused(server, headers):
    answer = server.request("GET", "/api/state", headers=headers)
    assert (answer.status, list(answer.json)) == (403, ["message", "problems"])


def test_our_own_page_is_answered_and_confined(server):
    own = {"Host": f"localhost:{server.port}", "Origin": f"http://localhost:{server.port}"}
    for path in ("/", "/api/state", "/fonts/text.ttf", "/fonts/text-bold.ttf", "/fonts/title.ttf"):
        answer = server.request("GET", path, headers=own)
        assert (answer.status, answer.headers["X-Content-Type-Options"]) == (200, "nosniff")
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *((path, 404) for path in ("/game.toml", "/templates/front.svg", "/page/../routes.py", "/page/%2e%2e/desk.py")),
        *((path, 404) for path in ("/page/%00", "/fonts/other.ttf", "/pictures/colour/0.png", "/api/state/")),
        *((f"/api/state?{query}", 400) for query in ("game=..", "lang=../x", "lang=fr", "ink=red", "players=0", "a=1")),
        *((f"/api/stats?hand={hand}", 400) for hand in ("0", "101", "many")),
        *((f"/pictures/colour/0.png?width={width}", 400) for width in ("-1", "wide", "9" * 50)),
        ("/api/pdf", 405),
    ],
)
def test_a_bad_address_gets_a_message(server, path, status):
    answer = server.get(path)
    assert (answer.status, answer.json["problems"]) == (status, [])


@pytest.mark.parametrize(
    "body",
    [
        *("", "[]", "{", '{"printer": "home"}', '{"since": "manifest.json"}', '{"out": "."}', '{"paper": "huge"}'),
        *('{"layout": 3}', '{"bleed": NaN}', '{"bleed": -1}', '{"margin": 1e300}', '{"cards": ["main/none"]}'),
        *('{"only": "main"}', '{"file": "../game.toml"}', '{"paper": "\\ud800"}', "[" * 5000),
    ],
    ids=lambda body: body[:30],
)
def test_a_bad_order_gets_a_message(server, body):
    answer = server.request("POST", "/api/pdf", body, {"Content-Type": "application/json"})
    assert (answer.status, answer.json["problems"]) == (400, [])


def test_an_order_must_be_json_and_writes_nothing(server, game):
    assert server.request("POST", "/api/pdf", "{}", {"Content-Type": "text/plain"}).status == 415
    before = sorted(game.rglob("*"))
    assert server.post("/api/pdf").status == 200
    assert server.edit("apply", action={"type": "set", "path": ["title"], "value": "Mine"}, seen={}).status == 404
    assert sorted(game.rglob("*")) == before


def test_a_busy_port_is_an_error_only_if_it_was_asked_for(monkeypatch):
    from generator.web import listen

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("generator.web.server._USUAL_PORTS", [port])
        with listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"
            assert listener.getsockname()[1] != port
        with pytest.raises(generator.UsageError, match=f"cannot listen on port {port}: .*choose another --port"):
            listen(port)
