"""Each test runs a script in a process of its own, since the test runner's threads would rule out a fork."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from generator.building.workers import spare_cores
from generator.ink.low import Finished
from generator.scene import BLACK, Box, Clip, Group, Mask, Pattern, Shape
from generator.scene import Path as Outline
from generator.scene.merging import Merger
from tests.support import one_deck, svg

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
ROOT = Path(__file__).parents[2]

CREW = """
import json, os, signal, sys, time
from contextlib import closing
from generator import limits
from generator.building.workers import Job, work_through

FIRST = os.getpid()
reached, reaching = os.pipe()

def run(helper=lambda step: step, first=lambda step: step, **more):
    '''Six steps, of which the first waits until a helper has begun the fourth, or has ended.'''
    def do(step):
        if os.getpid() != FIRST:
            result = helper(step)
            if step == 3:
                os.write(reaching, b".")
            return "helper", result
        if step == 0:
            os.close(reaching)
            os.read(reached, 1)
        return "first", first(step)

    with closing(work_through(Job(6, do, **more), 1, lambda done: None)) as results:
        print(json.dumps(list(results)))
"""
ALONE = [["first", step] for step in range(6)]

BUILDS = """
import json, sys
import generator
from generator.building import drawing

game, out = sys.argv[1:]
drawn_here = []
draw = drawing.faces_of
drawing.faces_of = lambda *given: drawn_here.append(1) or draw(*given)
for helpers in (3, 0):
    drawing.spare_cores = lambda: helpers
    drawn_here.clear()
    loaded = generator.load(game)
    built = generator.build(loaded, f"{out}/{helpers}", generator.Options(draft=True, bleed=2, stamp=True))
    problems = [problem.as_data() for problem in built.problems]
    print(json.dumps([len(drawn_here), problems, sorted(map(str, loaded.files.consulted))]))
"""


def script(text, *arguments):
    command = [sys.executable, "-W", "error", "-c", text, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@forks
def test_files_and_problems_are_the_same_on_any_number_of_cores(tmp_path):
    cards = [{"name": f"Card {n}", "size": 1.5 if n % 20 == 9 else 4, "idle": 1} for n in range(80)]
    cards[-1] |= {"late": "Only {star} here", "font": "Cinzel"}
    front = """<image href="art.svg" width="40" height="40"/>
        <text x="9" y="60" font-size="{{ card.size }}"
          font-family="{{ card.font or 'Vollkorn' }}">{{ card.name }}</text>
        {% if card.name == "Card 79" %}
        <text data-box="9 65 40 9" font-size="4" letter-spacing="1" font-weight="bold">{{ card.late | rich }}</text>
        {% endif %}"""
    art = svg("".join(f'<circle cx="{n}" cy="30" r="9"/>' for n in range(30)))
    files = {"art.svg": art, "icons/star.svg": art, "rules.md": '# Rules\n\n{{ card("card-3") }}\n\nPlay Card 3.'}
    back = '<image href="art.svg" width="40" height="40"/>'
    game = one_deck(tmp_path / "game", cards, front, back, top='[rules]\nsource = "rules.md"', files=files)
    (some, *shared), (every, *alone) = script(BUILDS, game, tmp_path)
    assert some < every == 80
    assert shared == alone
    assert {"small-type", "unused-field"} <= {problem["code"] for problem in alone[0]}
    several, one = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in "30")
    assert "rules.pdf" in one
    assert several == one


@forks
def test_a_helper_s_results_and_notes_arrive_in_order():
    *notes, results = script(CREW + "run(notes=lambda: 7, take_notes=print)")
    assert notes == [7]
    assert [step for _, step in results] == list(range(6))
    assert (results[0][0], {who for who, _ in results[3:]}) == ("first", {"helper"})


@forks
@pytest.mark.parametrize(
    "trouble",
    [
        "helper=lambda step: step > 4 or os.kill(os.getpid(), signal.SIGKILL)",
        "helper=lambda step: 1 / (step - 4)",
        "helper=lambda step: lambda: 'this does not pickle'",
        "helper=lambda step: allowance.spend(4)",
        "first=lambda step: allowance.spend(7) * 0 + step",
        "spoils=lambda result: result[1] == 4",
        "spoils=lambda result: result[1] == 0",
    ],
)
def test_after_any_trouble_the_first_process_does_it_all(trouble):
    assert script(CREW + f"allowance = limits.Allowance((1, 10))\nrun({trouble})") == [ALONE]


@forks
def test_an_interrupt_leaves_no_helper_and_no_traceback():
    interrupted = """
os.setsid()
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    run(lambda step: step > 2 or time.sleep(60), lambda step: os.killpg(FIRST, signal.SIGINT) or time.sleep(60))
except KeyboardInterrupt:
    try:
        os.wait()
    except ChildProcessError:
        print('"none left"')
"""
    assert script(CREW + interrupted) == ["none left"]


def test_nothing_forks_beside_a_thread():
    found = []
    thread = threading.Thread(target=lambda: found.append(spare_cores()))
    thread.start()
    thread.join()
    assert found == [0]


def test_only_equal_drawings_are_merged():
    def drawings():
        square, other = (Outline.rectangle(Box(0, 0, side, side)) for side in (1, 2))
        inner = [Group((Shape(square, BLACK),)), Group((Shape(other, BLACK),))]
        return [
            *inner,
            Finished(*inner[0]),
            inner[0]._replace(clip=Clip(other)),
            *(inner[0]._replace(mask=Mask(each, bright)) for each in inner for bright in (True, False)),
            *(Group((Shape(square, Pattern(Box(0, 0, 3, 3), each)),)) for each in inner),
        ]

    merger = Merger()
    first, second = (list(map(merger.group, drawings())) for _ in range(2))
    assert [(type(each), each) for each in first] == [(type(each), each) for each in drawings()]
    assert list(map(id, first)) == list(map(id, second))
