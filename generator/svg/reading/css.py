"""Reads style attributes and style sheets, and gives each element its declarations, weakest first."""

import re
from typing import Any

from lxml import etree

from generator import limits
from generator.problems import Place, Problem, Refusal, error, quote, warning
from generator.svg.styling.properties import Declaration

Ranked = tuple[tuple[Declaration, ...], tuple[Declaration, ...]]
"""The normal declarations, then the important ones."""

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?)++""")
_SEARCH = re.compile(r"~(?!=)|:has\(|(?<=[^\s>+~])\s+(?=[^\s>+~])")
_MOST_STEPS = 4
"""Each step that searches ancestors or siblings multiplies the time that one match, or compiling it, can take."""
_IMPORTANT = re.compile(r"!\s*important\s*\Z", re.IGNORECASE)


def declarations(text: str) -> Ranked:
    """Split by hand, since editors put a style on every element and a tokeniser would be most of the work."""
    ranks: tuple[list[Declaration], list[Declaration]] = [], []
    for part in _DECLARATION.findall(_COMMENT.sub(" ", text)):
        name, _, value = part.partition(":")
        value, important = _IMPORTANT.subn("", value)
        if name := name.strip():
            ranks[important].append((name if name[:2] == "--" else name.lower(), " ".join(value.split())))
    return tuple(ranks[0]), tuple(ranks[1])


class StyleSheet:
    """The rules of all of a document's `<style>` elements."""

    def __init__(self, sources: tuple[tuple[str, Place], ...]) -> None:
        import cssselect2
        import tinycss2

        self.problems: list[Problem] = []
        self._matcher = cssselect2.Matcher()
        self._for_screens: Place | None = None
        self._for_print = False
        for text, place in sources:
            self._add(tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True), place)
        # Whoever styles both knows that they differ.
        if self._for_screens and not self._for_print:
            message = "these styles are for screens only, so the print differs from what a browser shows"
            hint = 'to print them, change "screen" to "all"; if that is as meant, add the rule @media print {}'
            self.problems.append(warning("unsupported-svg", message, self._for_screens, hint=hint))

    def match(self, root: etree._Element, place: Place) -> dict[etree._Element, Ranked]:
        import cssselect2

        found = {}
        stopwatch = limits.Stopwatch(limits.TEMPLATE_SECONDS)
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            if stopwatch.expired():
                raise _too_slow(place)
            if rules := [payload for _, _, pseudo, payload in self._matcher.match(wrapper) if not pseudo]:
                normal, important = (tuple(item for rule in rules for item in rule[rank]) for rank in (0, 1))
                found[wrapper.etree_element] = normal, important
        return found

    def _add(self, rules: list[Any], start: Place) -> None:
        import cssselect2
        import tinycss2

        for rule in rules:
            place = Place(start.file, (start.line or 1) + rule.source_line - 1)
            if rule.type == "at-rule":
                self._add_at_rule(rule, start, place)
            elif rule.type == "error":
                self._skip("a CSS rule is not complete", place)
            elif _steps(rule.prelude) > _MOST_STEPS:
                hint = "give the element a class, and select that"
                self.problems.append(error("too-deep", "this CSS selector has too many steps", place, hint=hint))
            else:
                try:
                    selectors = cssselect2.compile_selector_list(rule.prelude)
                except (cssselect2.SelectorError, SyntaxError, MemoryError):  # it compiles selectors to Python
                    self._skip(f"{quote(tinycss2.serialize(rule.prelude))} is not a CSS selector", place)
                    continue
                if any(token.type == "{} block" for token in rule.content):
                    message, hint = "a CSS rule inside another is ignored", "write it as a rule of its own"
                    self.problems.append(warning("unsupported-svg", message, place, hint=hint))
                ranked = declarations(tinycss2.serialize(rule.content))
                for selector in selectors:
                    self._matcher.add_selector(selector, ranked)

    def _add_at_rule(self, rule: Any, start: Place, place: Place) -> None:
        import tinycss2

        name, condition = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).lower()
        if name == "media" and "(" not in condition:
            rules = tinycss2.parse_rule_list(rule.content or [], skip_comments=True, skip_whitespace=True)
            if _applies(condition, "print"):
                self._for_print |= not _applies(condition, "screen")
                self._add(rules, start)
            elif rules and _applies(condition, "screen"):
                self._for_screens = self._for_screens or place
        elif name == "import":
            hint = "copy the rules into the <style> element"
            self.problems.append(error("unsupported-svg", "@import is not supported", place, hint=hint))
        elif name not in ("charset", "namespace"):
            hint = "put the font file in the game's fonts folder" if name == "font-face" else "remove the rule"
            self.problems.append(
                warning("unsupported-svg", f"the rule {quote('@' + name)} is ignored", place, hint=hint)
            )

    def _skip(self, message: str, place: Place) -> None:
        hint = "write rules like .name { fill: teal }"
        self.problems.append(warning("svg-fallback", f"{message}, so it is ignored", place, hint=hint))


def _steps(prelude: list[Any]) -> int:
    """Of the longest selector in a list. A comma within brackets does not end one."""
    selectors = "".join("\0" if token == "," else token.serialize() for token in prelude).split("\0")
    return max(len(_SEARCH.findall(" ".join(selector.replace(", ", ",").split()))) for selector in selectors)


def _too_slow(place: Place) -> Refusal:
    hint = "use fewer rules, and select by class"
    return Refusal(error("too-large", "this style sheet takes too long to apply", place, hint=hint))


def for_media(sheet: str, media: str) -> str:
    """A `<style>` element's text, with its `media` attribute as a rule around it."""
    media = " ".join(media.lower().split())
    return sheet if media in ("", "all") else f"@media {media}{{{sheet}}}"


def _applies(media: str, medium: str) -> bool:
    queries = (query.strip().removeprefix("only ") for query in media.split(","))
    return any((query.removeprefix("not ") in ("", "all", medium)) != query.startswith("not ") for query in queries)
