"""Seeded damage to each kind of file. Whatever comes of it, it is never a traceback."""

import io
import random
import re
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

import generator
from generator.text.sources import package_folders
from tests.support import one_deck, svg

ROUNDS = 10
FRONT = """<text data-box="3 3 50 30" font-size="4" font-family="own">{{ card.name | rich }}</text>
{% for n in range(2) %}<circle r="{{ n * 2 + 1 }}" fill="{{ theme.accent | mix('red', 0.5) }}"/>{% endfor %}
<image href="art.svg" width="20" height="20"/><image href="picture.png" width="9" height="9"/>"""
ART = """<style>g .a { stroke: red; stroke-dasharray: 1 2; stroke-width: 2 }</style>
<linearGradient id="g" x2="1" gradientTransform="scale(2)"><stop offset="0"/><stop offset="1" stop-color="red"/>
</linearGradient><pattern id="p" width="2" height="2" viewBox="0 0 1 1"><rect width="1" height="1"/></pattern>
<marker id="m" refX="1"><circle r="1" fill="url(#p)"/></marker><mask id="k"><rect width="9" height="9"/></mask>
<g transform="rotate(9) scale(2)" mask="url(#k)" opacity="0.5"><path id="d" class="a" fill="url(#g)"
d="M1 1 A2 3 4 0 1 5 6 Q1 2 3 4 Z" marker-end="url(#m)"/></g><use href="#d" x="2"/><text font-size="3">A</text>"""
RULES = "# A\n\n1. **b** {{ game.title }}\n   - [c](#a)\n\n| d | e |\n|--|--|\n| 1 | 2 |\n\n> f\n\n![g](art.svg)\n"
TOP = """players = 2
[print]
margin = "5mm"
[rules]
source = "rules.md"
"""
SHEET = """[sheets.pad]
size = "150x200mm"
count = 1
blocks = [
  { type = "track", from = 0, to = 9, step = 1, per_row = 5, rewards = { 3 = "a" } },
  { type = "grid", rows = 2, columns = 2 },
  { type = "table", rows = 2, columns = ["a"] },
  { type = "tubes", tubes = [{ name = "a", values = [0, 1], marked = 1 }] },
  { type = "checklist", items = ["a"], columns = 1 },
  { type = "formula", terms = ["a", "+", "b"] },
]
"""
NUMBERS = ("0", "-1", "1e308", "1e-320", "99999999999999999999", "nan", "inf", "0.5", "100", '""', "[]", "true")
SIGNS = (*"<>{}[]()\"'#&%*|\\=,.-\n\0\x1b\u202e\ufdd0", "{{", "{%", "")


def picture(kind):
    file = io.BytesIO()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.linear_gradient("L").resize((8, 8)).convert("RGB").save(file, kind, dpi=(300, 300), exif=exif)
    return file.getvalue()


@cache
def font():
    files = (path for folder in package_folders().values() for path in folder.rglob("*.ttf"))
    return min(files, key=lambda path: (path.stat().st_size, path.name)).read_bytes()


def damaged_text(data, chance):
    text = data.decode()
    numbers = chance.random() < 0.7
    spot = chance.choice(list(re.finditer(r"\b\d[\d.]*" if numbers else r"\W", text)))
    return (text[: spot.start()] + chance.choice(NUMBERS if numbers else SIGNS) + text[spot.end() :]).encode()


def damaged_bytes(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        data[chance.randrange(min(len(data), 600))] = chance.choice((0, 1, 255, chance.randrange(256)))
    return bytes(data)


TARGETS = {
    "template": ("templates/front.svg", {}),
    "art": ("art.svg", {}),
    "game": ("game.toml", {"top": TOP}),
    "blocks": ("game.toml", {"top": SHEET}),
    "markdown": ("rules.md", {"top": TOP}),
    **{kind: ("picture.png", {}) for kind in ("PNG", "JPEG", "GIF", "WEBP")},
    "font": ("fonts/own.ttf", {}),
}


def crashes(folder, target, seeds):
    name, more = TARGETS[target]
    files = {"art.svg": svg(ART), "rules.md": RULES, "fonts/own.ttf": font()}
    files["picture.png"] = picture(target if target.isupper() else "PNG")
    game = one_deck(folder / "game", [{"name": "**A** b"}], FRONT, files=files, **more)
    generator.build(game, folder / "out")
    whole = Path(game, name).read_bytes()
    damage = damaged_bytes if name.endswith((".png", ".ttf")) else damaged_text
    for seed in seeds:
        Path(game, name).write_bytes(damage(whole, random.Random(seed)))
        try:
            generator.build(game, folder / "out")
        except generator.GameError:
            pass
        except Exception as fault:
            yield seed, fault


@pytest.mark.parametrize("target", TARGETS)
def test_a_damaged_file_builds_or_is_refused(tmp_path, target):
    assert list(crashes(tmp_path, target, range(ROUNDS))) == []
