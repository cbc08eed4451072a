"""Finds the words typed into a template's text elements, and replaces them with translations."""

import html
import re
from collections.abc import Callable, Iterator

_JINJA = r"\{\{.*?(?:}}|\Z) | \{%.*?(?:%}|\Z)"
_TOKEN = re.compile(
    rf"""{_JINJA} | \{{\#.*?(?:\#}}|\Z) | <!--.*?(?:-->|\Z)
      | <(?P<closing>/?)(?P<tag>[\w:.-]*)(?:(?>{_JINJA})|[^>])*+>?
      | (?P<words>(?:[^<{{]|\{{(?![{{%\#]))++)""",
    re.DOTALL | re.VERBOSE,
)
_TEXT_TAGS = {"text", "flowRoot"}
_UNPRINTED = {"title", "desc"}
_SAID = re.compile(r"""\bsay\(\s*(?:"((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)')""")
_ESCAPE = re.compile(r"\\(.)")


def typed_labels(svg: str) -> Iterator[str]:
    """Each stretch of a text element that lies between its tags and its Jinja."""
    return (_plain(match[0]) for match in _typed_words(svg))


def say_literals(source: str) -> Iterator[str]:
    """The literals that a template passes to `say`."""
    for match in _SAID.finditer(source):
        yield _ESCAPE.sub(lambda escape: escape[1].replace("n", "\n"), match[1] or match[2] or "")


def with_labels_translated(svg: str, translate: Callable[[str], str]) -> str:
    """Lines stay where they were, and the new words can be neither markup nor Jinja."""
    parts, done = [], 0
    for match in _typed_words(svg):
        typed = match[0].strip()
        if (words := translate(_plain(typed))) != _plain(typed):
            start = match.start() + match[0].index(typed)
            safe = html.escape("".join(filter(lambda char: char >= " ", words.replace("\n", "\u2028"))))
            breaks = "{#" + "\n" * typed.count("\n") + "#}" if "\n" in typed else ""
            parts += [svg[done:start], safe.replace("{", "&#123;"), breaks]
            done = start + len(typed)
    return "".join(parts) + svg[done:]


def _typed_words(svg: str) -> Iterator[re.Match[str]]:
    in_text = hidden = False
    for match in _TOKEN.finditer(svg):
        tag = (match["tag"] or "").rpartition(":")[2]
        opens = not match["closing"] and not match[0].endswith("/>")
        if tag in _TEXT_TAGS:
            in_text = opens
        elif tag in _UNPRINTED:
            hidden = opens
        elif in_text and not hidden and match["words"] and match["words"].strip():
            yield match


def _plain(typed: str) -> str:
    return " ".join(html.unescape(typed).split())
