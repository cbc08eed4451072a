"""Repairs Jinja that was typed in a drawing program, keeping every line's number.

An editor takes `{{ card.name }}` for words: it wraps them, kerns them and names things after them.
"""

import html
import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from urllib.parse import unquote

from generator.splices import Splice, spliced
from generator.templating.dialect.tags import Tag, blank_lines, elements, line_feeds, tags

_EDITOR = re.compile(r"xmlns:(?:inkscape|sodipodi|serif)=|Adobe Illustrator|\sdata-name=|white-space: pre\"")
_LABEL = re.compile(r"""\s(?:(?:inkscape|sodipodi|serif):[\w-]+|aria-label|data-name)="[^"{]*+\{[^"]*+\"""")
_CUT_ID = re.compile(r"""(?:\sid="|url\(#)[^"{)]*+\{[{%#][^"})]*+[")](?=\s|/?>|")""")
_GARBLED_ID = re.compile(r'\sid="[^"{]*+\{[^"]*?&#226;[^"]*+"')
"""Figma names a text after its words, and writes their curly quotes byte by byte."""
_HREF = re.compile(r"""href\s*=\s*"(?!data:)[^"]*+\"""")
_ENCODED = re.compile(r"%7B%7B.{0,500}?%7D%7D|%7B%(?:25)?.{0,500}?%(?:25)?%7D", re.IGNORECASE)
_JINJA = re.compile(r"\{\{.*?(?:}}|\Z)|\{%.*?(?:%}|\Z)|\{#.*?(?:#}|\Z)", re.DOTALL)
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_CURLY = str.maketrans("“”„‘’", '"""\'\'')
_CURLY_ENTITY = re.compile(r"&#(?:x201[89c-eC-E]|821[67]|822[0-2]);")
_BREAK = re.compile(r"&#(?:10|13|x[aAdD]|x2028|8232);")
_SPANS = ("tspan", "flowSpan", "flowPara", "flowLine", "textPath")
_PLACING = frozenset({"id", "x", "y", "dx", "dy"})
_FLOWED = re.compile(r"shape-inside\s*:\s*url|inline-size\s*:\s*[0.]*[1-9]|\sdata-box\s*=")


def repair_editor_jinja(text: str) -> str:
    from_editor = bool(_EDITOR.search(text))
    if from_editor:
        text = _CUT_ID.sub(_escape_braces, _GARBLED_ID.sub(_escape_braces, _LABEL.sub(_escape_braces, text)))
    if "%7" in text:
        text = _HREF.sub(lambda href: _ENCODED.sub(lambda tag: unquote(tag[0]), href[0]), text)
    if not from_editor and "<tspan" not in text and "<flow" not in text and "<svg:" not in text:
        return text
    edits: list[Splice] = []
    for tag, end in elements(text, within_jinja=True):
        if tag.name in ("text", "flowRoot") and end and "{" in text[tag.end : end.start]:
            edits.append((tag.start, end.end, _repair_text(text[tag.start : end.end], from_editor)))
    return spliced(text, edits)


def _escape_braces(label: re.Match[str]) -> str:
    return label[0].replace("{", "&#123;")


def _repair_text(element: str, from_editor: bool) -> str:
    whole = _join_split_tags(element, from_editor)
    if not _JINJA.search(whole, whole.find(">")):
        return element
    if not from_editor and whole == element:
        return element
    spans = elements(whole)
    if spans and _FLOWED.search(spans[0][0].text):
        return spliced(whole, _remove_line_spans(whole, spans[1:]))
    return spliced(whole, _remove_stale_positions(whole, spans))


def _join_split_tags(element: str, from_editor: bool) -> str:
    """Each Jinja tag whole, in the span where it begins."""
    outer = list(tags(element, within_jinja=True))
    marks = [outer[0], *(tag for tag in outer[1:-1] if tag.name in _SPANS), outer[-1]]
    stretches = [element[before.end : after.start] for before, after in pairwise(marks)]
    words = "".join(stretches)
    ends = list(accumulate(map(len, stretches)))
    edits: list[Splice] = []
    for match in _JINJA.finditer(words):
        first, last = bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1)
        start = marks[first + 1].start - (ends[first] - match.start())
        end = marks[last + 1].start - (ends[last] - match.end())
        between = marks[first + 1 : last + 1]
        if not match[0].endswith(("}}", "%}", "#}")) or not (from_editor or _is_split(element[start:end], between)):
            continue
        code = _BREAK.sub(" ", match[0])
        if not _STRING.search(html.unescape(code)):  # Figma and Illustrator curl quotes as they are typed
            code = _CURLY_ENTITY.sub(lambda entity: html.unescape(entity[0]), code).translate(_CURLY)
        edits.append((start, end, code + "".join(tag.text for tag in between)))
    return spliced(element, edits)


def _is_split(written: str, between: list[Tag]) -> bool:
    """By hand, a tag within Jinja's braces can only be part of a string."""
    return bool(between) and (between[0].closing or "<" in _STRING.sub("", written))


def _remove_line_spans(element: str, spans: list[tuple[Tag, Tag | None]]) -> list[Splice]:
    """The spans that only record where the placeholder's lines fell. A loop or a test may start and end in any."""
    return [
        (tag.start, tag.end, blank_lines(tag.text))
        for opening, end in spans
        if end and opening.name == "tspan" and "{" not in opening.text and opening.attributes().keys() <= _PLACING
        for tag in {opening, end}
    ]


def _remove_stale_positions(element: str, spans: list[tuple[Tag, Tag | None]]) -> list[Splice]:
    """Positions that were measured for the placeholder's letters, and would scatter the value's."""
    edits: list[Splice] = []
    baseline, line_start = None, 0
    for tag, end in spans:
        attributes = tag.attributes()
        y = attributes["y"].value.split()[:1] if "y" in attributes else baseline
        new_line = tag is spans[0][0] or y != baseline or "sodipodi:role" in attributes
        if new_line:
            baseline, line_start = y, tag.end
        follows = not new_line and _JINJA.search(element, line_start, tag.start)
        holds = end and _JINJA.search(element, tag.end, end.start)
        for name in ("x", "y", "dx", "dy", "rotate"):
            if not (written := attributes.get(name)) or "{" in written.value:
                continue
            numbers = written.value.replace(",", " ").split()
            lines = line_feeds(element[written.start : written.end])
            if follows and name in ("x", "y"):
                edits.append((written.start, written.end, lines))
            elif holds and len(numbers) > 1:
                # Kerning holds for the letters before the placeholder, and for the placeholder's own start.
                before = html.unescape(re.sub("<[^<>]*>", "", element[tag.end : holds.start()]))
                kept = " ".join(numbers[: len(before) + 1])
                edits.append((written.start, written.end, f'{name}="{kept}"{lines}'))
    return edits
