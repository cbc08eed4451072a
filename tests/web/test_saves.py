"""What is on show after a save. Most of this drives one `LiveGame` by hand, which is far quicker than a server."""

import gc
import queue
import random
import signal
import sys
import time
import weakref
from unittest.mock import Mock

import pytest

import generator
from generator import limits
from generator.proofing.drawing import Drawer
from generator.proofing.options import Options
from generator.proofing.proof import drawing_settings, wanted_designs
from generator.scene.fingerprint import Fingerprints
from generator.watching import Watcher
from generator.web.live import LiveGame, LiveView
from generator.web.pictures import PictureDrawer, PictureOrder, face_subject, page_subject
from generator.web.priority import PriorityGate
from generator.web.state import state_data
from tests.support import one_deck, svg, toml_cards, write
from tests.web.client import PATIENCE, cards, fronts

PLAIN = '<text x="8" y="20" font-size="5">{{ card.name }} {{ card.cost }}</text>'
ENTANGLED = PLAIN + (
    '<text x="8" y="40" font-size="5">{{ deck.count }} {{ card.foe.cost }}</text>'
    '{{ icon("mark", 8, 50, 9) }}<image href="art/a.svg" x="30" y="50" width="9" height="9"/>'
)
FOES = 'fields = { cost = "integer", foe = { type = "reference", deck = "main" } }'
RULES = '[rules]\nsource = "rules.md"'
PAIR = [{"id": "a", "name": "Ash", "cost": 1}, {"id": "b", "name": "Birch", "cost": 2}]


def dot(radius):
    return svg(f'<circle cx="5" cy="5" r="{radius}"/>', "0 0 10 10")


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("generator.web.live._HEAD_START", 0)
    monkeypatch.setattr("generator.web.live._TYPING_PAUSE", 0)
    monkeypatch.setattr("generator.web.live._FIRST_SECONDS", PATIENCE)
    monkeypatch.setattr("generator.web.priority._LULL", 0)
    monkeypatch.setattr("generator.web.live._IDLE_SECONDS", 0)
    monkeypatch.setattr("generator.web.live.gc", Mock())  # slow among a whole suite's objects


class Session:
    def __init__(self, folder):
        self.folder, self.watcher = folder, Watcher()
        self.pictures = PictureDrawer()
        self.watcher.add_game(str(folder))
        self.live = LiveGame(
            LiveView(str(folder), Options(), None), self.watcher, PriorityGate(), self.pictures, lambda: None
        )

    def save(self, files):
        """The state straight afterwards."""
        write(self.folder, files)
        self.live.outdate(self.watcher.look())
        return state_data(self.live.showing(), "game", grey=False)

    def settled(self):
        deadline = time.monotonic() + PATIENCE
        while not (showing := self.live.showing()).settled:
            assert time.monotonic() < deadline
            time.sleep(0.005)
        return state_data(showing, "game", grey=False)


def codes(shown):
    return [problem["code"] for problem in shown["problems"] if problem["severity"] == "error"]


def pictures(shown):
    return fronts(shown), [page["picture"] for document in shown["documents"] for page in document["pages"]]


def cold(folder):
    game, prints = generator.load(folder), Fingerprints()
    drawer = Drawer(game, drawing_settings(game, Options(), painted=False))
    fronts = {each.card.id: drawer.design(each.component, each.card)[1]["front"] for each in wanted_designs(game, 1)}
    pages = [page_subject(page, prints, low=False).url(False) for page in drawer.document(game.documents["rules"])[1]]
    return {name: face_subject(front, prints).url(False) for name, front in fronts.items()}, pages


def test_a_saved_card_is_redrawn_before_the_proof(tmp_path):
    session = Session(one_deck(tmp_path, PAIR, PLAIN))
    before = fronts(session.settled())
    sketched = session.save({"cards.toml": toml_cards([PAIR[0], PAIR[1] | {"cost": 9}])})
    assert not sketched["settled"]
    assert [fronts(sketched)[name] == before[name] for name in "ab"] == [True, False]
    assert fronts(session.settled()) == fronts(sketched)


def test_a_wrong_total_does_not_stop_the_page_and_is_not_blamed_when_something_else_does(tmp_path):
    session = Session(one_deck(tmp_path, PAIR, PLAIN, deck="expect = 2"))
    session.settled()
    shown = session.save({"cards.toml": toml_cards(PAIR[:1])})
    assert (list(cards(shown)), codes(shown), shown["stale"]) == (["a"], ["wrong-total"], False)
    session.save({"templates/front.svg": svg("{% if %}")})
    shown = session.settled()
    stopping = [
        each["code"] for each, more in zip(shown["problems"], shown["problem_details"], strict=True) if more["stopping"]
    ]
    assert (codes(shown), stopping) == (["wrong-total", "template-syntax"], ["template-syntax"])


def test_a_wrong_template_is_one_problem_and_an_overflow_names_its_side_and_field(tmp_path):
    deck = [PAIR[0] | {"lore": "long words " * 99}, PAIR[1]]
    session = Session(
        one_deck(tmp_path, deck, None, '<text data-box="8 8 20 9">{{ card.lore }}</text>', deck='front = "no.svg"')
    )
    shown = session.settled()
    missing, overflow = shown["problem_details"][:2]
    assert codes(shown) == ["missing-file", "overflow"]
    assert (missing["cards"], overflow["side"], overflow["field"]) == (["main/a", "main/b"], "back", "lore")


def test_each_copy_that_differs_is_shown_and_follows_a_save(tmp_path):
    session = Session(
        one_deck(tmp_path, [PAIR[0] | {"count": 2}], PLAIN.replace("name", "name ~ copy"), deck="unique = true")
    )
    before = fronts(session.settled())
    after = fronts(session.save({"cards.toml": toml_cards([PAIR[0] | {"count": 2, "cost": 5}])}))
    assert (list(after), len({*before.values(), *after.values()})) == (["a-copy-1", "a-copy-2"], 4)


def test_a_card_is_redrawn_when_one_that_it_refers_to_changes(tmp_path):
    deck = [PAIR[0] | {"count": 0}, PAIR[1] | {"foe": "a"}, {"id": "c", "cost": 3, "foe": "b"}]
    session = Session(one_deck(tmp_path, deck, PLAIN.replace("card.cost", "card.foe.cost"), deck=FOES))
    before = fronts(session.settled())
    deck[0]["cost"], deck[2]["name"] = 7, "Cedar"
    assert not set(fronts(session.save({"cards.toml": toml_cards(deck)})).values()) & set(before.values())


def test_only_the_faces_that_read_what_changed_are_drawn_again(tmp_path, monkeypatch):
    deck = [{"id": "a", "cost": 1, "foe": "b"}, {"id": "b", "cost": 2, "note": "x"}, {"id": "c", "art": "art/c.svg"}]
    front = PLAIN + '<text x="8" y="40">{{ card.foe.cost }}{{ theme.word if card.note }}</text>'
    front += '{% if card.art %}<image href="{{ card.art }}" width="9" height="9"/>{% endif %}'
    fields = FOES.replace("{ cost", '{ note = "text", art = "image", cost')
    folder = one_deck(tmp_path, deck, front, deck=fields, top='[theme]\nword = "Hi"', files={"art/c.svg": dot(1)})
    session, drawn, draw = Session(folder), [], Drawer.design
    session.settled()
    monkeypatch.setattr(Drawer, "design", lambda self, part, card: drawn.append(card.id) or draw(self, part, card))

    def redrawn(files):
        drawn.clear()
        session.save(files)
        session.settled()
        return "".join(sorted(drawn))

    assert redrawn({"cards.toml": toml_cards([deck[0], deck[1] | {"note": "y"}, deck[2]])}) == "b"
    assert redrawn({"cards.toml": toml_cards([deck[0], deck[1] | {"cost": 5}, deck[2]])}) == "ab"
    assert redrawn({"art/c.svg": dot(2)}) == "c"
    assert redrawn({"game.toml": (folder / "game.toml").read_text().replace("Hi", "Ho")}) == "b"
    assert redrawn({"templates/front.svg": svg(front + "<g/>")}) == "abc"


@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_edits_it_settles_on_what_a_cold_build_draws(tmp_path, seed):
    chance = random.Random(seed)
    deck = [{"id": f"c{n}", "name": f"Card {n}", "cost": n, "foe": "c0"} for n in range(4)]
    files = {"icons/mark.svg": dot(2), "art/a.svg": dot(3), "rules.md": "# Rules\n"}
    session = Session(one_deck(tmp_path, deck, ENTANGLED, deck=FOES, top=RULES, files=files))
    session.settled()
    for step in range(12):
        chance.choice(deck)[chance.choice(["cost", "count"])] = chance.randint(1, 9)
        if chance.random() < 0.3:
            deck.insert(chance.randrange(4), {"id": f"n{step}", "name": "New", "cost": 1, "foe": deck[-1]["id"]})
        edits = [
            {"cards.toml": toml_cards(deck)},
            {"cards.toml": toml_cards(deck), "rules.md": f"# Rules\n\nDraw {step} cards.\n"},
            {chance.choice(["icons/mark.svg", "art/a.svg"]): dot(1 + step / 4)},
            {"templates/front.svg": svg(ENTANGLED.replace('x="8"', f'x="{chance.randint(1, 9)}"', 1))},
        ]
        session.save(chance.choice(edits))
        if step % 3 == 2:  # The other saves overtake a proof.
            shown = session.settled()
            assert pictures(shown) == cold(tmp_path)
            assert [{**each, "component": 0} for each in shown["problems"]] == [
                each.as_data() | {"component": 0} for each in generator.check(tmp_path)
            ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("game.toml", "title = "),
        ("cards.toml", "[[cards]\n"),
        ("templates/front.svg", svg("{% if %}")),
        ("templates/front.svg", svg("<text>")),
        ("icons/mark.svg", "<svg"),
        ("rules.md", "# Rules\n\n{% if %}\n"),
    ],
)
def test_a_broken_file_keeps_the_last_good_view_until_it_is_mended(tmp_path, name, text):
    files = {"icons/mark.svg": dot(2), "rules.md": "# Rules\n\nDraw.\n"}
    session = Session(one_deck(tmp_path, PAIR, PLAIN + '{{ icon("mark", 8, 50, 9) }}', top=RULES, files=files))
    good, original = session.settled(), (tmp_path / name).read_text()
    for shown in (session.save({name: text}), session.settled()):
        assert shown["stale"]
        assert pictures(shown) == pictures(good)
    assert codes(shown) == [each.code for each in generator.check(tmp_path) if each.severity == "error"]
    assert name in {problem["file"] for problem in shown["problems"]}
    session.save({name: original})
    assert session.settled() == good


def test_a_fault_that_can_be_seen_is_shown(tmp_path):
    session = Session(one_deck(tmp_path, PAIR, '<text data-box="8 8 30 6" font-size="4">{{ card.name }}</text>'))
    before = fronts(session.settled())
    shown = session.save({"cards.toml": toml_cards([PAIR[0], PAIR[1] | {"name": "Long " * 50}])})
    assert (codes(shown), shown["stale"]) == (["overflow"], False)
    assert fronts(shown)["b"] != before["b"]


def test_a_problem_belongs_to_the_right_one_of_two_cards_with_one_id(tmp_path):
    other = '[decks.other]\nfields = { cost = "integer" }\nfront = "front.svg"\nsource = "other.toml"'
    files = {"other.toml": toml_cards([{"id": "a", "cost": "dear"}])}
    for top, deck in ((other, ""), ("", 'front = "front.svg"\n' + other)):
        folder = one_deck(tmp_path, PAIR, top=top, deck=deck, files=files | {"templates/front.svg": svg("")})
        found = [each for each in Session(folder).settled()["problems"] if each["severity"] == "error"]
        assert [(each["card"], each["component"]) for each in found] == [("a", "other")]


def test_limits_do_not_add_up_over_saves(tmp_path, monkeypatch):
    monkeypatch.setitem(limits.BUILD, "template weight", (0, 4000))
    session = Session(one_deck(tmp_path, PAIR, PLAIN))
    for cost in range(3, 13):
        assert not codes(session.save({"cards.toml": toml_cards([PAIR[0] | {"cost": cost}, PAIR[1]])}))
        assert not codes(session.settled())


def test_the_picture_being_looked_at_is_drawn_ahead_and_old_ones_are_forgotten(tmp_path, monkeypatch):
    session, drawn = Session(one_deck(tmp_path, PAIR, PLAIN)), queue.Queue()
    monkeypatch.setattr(
        "generator.web.pictures._drawn", lambda subject, order, _: drawn.put((subject.key, order)) or b""
    )
    session.settled()
    birch = list(session.live.showing().subjects.values())[1]
    session.pictures.listeners.add(lambda *addresses: drawn.put(addresses))
    session.live.subject(birch.key, PictureOrder(300))
    shown = session.save({"cards.toml": toml_cards([each | {"cost": 7} for each in PAIR])})
    key, order = drawn.get(timeout=PATIENCE)
    assert (key in fronts(shown)["b"], order) == (True, PictureOrder(320, format="bmp"))
    assert drawn.get(timeout=PATIENCE) == (birch.url(False), fronts(shown)["b"])
    pictures = PictureDrawer()
    for width in (100, 160, 240, 320, 480, 640, 160):
        pictures.picture(birch, PictureOrder(width))
    assert [order.width for _, order in drawn.queue] == [160, 240, 320, 480, 640, 160]


def test_a_picture_that_a_template_only_asked_about_is_shown_once_it_is_there(tmp_path):
    front = '<image href="art/a.svg" width="9" height="9"/>'
    front += """<image href="art/b.svg" width="9" height="9" data-if="'art/b.svg' is picture"/>"""
    session = Session(one_deck(tmp_path, PAIR, front, top=RULES, files={"art/a.svg": dot(1), "rules.md": "# Rules\n"}))
    session.settled()
    for radius in (2, 3):
        session.save({"art/b.svg": dot(radius)})
        assert pictures(session.settled()) == cold(tmp_path)
        assert session.live.current_game()


def test_nothing_of_an_old_reading_is_kept(tmp_path):
    files = {"icons/mark.svg": dot(2), "art/a.svg": dot(3)}
    session = Session(one_deck(tmp_path, [PAIR[0] | {"foe": "a"}], ENTANGLED, deck=FOES, files=files))
    sandboxes = weakref.WeakSet()
    for step in range(6):
        session.save({"art/a.svg": dot(step)} if step % 2 else {"templates/front.svg": svg(ENTANGLED + " " * step)})
        session.settled()
        with session.live.renderer() as renderer:
            sandboxes.add(renderer.tools.sandbox)
    gc.collect()
    assert len(sandboxes) <= 2


def test_a_server_that_starts_on_a_broken_game_announces_each_save_and_ends_on_ctrl_c(preview, tmp_path):
    definition = (one_deck(tmp_path, PAIR, PLAIN) / "game.toml").read_text()
    server = preview(cwd=write(tmp_path, {"game.toml": "["}))
    shown = server.settled()
    assert (shown["stale"], shown["components"], shown["problems"][0]["file"]) == (True, [], "game.toml")
    assert [server.get("/api/stats").status, server.post("/api/pdf").status] == [422, 422]
    with server.events() as revisions:
        first = next(revisions)
        write(tmp_path, {"game.toml": definition})
        assert next(revisions) > first
    assert list(cards(server.settled(cards))) == ["a", "b"]
    earlier = server.post("/api/pdf", file="cards.pdf").body
    write(tmp_path, {"cards.toml": toml_cards(PAIR[:1])})
    assert server.post("/api/pdf", file="cards.pdf").body != earlier
    server.until(lambda shown: list(cards(shown)) == ["a"])
    if sys.platform != "win32":  # where a child process cannot be sent Ctrl-C
        with server.events() as revisions:
            next(revisions)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 0
    assert server.stop()[1] == "Press Ctrl-C to stop.\n"
