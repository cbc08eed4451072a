"""Splits prose into tokens, with quoted fields filled in and keywords marked."""

import html
import re
from html.entities import html5
from typing import NamedTuple, TypeAlias

from generator.game.keywords import KeywordUse, find_keywords
from generator.problems import Problem, error, quote, warning
from generator.text.prose.model import ProseContext, ProseIcon
from generator.text.prose.tags import ENTITY, READ_TAG, UNREAD_TAG, HtmlTag, read_tag
from generator.text.rich import ICON_NAME
from generator.text.stars import StarRun, pair_stars

FIELD = r"\{[ ]?[Cc]ard\.(?P<field>[^{}\n]{1,100})\}"
TYPED_JINJA = r"\{\{\s*card\.[^{}\n]{1,100}\}\}"
_AMOUNT = r"(?:\d{1,4}(?:[.,]\d)?|[A-Z])"
DISC_VALUE = re.compile(rf"[+\-−×]?(?:{_AMOUNT}(?:[+\-−/]{_AMOUNT}|\+)?|\d[A-Z]|[^\W_]|[∞?])")
_TOKEN = rf"""
        \\(?P<escaped>[\\*{{}}<&]) | ^[ \t]*\\(?P<not_a_list>[-•\d])
      | (?P<stars>\*+)
      | (?P<newline>\n)
      | (?P<unread>{TYPED_JINJA}|{UNREAD_TAG})
      | \{{\{{+[\w-]*\}}*
      | {FIELD}
      | \{{(?P<holder>{ICON_NAME}):(?:[ ](?=[+\-−]?\d))?
        (?P<value>[^{{}}\s:]{{1,8}}|\{{card\.[^{{}}\n]{{1,100}}\}})\}}(?!\}})
      | \{{(?P<icon>{ICON_NAME}|{DISC_VALUE.pattern})\}}(?!\}})
      | (?P<tag>{READ_TAG})
      | (?P<comment><!--[^\n]{{0,1000}}?-->)
      | (?P<entity>{ENTITY})"""
_LINE_END = re.compile("(\\\\\\\\)|(?:\\\\r)?\\\\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_FULL_STOP = re.compile(r"[.!](?!\S)|[。！]")
_HAS_MARKUP = re.compile(r"[\\*{<&\n]")
_MOST_QUOTED = 100
WORD_JOINER = "\u2060"


class Verbatim(NamedTuple):
    """Text that was escaped, and so starts no list and is no divider."""

    text: str


class Newline(NamedTuple):
    pass


class KeywordEdge(NamedTuple):
    """Opens or closes a keyword or its reminder."""

    closing: bool
    changes: dict[str, object]


Token: TypeAlias = str | Verbatim | Newline | ProseIcon | StarRun | HtmlTag | KeywordEdge


class ProseTokenizer:
    def __init__(self, context: ProseContext, problems: list[Problem]) -> None:
        self._context, self._problems = context, problems
        self._explained: set[str] = set()
        self._quoting: list[str] = []
        self._quoted = 0

    def tokens(self, text: str, *, keywords: bool = True) -> list[Token]:
        if "\\" in text or not text.isprintable():
            text = _LINE_END.sub(lambda match: match[1] or "\n", text)
        uses = find_keywords(text, self._context.keywords) if keywords and self._context.keywords else []
        if not uses and not _HAS_MARKUP.search(text):
            return [text]
        matches = list(re.finditer(_TOKEN, text, re.VERBOSE | re.MULTILINE))
        stars = iter(pair_stars(text, [match.span() for match in matches if match["stars"]]))
        edges = _keyword_edges(text, uses, matches) if uses else []
        tokens: list[Token] = []
        position = 0
        for match in (*matches, None):
            start = match.start() if match else len(text)
            while edges and edges[-1][0] <= start:
                at, opens, use = edges.pop()
                words, position = text[position:at], at
                if opens and words.endswith("\\"):  # escaped, so it is no keyword
                    tokens.append(words[:-1])
                    edges.pop()
                else:
                    tokens += self._open_keyword(words, use) if opens else self._close_keyword(words, use, text)
            tokens.append(text[position:start])
            if match:
                tokens += [next(stars)] if match["stars"] else self._markup(match, keywords)
                position = match.end()
        return _with_full_stops_before_reminders(tokens) if uses else tokens

    def _markup(self, match: re.Match[str], keywords: bool) -> list[Token]:
        if match["newline"]:
            return [Newline()]
        if name := match["icon"]:
            is_disc = DISC_VALUE.fullmatch(name) and not self._context.has_icon(name)
            return [ProseIcon("", name) if is_disc else ProseIcon(name)]
        if match["holder"]:
            return [self._icon_with_value(match["holder"], match["value"])]
        if match["field"]:
            return self._quote(match["field"].strip(), match[0], keywords)
        if match["tag"]:
            return [read_tag(match[0], self._problems)]
        if match["comment"]:
            return []
        if match["entity"]:
            known = match[0][1] == "#" or match[0][1:] in html5
            return [Verbatim((known and html.unescape(match[0]).replace("\n", " ")) or match[0])]
        if match["unread"]:
            self._problems.append(unread_markup(match[0]))
        return [Verbatim(match["escaped"] or match["not_a_list"] or match[0])]

    def _icon_with_value(self, name: str, value: str) -> ProseIcon:
        """`{game-icons:sword}` has the same form as `{coin:3}`, and is an icon of a set."""
        context, whole = self._context, f"{name}:{value}"
        if value.startswith("{") and context.field:
            return ProseIcon(name, " ".join(context.field(value[6:-1].strip()).split()))
        if context.has_icon(whole) or not (context.has_icon(name) or DISC_VALUE.fullmatch(value)):
            return ProseIcon(whole)
        return ProseIcon(name, value)

    def _quote(self, name: str, written: str, keywords: bool) -> list[Token]:
        if not self._context.field:
            self._problems.append(unread_markup(written))
            return [Verbatim(written)]
        self._quoted += bool(self._quoting)
        if name in self._quoting or self._quoted > _MOST_QUOTED:
            message = f"{written} quotes a field that quotes itself, or too many others"
            self._problems.append(error("bad-reference", message, hint="remove it", subject=written))
            return []
        self._quoting.append(name)
        # A card called "Swift Hare" is not Swift.
        tokens = self.tokens(self._context.field(name), keywords=keywords and name != "name")
        self._quoting.pop()
        if len(tokens) == 1 and isinstance(tokens[0], str):
            return [Verbatim(tokens[0])]
        return tokens

    def _open_keyword(self, before: str, use: KeywordUse) -> list[Token]:
        keyword = use.keyword
        tokens: list[Token] = [
            before,
            KeywordEdge(False, {"bold": True} | ({"colour": keyword.colour} if keyword.colour else {})),
        ]
        return [*tokens, ProseIcon(keyword.icon), Verbatim(f" {WORD_JOINER}")] if keyword.icon else tokens

    def _close_keyword(self, words: str, use: KeywordUse, text: str) -> list[Token]:
        start, space, last = words.rpartition(" ")
        if space and use.values and len(last) <= 2:  # a line does not break between a keyword and its number
            words = f"{start} {WORD_JOINER}{last}"
        tokens: list[Token] = [words, KeywordEdge(True, {})]
        phrase, reminder = str(use.keyword.phrase), use.reminder.strip()
        if reminder and self._context.reminders and phrase not in self._explained:
            self._explained.add(phrase)
            if not text[use.end :].lstrip(" *(").startswith(reminder):  # its author may have typed it already
                inner = [" " if isinstance(each, Newline) else each for each in self.tokens(reminder, keywords=False)]
                style = {"bold": False, "italic": True, "reminder_of": phrase}
                tokens += [KeywordEdge(False, style), " (", *inner, ")", KeywordEdge(True, {})]
        return tokens


def _with_full_stops_before_reminders(tokens: list[Token]) -> list[Token]:
    """A reminder is a sentence of its own, so one whose keyword ends a sentence follows the full stop."""
    starts = [at for at, each in enumerate(tokens) if isinstance(each, KeywordEdge) and "reminder_of" in each.changes]
    for start in reversed(starts):
        end = tokens.index(KeywordEdge(True, {}), start) + 1
        after = end
        while after < len(tokens) and (tokens[after] == "" or isinstance(tokens[after], StarRun)):
            after += 1
        if after < len(tokens) and isinstance(text := tokens[after], str) and (stop := _FULL_STOP.match(text)):
            tokens[start : after + 1] = [*tokens[end:after], stop[0], *tokens[start:end], text[stop.end() :]]
    return tokens


def _keyword_edges(
    text: str, uses: list[KeywordUse], markup: list[re.Match[str]]
) -> list[tuple[int, bool, KeywordUse]]:
    """Where each keyword starts and ends, last first. A use that starts or ends inside other markup is none."""
    inside = {at for match in markup for at in range(match.start() + 1, match.end())}
    return [
        edge
        for use in reversed(uses)
        if use.start not in inside and use.end not in inside
        for edge in ((use.end, False, use), (use.start, True, use))
    ]


def unread_markup(written: str) -> Problem:
    """The warning for markup that prose does not read either."""
    if written.startswith("{{"):
        name = written.strip("{} ").partition("|")[0].strip()
        hint = f"write {{{name}}}, with one pair of braces"
    elif written.startswith("{"):
        hint = "there is no card here to take it from: type the value itself"
    else:
        hint = "remove the tag; for a picture in the text, put it in the icons folder and write {name}"
    return warning("unread-markup", f"{quote(written)} prints as typed", hint=hint, subject=written)
