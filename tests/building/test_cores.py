"""Files, problems and refusals are the same however the work is shared out."""

import json
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import generator
import generator.limits
from generator.proofing.drawing import Drawer
from generator.proofing.proof import drawing_settings, wanted_designs
from generator.workers import can_fork
from tests.support import Printed, one_deck, svg

ROOT = Path(__file__).parents[2]

# These scripts have no `__main__` guard, on purpose. They run in a process of their own, where a fork is possible.
SHARING = """
import json, os, signal, sys, time
from generator import workers

workers._WORTH_FORKING = workers._WORTH_SPAWNING = 0

def share(processes, fork):
    workers.cores, workers.can_fork = lambda: processes, lambda: fork and sys.platform == "linux"
"""
BUILDS = """
import generator
import generator.limits
from generator.proofing.drawing import Drawer

game, out, limit = sys.argv[1:]
generator.limits.BUILD["template output"] = 0, int(limit)
drawn_here, draw = [], Drawer.designs
Drawer.designs = lambda drawer, wanted: drawn_here.extend(wanted) or draw(drawer, wanted)
ways = ("forked", 3, True), ("spawned", 2, False), ("alone", 1, False)
for name, processes, fork in ways if int(limit) > 10**8 else ways[::2]:
    share(processes, fork)
    drawn_here.clear()
    loaded = generator.load(game)
    try:
        problems = generator.build(loaded, f"{out}/{name}", generator.Options(draft=True, bleed=2, stamp=True)).problems
    except generator.GameError as failure:
        problems = failure.problems
    consulted = sorted(map(str, loaded.files.consulted))
    print(json.dumps([len(drawn_here), [problem.as_data() for problem in problems], consulted]))
"""
TASKS = """
from tests.building.test_cores import square
share(2, True)
with workers.Workers([os.getpid(), sys.argv[1]]) as pool:
    print(json.dumps(list(pool.map(square, range(12), 12))))
"""
COUNTER = "{% set ns = namespace(n=0) %}{% macro serial() %}{% set ns.n = ns.n + 1 %}{{ ns.n }}{% endmacro %}"


def square(state, number):
    import os

    first, trouble = state
    if os.getpid() != first and trouble == "dies":
        os.kill(os.getpid(), signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
    return number**2, os.getpid() == first


def script(text, *arguments):
    command = [sys.executable, "-W", "error", "-c", SHARING + text, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    dice = random.Random(12)
    cards = [{"name": f"Card {n}", "size": dice.choice([1.5, 4, 4, 4]), "idle": 1} for n in range(60)]
    for card in dice.sample(cards, 12):
        card |= {"late": dice.choice(["Only {star} here", "An {ofice} fits", "office"]), "font": "Cinzel"}
    front = """{% import "counter.svg" as counter %}<image href="art.svg" width="40" height="40"/>
        <text x="9" y="60" font-size="{{ card.size }}"
          font-family="{{ card.font or 'Vollkorn' }}">{{ card.name }} no {{ counter.serial() }};</text>
        {% if card.late %}
        <text data-box="9 65 40 9" font-size="4" letter-spacing="1" font-weight="bold">{{ card.late | rich }}</text>
        {% endif %}"""
    art = svg("".join(f'<circle cx="{n}" cy="30" r="9"/>' for n in range(30)))
    rules = '# Rules\n\n{{ card("card-3") }}\n\nPlay Card 3.'
    files = {"art.svg": art, "icons/star.svg": art, "rules.md": rules, "templates/counter.svg": COUNTER}
    back = '<image href="art.svg" width="40" height="40"/>'
    return one_deck(
        tmp_path_factory.mktemp("game"), cards, front, back, top='[rules]\nsource = "rules.md"', files=files
    )


def test_files_and_problems_are_the_same_on_any_number_of_cores(game, tmp_path):
    forked, spawned, alone = script(BUILDS, game, tmp_path, 10**9)
    assert max(forked[0], spawned[0]) < alone[0] == 60
    assert forked[1:] == spawned[1:] == alone[1:]
    assert {"small-type", "unknown-icon"} <= {problem["code"] for problem in alone[1]}
    built = [{path.name: path.read_bytes() for path in folder.iterdir()} for folder in tmp_path.iterdir()]
    assert "rules.pdf" in built[0]
    assert built[0] == built[1] == built[2]


def test_a_refusal_is_the_same_on_any_number_of_cores(game, tmp_path):
    forked, alone = script(BUILDS, game, tmp_path, 15_000)
    assert [problem["code"] for problem in alone[1]] == ["template-limit"]
    assert forked[1] == alone[1]


def test_a_face_is_the_same_in_any_order_in_a_batch_and_alone(game):
    loaded = generator.load(game)
    settings = drawing_settings(loaded, generator.Options(), painted=True)

    def drawn(designs, batch=1):
        drawer, wanted = Drawer(generator.load(game), settings), [each[:2] for each in designs]
        found = [each for at in range(0, len(wanted), batch) for each, _ in drawer.designs(wanted[at : at + batch])]
        outcomes = {card.id: each for (_, card), each in zip(wanted, found, strict=True)}
        values = {
            name: {note for note in each.notes if type(note).__name__ == "ValueRead"} for name, each in outcomes.items()
        }
        return {name: (each._replace(objects={}, notes=()), values[name]) for name, each in outcomes.items()}

    designs = wanted_designs(loaded, 1)
    in_order = drawn(designs)
    assert drawn(random.Random(1).sample(designs, len(designs)), batch=7) == in_order
    assert drawn(designs[-1:]) == {"card-59": in_order["card-59"]}


def test_an_imported_template_keeps_no_state_from_card_to_card(tmp_path):
    front = '{% import "c.svg" as c %}<text x="8" y="20">{{ card.name }}{{ c.serial() }}{{ c.serial() }}</text>'
    game = one_deck(tmp_path, [{"name": "A"}, {"name": "B"}], front, files={"templates/c.svg": COUNTER})
    printed = Printed(game, tmp_path / "out")
    assert [printed.text_on(piece) for piece in printed.pieces] == ["A12", "B12"]


def test_results_come_in_order_from_both_processes():
    (results,) = script(TASKS, "")
    assert [value for value, _ in results] == [number**2 for number in range(12)]
    assert {here for _, here in results} == {True, False}


def test_the_work_of_a_lost_worker_is_done_again():
    assert script(TASKS, "dies") == [[[number**2, True] for number in range(12)]]


def test_time_spent_paused_counts_against_no_limit(tmp_path, monkeypatch):
    clock = iter(range(0, 10**9, 100))
    monkeypatch.setattr(generator.limits.time, "monotonic", lambda: next(clock))
    front = '{% for _ in range(50) %}{% endfor %}<style>text { fill: navy }</style><text x="8" y="20">A</text>'
    game = one_deck(tmp_path, [{"name": "A"}], front, top='[rules]\nsource = "r.md"', files={"r.md": "# A\n\nPlay."})
    assert generator.check(game) == []


def test_nothing_forks_beside_a_thread():
    found = []
    thread = threading.Thread(target=lambda: found.append(can_fork()))
    thread.start()
    thread.join()
    assert found == [False]
