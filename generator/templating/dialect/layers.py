"""Turns `data-if` into Jinja and empties hidden layers, keeping every line's number."""

import html
import re

from generator.problems import Place, Refusal, error
from generator.splices import Splice, spliced
from generator.templating.dialect.tags import References, Tag, blank_lines, elements, line_feeds

_HIDDEN = re.compile(r"(?:^|;)\s*display\s*:\s*none\s*(?:;|$)")
_ACTS_OUTSIDE_LAYER = re.compile(r"<(?:svg:)?style\b|\{%[-+]?\s*(?:set|macro|import|from|block|include)\b")
"""What has an effect outside the layer that it is in."""
_OPENING = re.compile(r"\{%[-+]?\s*(?:if|for)\b")
_ENDING = re.compile(r"\{%[-+]?\s*end(?:if|for)\b")
_BRACED = re.compile(r"\s*\{\{((?:(?!}}).)*)}}\s*", re.DOTALL)
_SPANS = ("tspan", "flowSpan", "flowPara", "textPath")


def without_hidden_layers(text: str) -> str:
    """Old drafts are kept in hidden layers, and the fields that they name may be long gone."""
    if "groupmode" not in text:
        return text
    references = References(text)
    edits: list[Splice] = []
    for tag, end in elements(text, within_jinja=True):
        if end and "groupmode" in tag.text and _hidden(tag) and not references.lead_into(tag.start, end.end):
            layer = text[tag.start : end.end]
            if not _ACTS_OUTSIDE_LAYER.search(layer) and len(_OPENING.findall(layer)) == len(_ENDING.findall(layer)):
                edits.append((tag.start, end.end, blank_lines(layer)))
    return spliced(text, edits)


def _hidden(tag: Tag) -> bool:
    values = {name: attribute.value for name, attribute in tag.attributes().items()}
    style = values.get("style", "")
    return bool(_HIDDEN.search(style)) or (values.get("display") == "none" and "display" not in style)


def with_conditions(text: str, file: str) -> str:
    """An element whose `data-if` fails is not expanded at all, so it may use the field that was tested."""
    if "data-if" not in text:
        return text
    references = References(text)
    openings: list[Splice] = []
    endings: list[Splice] = []
    found = elements(text)
    for tag, end in found:
        if "data-if" not in tag.text or not (condition := tag.attributes().get("data-if")):
            continue
        test = html.unescape(condition.value).replace("\n", " ")
        test = braced[1] if (braced := _BRACED.fullmatch(test)) else test
        if not end or not test.strip():
            place = Place(file, text.count("\n", 0, condition.start) + 1)
            message = "data-if is empty" if end else f"the <{tag.name}> that has this data-if is never closed"
            hint = 'write a test, such as data-if="card.cost > 2"' if end else f"end it with </{tag.name}>"
            raise Refusal(error("template-syntax", message, place, hint=hint))
        before, lines = text[tag.start : condition.start], line_feeds(text[condition.start : condition.end])
        if tag is found[0][0] and tag.name == "svg" and end is not tag:
            openings += [(condition.start, condition.end, lines), (tag.end, tag.end, f"{{% if {test} %}}")]
            endings.append((end.start, end.start, "{% endif %}"))
        elif tag.name not in _SPANS and references.lead_into(tag.start, end.end):
            # A clone, or a text that follows a path, needs it still. This is SVG's own way to fail a condition.
            failing = f'{{% if {test} %}}{{% else %}}requiredExtensions=""{{% endif %}}'
            openings.append((condition.start, condition.end, failing + lines))
            continue
        elif "{" in before:
            openings += [(tag.start, tag.start, f"{{% if {test} %}}"), (condition.start, condition.end, lines)]
            endings.append((end.end, end.end, "{% endif %}"))
        else:
            # Editors give each attribute a line, and a fault in the test must name that one.
            opening = f"{{#{line_feeds(before)} #}}{{% if {test} %}}" + before.replace("\n", " ")
            openings.append((tag.start, condition.end, opening + lines))
            endings.append((end.end, end.end, "{% endif %}"))
    return spliced(text, endings + openings)
