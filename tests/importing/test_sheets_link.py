"""Every request in these tests goes to a server on loopback, whatever host it names."""

import os
import threading
import time
import tomllib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from typer.testing import CliRunner

import generator
from generator import limits
from generator.cli.commands import application
from generator.game import read
from generator.game.card_file_settings import CardFileSettings
from generator.importing import sheets_link
from generator.importing.pulling import pull_decks
from generator.importing.sheets_link import parse_link
from generator.importing.spreadsheet import start_from_cards
from generator.problems import Refusal
from tests.game.spreadsheets.books import xlsx
from tests.support import HEAD, write

SHEETS = "https://docs.google.com/spreadsheets"
LINK = f"{SHEETS}/d/abc_-1/edit#gid=7"
CONTENT = "https://doc-0s.googleusercontent.com/export/1"
CARDS = b"Name,No. of copies,Text,Notes\r\nImp,4,Bites.,Too weak?\r\nOgre,2,Smashes.,\r\nElf,1,Hides.,"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(f"https://{self.headers['Host']}{self.path}")
        first = self.headers["Host"] == "docs.google.com"
        status, headers, body = (307, {"Location": CONTENT}, b"") if first else self.server.reply
        time.sleep(0 if first else self.server.delay)
        if status:
            self.send_response(status)
            for key, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(key, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.reply, server.delay = [], (200, {}, CARDS), 0
        send = httpx.HTTPTransport.handle_request

        def to_loopback(transport, request):
            url = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.server_port)
            return send(transport, httpx.Request("GET", url, headers=request.headers, extensions=request.extensions))

        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", to_loopback)
        monkeypatch.setattr("ssl.SSLContext.load_verify_locations", lambda *_, **__: None)  # slow, and not needed
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def started(tmp_path):
    start_from_cards(LINK, CardFileSettings(), tmp_path, "Test", generator.check)
    return tmp_path


def run_pull(*arguments):
    return CliRunner().invoke(application("pull"), ["pull", *map(str, arguments)])


@pytest.mark.parametrize(
    ("link", "file_format", "fetched"),
    [
        (LINK, "csv", "/d/abc_-1/export?format=csv&gid=7"),
        (LINK, "xlsx", "/d/abc_-1/export?format=xlsx"),
        ("docs.google.com/spreadsheets/u/1/d/a/edit?usp=sharing", "csv", "/d/a/export?format=csv"),
        (f"{SHEETS}/d/a/edit?gid=1#gid=2&range=A1", "tsv", "/d/a/export?format=tsv&gid=2"),
        (f"{SHEETS}/d/e/2PACX-1/pubhtml?gid=3", "csv", "/d/e/2PACX-1/pub?output=csv&gid=3&single=true"),
    ],
)
def test_a_link_becomes_the_address_of_its_export(link, file_format, fetched):
    assert parse_link(link).download_url(file_format) == SHEETS + fetched


@pytest.mark.parametrize(
    "link",
    [
        "https://docs.google.com.example.test/spreadsheets/d/a",
        "https://docs.google.com@example.test/spreadsheets/d/a",
        "https://docs.google.com:8443/spreadsheets/d/a",
        "https://example.test/docs.google.com/spreadsheets/d/a",
        "https://docs.google.com/document/d/a/edit",
        f"{SHEETS}/d/../../x",
        f"{SHEETS}/d/a/edit#gid=1%26x",
        "file:///cards.csv",
    ],
)
def test_no_other_link_is_fetched(tmp_path, server, link):
    write(tmp_path, {"game.toml": f'{HEAD}[decks.d]\nsource = "c.csv"\nurl = "{link}"'})
    assert ([(it.code, it.line) for it in pull_decks(tmp_path)[1]], server.asked) == ([("bad-link", 5)], [])


def test_a_new_game_builds_offline_from_its_download(started, server):
    assert server.asked == [f"{SHEETS}/d/abc_-1/export?format=csv&gid=7", CONTENT]
    deck = tomllib.loads((started / "game.toml").read_text("utf-8"))["decks"]["main"]
    assert (deck["url"], deck["columns"], deck["private"]) == (LINK, {"No. of copies": "count"}, ["notes"])
    assert (started / deck["source"]).read_bytes() == CARDS
    assert [card.count for card in read(started).components["main"].cards] == [4, 2, 1]
    assert (list(generator.check(started)), len(server.asked)) == ([], 2)


def test_new_takes_a_link_and_leaves_nothing_if_it_fails(tmp_path, server):
    def new(name):
        return CliRunner().invoke(application("new"), ["new", str(tmp_path / name), "--from", LINK])

    assert "7 cards of 3 designs, from Google Sheets" in new("a").output
    server.reply = 403, {}, b""
    assert (new("b").exit_code, [path.name for path in tmp_path.iterdir()]) == (1, ["a"])


def test_pull_says_what_changed(started, server):
    assert run_pull(started).output == "main (cards.csv): no changes\n"
    new = b"Name,No. of copies,Text,Notes\nBat,1,Flies.,\nImp,3,Bites twice.,\nTroll,2,Smashes.,"
    server.reply = 200, {}, new
    assert [" ".join(line.split()) for line in run_pull(started).output.splitlines()] == [
        "main (cards.csv): 1 added, 2 changed, 1 removed",
        "added Bat",
        "changed Imp",
        'count: "4" -> "3"',
        'text: "Bites." -> "Bites twice."',
        'notes: "Too weak?" -> blank',
        "changed Troll",
        'name: "Ogre" -> "Troll"',
        "removed Elf",
    ]
    assert (started / "cards.csv").read_bytes() == new


def test_an_edit_by_hand_is_kept_unless_forced(started, server):
    server.reply = 200, {}, CARDS + b"\r\nBat,1,Flies.,"
    edited = write(started, {"cards.csv": CARDS.replace(b"Bites", b"Nips")}) / "cards.csv"
    refused = run_pull(started)
    assert (refused.exit_code, "--force" in refused.output, b"Nips" in edited.read_bytes()) == (1, True, True)
    assert (run_pull(started, "--force").exit_code, edited.read_bytes()) == (0, server.reply[2])
    edited.write_bytes(server.reply[2].replace(b"\r\n", b"\n"))
    server.reply = 200, {}, CARDS
    assert (run_pull(started).exit_code, edited.read_bytes()) == (0, CARDS)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ((401, {}, b""), "private"),
        ((404, {}, b""), "no such sheet"),
        ((503, {}, b""), "status 503"),
        ((302, {"Location": "https://accounts.google.com/ServiceLogin"}, b""), "private"),
        ((200, {"Content-Type": "text/html"}, b"Sign in"), "web page"),
        ((200, {}, b"\n<!DOCTYPE html>"), "web page"),
        ((200, {"Content-Length": 999}, CARDS[:50]), "cut off"),
        ((200, {"Transfer-Encoding": "chunked"}, b"5\r\nName\n\r\n"), "cut off"),
        ((None, {}, b""), "cut off"),
        ((200, {}, b""), "no cards"),
        ((200, {}, b"Name\n" + b"x\n" * 3000), "larger than"),
        ((307, {"Location": CONTENT}, b""), "kept redirecting"),
        ((307, {"Location": "https://example.test/a"}, b""), "not followed"),
        ((307, {"Location": "https://googleusercontent.com.example.test/a"}, b""), "not followed"),
        ((307, {"Location": CONTENT.replace("https", "http")}, b""), "not followed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_download_leaves_the_old_file_whole(started, server, monkeypatch, reply, words):
    monkeypatch.setattr(limits, "SOURCE_BYTES", 5000)
    server.reply, before = reply, {path: path.read_bytes() for path in started.iterdir()}
    pulled, (problem,) = pull_decks(started, force=True)
    assert (pulled, problem.code, problem.file, words in problem.message) == ([], "download-failed", "game.toml", True)
    assert {path: path.read_bytes() for path in started.iterdir()} == before
    assert {httpx.URL(url).host for url in server.asked} == {"docs.google.com", "doc-0s.googleusercontent.com"}


@pytest.mark.parametrize(("limit", "words"), [("_SILENT_SECONDS", "in time"), ("_TOTAL_SECONDS", "took more than")])
def test_a_slow_reply_is_given_up(server, monkeypatch, limit, words):
    monkeypatch.setattr(sheets_link, limit, 0.02)
    server.delay, server.handle_error = 0.3 if "SILENT" in limit else 0.03, lambda *_: None
    with pytest.raises(Refusal, match=words):
        sheets_link.download_sheet(parse_link(LINK), "csv")


def test_no_network(started, monkeypatch):
    def unreachable(*_):
        raise httpx.ConnectError("Name or service not known")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", unreachable)
    assert [it.message for it in pull_decks(started)[1]] == ["cannot reach Google (Name or service not known)"]


@pytest.mark.parametrize("source", ['"../c.csv"', '"game.toml"', '["a.csv", "b.csv"]', '"link/c.csv"'])
def test_only_a_spreadsheet_within_the_game_is_written(tmp_path, server, source):
    game = write(tmp_path / "game", {"game.toml": f'{HEAD}[decks.d]\nsource = {source}\nurl = "{LINK}"'})
    if "link" in source:
        if os.name == "nt":
            pytest.skip("making links needs a privilege")
        (game / "link").symlink_to(tmp_path)
    assert ([it.line for it in pull_decks(game, force=True)[1]], server.asked) == ([4], [])


def test_decks_that_share_a_workbook_download_it_once(tmp_path, server):
    def second(sheet):
        for line in (["Name"], ["Ogre"]):
            (sheet.parent["B"] if "B" in sheet.parent else sheet.parent.create_sheet("B")).append(line)

    server.reply = 200, {}, xlsx(["Name"], ["Imp"], change=second)
    decks = "".join(f'[decks.{it}]\nsource = "c.xlsx"\nworksheet = "{it}"\nurl = "{LINK}"\n' for it in ("Cards", "B"))
    pulled, problems = pull_decks(write(tmp_path, {"game.toml": HEAD + decks}))
    assert ([deck.changes[0].card for deck in pulled], problems, len(server.asked)) == (["Imp", "Ogre"], [], 2)
