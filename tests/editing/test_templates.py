"""Changes to a template touch only their own node, and what a user types never becomes markup or Jinja."""

import random
import re

import pytest

from generator.editing.errors import EditError
from generator.editing.templates import properties, structure
from generator.editing.templates.bindings import Binding, Condition, TextBinding
from generator.editing.templates.outline import TEXTS, TemplateOutline
from generator.files import BUILT_IN, BUNDLED_GAMES
from tests.editing.test_edits import Folder
from tests.support import Printed

MESSY = """{# top #}{% set gap = 2 %}
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <style>@media print{#a{fill:red}}</style>
  <!-- <rect/> -->
  <rect x='1'   y="{{ gap * 2 }}" width="9" height="9" style="fill:#123;stroke:none"/>
  <g>
    <text x="5" y="20"><tspan style="font-size:4px">{{ card.name }}</tspan></text>
    {% for n in range(2) %}<circle cx="{{ 9 * n }}" r="1"/>{% endfor %}
  </g>
  {% set late = 3 %}
  {{ icon("star", 6, 30, late, colour='teal') }}
  <text data-box="5 40 50 30" font-size="3">Cost: {{ card.cost | rich }}</text>
</svg>
"""
TYPED = ["{{ 7 * 7 }}", "{% if %}", "{# x", "</text><rect/>", "a & 'b' \"c\"", "&amp; }}"]


def plain(value):
    return Binding(value=value)


def node_of(outline, kind):
    return next(node for node in outline.nodes if node.kind == kind)


@pytest.mark.parametrize(
    ("kind", "changes", "old", "new"),
    [
        ("rect", {"x": plain("2.5")}, "x='1'", "x='2.5'"),
        ("rect", {"fill": Binding(source="theme", value="ink")}, "fill:#123", "fill:{{ theme.ink }}"),
        ("rect", {"width": None}, ' width="9"', ""),
        ("rect", {"opacity": plain("0.5")}, 'style="fill', 'style="opacity:0.5;fill'),
        ("text", {"font-size": plain("6")}, "size:4px", "size:6"),
        ("icon", {"x": plain("7"), "color": None}, "6, 30, late, colour='teal'", "7, 30, late"),
    ],
)
def test_an_attribute_is_changed_where_it_is_written(kind, changes, old, new):
    outline = TemplateOutline(MESSY)
    assert properties.with_attributes(outline, node_of(outline, kind), changes) == MESSY.replace(old, new)


def test_what_the_template_works_out_is_left_alone():
    outline = TemplateOutline(MESSY)
    rect, circle, icon = (node_of(outline, kind) for kind in ("rect", "circle", "icon"))
    for refused in (
        lambda: properties.with_attributes(outline, rect, {"y": plain("1")}),
        lambda: properties.with_attributes(outline, icon, {"width": plain("1")}),
        lambda: properties.with_attributes(outline, rect, {"onload": plain("x")}),
        lambda: properties.with_attributes(outline, rect, {"x": Binding(source="computed", value="7 * 7")}),
        lambda: structure.with_node_moved(outline, circle, None, None),
        lambda: structure.with_node_moved(outline, icon, None, rect),
    ):
        with pytest.raises(EditError):
            refused()
    tangled = TemplateOutline("<svg>{% if a %}<g>{% endif %}<rect/>{% if a %}</g>{% endif %}</svg>")
    with pytest.raises(EditError):
        structure.without_node(tangled, node_of(tangled, "g"))


def test_moving_copying_and_deleting_keep_the_rest_and_the_indents():
    outline = TemplateOutline(MESSY)
    rect, line = node_of(outline, "rect"), MESSY.splitlines(keepends=True)[4]
    moved, _ = structure.with_node_moved(outline, rect, node_of(outline, "g"), None)
    assert moved == MESSY.replace(line, "").replace("  </g>", f"  {line}  </g>")
    assert structure.with_copy(outline, rect)[0] == MESSY.replace(line, line * 2)
    assert structure.without_node(outline, rect) == MESSY.replace(line, "")


def test_on_every_template_that_ships_a_change_reads_back_and_leaves_all_other_bytes():
    rng, changed = random.Random(1), 0
    for path in [*sorted(BUILT_IN.glob("*.svg")), *sorted(BUNDLED_GAMES.glob("*/templates/*.svg"))]:
        outline = TemplateOutline(text := path.read_text("utf-8"))
        for index in rng.sample(range(len(outline.nodes)), min(len(outline.nodes), 4)):
            node, typed = outline.nodes[index], rng.choice(TYPED)
            if not node.tag or "href" in properties.attributes_of(outline, node) or properties.condition_of(node):
                continue
            condition = Condition(field=typed, equals=typed)
            edited = TemplateOutline(properties.with_attributes(outline, node, {"href": plain(typed)}))
            edited = TemplateOutline(properties.with_condition(edited, edited.nodes[index], condition))
            assert properties.attributes_of(edited, edited.nodes[index])["href"] == plain(typed)
            assert properties.condition_of(edited.nodes[index]) == condition
            assert [each.kind for each in edited.nodes] == [each.kind for each in outline.nodes]
            restored = TemplateOutline(properties.with_condition(edited, edited.nodes[index], None))
            assert properties.with_attributes(restored, restored.nodes[index], {"href": None}) == text
            if node.kind in TEXTS and properties.words_of(outline, node):
                words = TextBinding(before=typed, name=typed, after=typed)
                edited = TemplateOutline(properties.with_words(outline, node, words))
                assert properties.words_of(edited, edited.nodes[index]) == words
            changed += 1
    assert changed > 20


def test_typed_words_print_as_typed_over_a_built_in_template_that_is_copied_first(tmp_path):
    folder = Folder(tmp_path / "game", {"game.toml": 'format = 1\ntitle = "T"\n[[decks.a.cards]]\nname = "Imp"\n'})
    box = {"data-box": {"value": "5 50 53 30"}, "font-size": {"value": "3"}}
    element = {"tag": "text", "attributes": box, "words": {"before": "\n".join(TYPED)}}
    folder.do("add-node", template="card.svg", element=element)
    assert folder["templates/card.svg"].startswith((BUILT_IN / "card.svg").read_bytes()[:60])
    printed = re.sub(r"\s", "", Printed(folder.root, tmp_path / "out").text())
    assert "Imp" in printed
    assert all(typed.replace(" ", "") in printed for typed in TYPED)
    folder.editor.undo()
    assert not (folder.root / "templates/card.svg").exists()
