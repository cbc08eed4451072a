"""Decides what is a comment in a Markdown file, before Jinja reads it.

Jinja takes everything from `{#` to the next `#}` as a comment, but Markdown also has `{#` in a heading's id and in
code. HTML comments become Jinja's, so that tags inside them are not run.
"""

import re

from generator.problems import Place, Problem, warning

_JINJA = r"\{%[-+]?\s*raw\s*[-+]?%\}.*?(?:endraw|\Z) | \{\{.*?(?:\}\}|\Z) | \{%.*?(?:%\}|\Z)"
_TOKEN = re.compile(
    rf"""{_JINJA} | \\[\\`<]
      | (?P<code>^[ \t>]*(?P<fence>```+(?=[^`\n]*$)|~~~+).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
               | (?<!`)(?P<ticks>`+)(?!`)(?:(?!\n[ \t]*\n).){{1,2000}}?(?<!`)(?P=ticks)(?!`))
      | (?P<styles>(?i:<(?P<tag>style|script)\b[^<>]*>(?:(?!<style|<script).)*?</(?P=tag)>))
      | (?P<html><!--) | (?P<jinja>\{{\#)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_IN_CODE = re.compile(rf"{_JINJA} | (?P<opener>\{{\#)", re.VERBOSE | re.DOTALL)
_BRACED = re.compile(r"\{#[^{}\n]{0,500}(?<!#)\}")
_OPENER_OR_CLOSER = re.compile(r"\{#|#\}")
_AS_TYPED = "{% raw %}{#{% endraw %}"
_EMPTY_COMMENT = "<!---->"


def resolve_comments(text: str, file: str, problems: list[Problem]) -> str:
    """The text with each comment written as Jinja's, and each other `{#` escaped. Lines stay where they were."""
    parts: list[str] = []
    position, line, counted = 0, 1, 0
    last_closer = {"html": text.rfind("-->"), "jinja": text.rfind("#}")}
    while match := _TOKEN.search(text, position):
        start, end = match.span()
        line, counted = line + text.count("\n", counted, start), start
        kept = match[0]
        if match["code"]:
            kept = _IN_CODE.sub(lambda found: _AS_TYPED if found["opener"] else found[0], kept)
        elif match["styles"]:
            message = f"the HTML tag <{match['tag']}> has no effect, and is left out with all that it holds"
            problems.append(warning("ignored-markup", message, Place(file, line), hint="take it out"))
            kept = "{#" + "\n" * kept.count("\n") + "#}"
        elif match["jinja"] and _is_text(text, start):
            kept = _AS_TYPED
        elif match["jinja"] and last_closer["jinja"] >= end:
            end = text.index("#}", end) + 2
            kept = text[start:end]
            if "{#" in kept[2:]:
                problems.append(_unclosed_comment(Place(file, line), kept, "#}"))
        elif match["html"] and last_closer["html"] >= start + 2:
            end = text.index("-->", start + 2) + 3
            if "<!--" in text[start + 4 : end]:
                problems.append(_unclosed_comment(Place(file, line), text[start:end], "-->"))
            # Between blank lines, a comment is Markdown's way to end one list before another.
            alone = text.endswith("\n\n", 0, start) and text.startswith("\n\n", end)
            kept = "{#" + "\n" * text.count("\n", start, end) + "#}" + _EMPTY_COMMENT * alone
        elif match["html"]:
            message = "this comment is never closed, so it is printed"
            problems.append(warning("ignored-markup", message, Place(file, line), hint="end it with -->"))
        # A brace just before a tag would join it.
        before = text[position:start]
        parts += [
            before.removesuffix("{") + "{% raw %}{{% endraw %}"
            if before.endswith("{") and kept != match[0]
            else before,
            kept,
        ]
        position = end
    return "".join(parts) + text[position:]


def _is_text(text: str, start: int) -> bool:
    """Whether the `{#` is closed by a plain brace, as in `{#goal}` or `{# of players}`, and has no `#}` of its own."""
    if not _BRACED.match(text, start):
        return False
    following = _OPENER_OR_CLOSER.search(text, start + 2)
    if not following or following[0] == "{#":
        return True
    return not text[start + 2].isspace() and "\n" in text[start : following.start()]


def _unclosed_comment(place: Place, comment: str, closer: str) -> Problem:
    last = (place.line or 1) + comment.count("\n")
    message = f"this comment is not closed before the next one, so nothing is printed from here to line {last}"
    return warning("ignored-markup", message, place, hint=f"end it with {closer}")
