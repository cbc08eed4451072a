"""Collects a text element's styled runs, with white space collapsed and each character's written position."""

import re
from typing import NamedTuple

from generator.problems import Problem
from generator.scene import WHITE, Colour, LinearGradient, Paint
from generator.svg import paints
from generator.svg.reading.tree import ROLE, Element
from generator.svg.scope import Scope
from generator.svg.styling.style import PLAIN, Ink, OwnStyle, PaintReference
from generator.svg.syntax import values
from generator.svg.text.pieces import StyledRun, boxed_alignment, line_height, nested_embeddings, text_style
from generator.svg.text.prose import has_prose, paragraph_style
from generator.svg.text.textpath import TextPath, read_text_path
from generator.svg.text.vertical import in_columns
from generator.svg.walk import Walk
from generator.text.badges import disc
from generator.text.prose.mistakes import markup_outside_prose
from generator.text.style import Direction, Inline, ParagraphStyle, Span, TextStyle

HARD_BREAK = "\u2028"
FIXED_SPACE = "\u2004"
_POSITIONS = ("x", "y", "dx", "dy", "rotate")
_SPANS = ("tspan", "a", "textPath", "flowSpan", "flowPara", "flowDiv", "flowLine")
_SPACES = re.compile("  +")
_MAY_BE_MARKUP = re.compile(r"[<&{\\]")
_INITIAL = re.compile(r"(?<![\w'’])\w")
_TURNED = {"x": ("y", -1), "y": ("x", 1), "dx": ("dy", -1), "dy": ("dx", 1)}
"""What each position becomes in a column, which is set as a line and then turned."""
_adjust = values.keyword("spacing spacingAndGlyphs")


class TextLength(NamedTuple):
    """Characters that must come to a `textLength`, by their spacing or, with `glyphs`, by their width."""

    first: int
    stop: int
    length: float
    glyphs: bool


class DeferredPaint(NamedTuple):
    """A gradient or pattern that cannot be resolved until the text is set and its bounds are known."""

    element: Element
    scope: Scope
    ink: Ink
    opacity: float


class RunCollector:
    """`positions` maps a character's index to the x, y, dx, dy and rotate written for it. An icon is one character.

    It also has "line" where one of Inkscape's lines starts, and may be empty, to set what follows apart.
    """

    def __init__(
        self, walk: Walk, element: Element, scope: Scope, own: OwnStyle, *, flowed: bool, stacked: bool = False
    ) -> None:
        self.pieces: list[StyledRun] = []
        self.positions: dict[int, dict[str, float]] = {}
        self.deferred_paints: dict[Paint, DeferredPaint] = {}
        """By the stand-in paint that the runs carry meanwhile."""
        self.text_lengths: list[TextLength] = []
        self.rtl = scope.style.direction == "rtl"
        # What a template's values will say is not known when it is drawn, but art is as its editor showed it.
        automatic = walk.origin.template or own.unicode_bidi == "plaintext"
        self._direction: Direction = "rtl" if self.rtl else "auto" if automatic else "ltr"
        self._walk, self._root, self._scope, self._flowed = walk, element, scope, flowed
        self._boxed = stacked or "data-box" in element.attributes
        # Other text breaks its lines as it always has, so that faces keep their fingerprints.
        self._careful = stacked or (bool(element.children) and has_prose(element))
        self._in_prose = False
        """Whether the present line has a paragraph of prose on it."""
        self._path: TextPath | None = None
        self._embeddings = nested_embeddings((), 0, own, scope) if "override" in own.unicode_bidi else ()
        self._count = self._paragraphs = self._prose_depth = 0
        self._line_start, self._loose_space = True, False
        self._gather(element, scope, _shift(own, scope), 1)
        self._trim()

    @property
    def line_height(self) -> float:
        """Times the font size. Inkscape sets it near zero on the outer element when the inner ones are to decide."""
        for scope in (self._scope, self.pieces[0].scope):
            size, height = line_height(scope)
            if height > 0.01 * size > 0:
                return height / size
        return 1.2

    def _gather(self, element: Element, scope: Scope, shift: float, opacity: float) -> None:
        first = self._count
        known, key = self._walk.cache.text_styles, (scope, shift, opacity, self._direction, self._careful)
        if not (style := known.get(key)):
            deferred = len(self.deferred_paints)
            style = self._style(element, scope, shift, opacity)
            if self._careful and style.wrap == "plain":
                style = style._replace(wrap="careful")
            if len(self.deferred_paints) == deferred:
                known[key] = style
        if element is not self._root:
            style = style if self._boxed else self._with_editor_line_heights(style, scope)
            if scope is not self._scope and self._flowed and not style.align:
                style = self._with_own_alignment(style, scope)
            if "data-prose" in element.attributes:
                self._start_paragraph(element, scope, style)
        if "data-icon" in element.attributes:
            self._icon(element, scope, style)
        for item in element.content:
            if isinstance(item, str):
                if element.tag not in ("flowRoot", "flowDiv"):
                    self._text(item, scope, style)
                    if self._in_prose and not self._prose_depth and not item.isspace():
                        self._in_prose = False  # these words are a label for any prose that follows
                    if _MAY_BE_MARKUP.search(item) and self._walk.origin.template and not self._prose_depth:
                        self._walk.report(list(filter(None, [markup_outside_prose(item)])), element)
            elif item.tag in _SPANS:
                self._span(item, scope, style, shift, opacity)
            elif item.tag not in ("flowRegion", "flowRegionExclude"):
                self._walk.skip(item)
        if "textLength" in element.attributes:
            self._read_text_length(element, scope, first)
        if not self._flowed:
            self._read_positions(element, scope, first)

    def _span(self, span: Element, outer: Scope, style: TextStyle, shift: float, opacity: float) -> None:
        scope, own = self._walk.enter(span, outer)
        if own.display == "none":
            return
        if own.clip_path or own.mask or own.filter:
            message = f"a <{span.tag}> cannot have a clip, mask or filter of its own"
            self._walk.unsupported(span, message, "put it on the <text>")
        line = span.attributes.get(ROLE) == "line"
        if line or span.tag in ("flowPara", "flowLine"):
            if (self._paragraphs or self.pieces) and (self._flowed or "y" not in span.attributes):
                self._text(HARD_BREAK, outer, style)
            self._paragraphs += 1
        if "y" in span.attributes and not self._flowed:
            self._in_prose = False
        elif "dy" in span.attributes and self._boxed and self._line_start and self.pieces and not line:
            self._lower_paragraph(span, scope, style)
        first, before = self._count, (self._path, self._embeddings)
        if span.tag == "textPath":
            if self._flowed or self._path:
                message = "text on a path cannot also be in a box, or on another path"
                self._walk.unsupported(span, message, "give it a <text> of its own")
            elif found := read_text_path(self._walk, span, scope):
                self._path = found
            else:
                return
        self._embeddings = nested_embeddings(self._embeddings, first, own, scope)
        # Inkscape and browsers raise a superscript by the size of the text around it, and not by its own.
        script = (
            own is not PLAIN
            and self._walk.origin.template
            and dict(span.declared).get("baseline-shift") in ("sub", "super")
        )
        ratio = outer.style.font_size / max(scope.style.font_size, 1 / values.LARGEST) if script else 1
        is_prose = "data-prose" in span.attributes
        self._prose_depth += is_prose
        self._gather(span, scope, shift + ratio * _shift(own, scope), opacity * own.opacity)
        self._prose_depth -= is_prose
        self._path, self._embeddings = before
        if span.tag == "textPath":
            self._start_segments(first)
        elif line and first in self.positions:
            self.positions[first]["line"] = 1

    def _start_paragraph(self, span: Element, scope: Scope, style: TextStyle) -> None:
        """The first paragraph of prose runs on from the words before it, such as a label."""
        paragraph = paragraph_style(self._walk, self._root, span, scope)
        if self._in_prose or (not self._line_start and (paragraph.level or paragraph.divider)):
            self._text(HARD_BREAK, scope, style)
        elif self.pieces and (earlier := self.pieces[-1].run.style.paragraph):
            paragraph = paragraph._replace(space_before=earlier.space_before)
        self._add_paragraph_style(paragraph, scope, style)
        self._in_prose = True
        if self._loose_space:  # it is no longer the last piece, and so cannot be trimmed
            self._line_start, self._loose_space = True, False

    def _lower_paragraph(self, span: Element, scope: Scope, style: TextStyle) -> None:
        """In a box, a span that starts a paragraph moves it down by its `dy`."""
        shifts = self._walk.read(span, "dy", values.lengths, None) or ()
        if len(shifts) == 1 and (space := shifts[0].resolve(scope.style.font_size, scope.viewport, "y")) > 0:
            self._add_paragraph_style(ParagraphStyle(space_before=space), scope, style)

    def _add_paragraph_style(self, paragraph: ParagraphStyle, scope: Scope, style: TextStyle) -> None:
        span = Span(" ", style._replace(paragraph=paragraph))
        self.pieces.append(StyledRun(span, scope, self._path, self._embeddings))
        self._count += 1

    def _with_own_alignment(self, style: TextStyle, scope: Scope) -> TextStyle:
        inner, outer = scope.style, self._scope.style
        if inner.text_anchor != outer.text_anchor:
            return style._replace(
                align=inner.text_anchor if inner.text_align == outer.text_align else boxed_alignment(inner)
            )
        return style if inner.text_align == outer.text_align else style._replace(align=inner.text_align)

    def _with_editor_line_heights(self, style: TextStyle, scope: Scope) -> TextStyle:
        """A span has its own line height, but no less than a size written on the text gives it."""
        sized = any(name in ("font-size", "font") for name, _ in self._root.declared)
        heights = map(line_height, (scope, self._scope) if sized else (scope,))
        align = (scope.style.text_align or scope.style.text_anchor) if self._root.tag == "flowRoot" else None
        return style._replace(align=align, line_heights=tuple(pair for pair in heights if pair[1] > 0.01 * pair[0]))

    def _start_segments(self, first: int) -> None:
        self.positions.setdefault(first, {})
        self.positions.setdefault(self._count, {})

    def _read_text_length(self, element: Element, scope: Scope, first: int) -> None:
        if self._flowed:
            self._walk.unsupported(element, "text in a box cannot have a textLength", "remove one or the other")
        elif (length := self._walk.read(element, "textLength", values.extent, None)) is not None:
            glyphs = self._walk.read(element, "lengthAdjust", _adjust, "spacing") != "spacing"
            width = length.resolve(scope.style.font_size, scope.viewport, "x")
            self.text_lengths.append(TextLength(first, self._count, width, glyphs))
            self._start_segments(first)

    def _read_positions(self, element: Element, scope: Scope, first: int) -> None:
        """Inner elements come here first, so their positions stand."""
        for name in filter(element.attributes.__contains__, _POSITIONS):
            if name == "rotate":
                angles = self._walk.read(element, name, values.numbers, None)
                given = list(angles or ())
                given += given[-1:] * (self._count - first)
                # What follows is set apart, so that it does not turn with the last character.
                self.positions.setdefault(self._count, {})
            else:
                lengths = self._walk.read(element, name, values.lengths, None) or ()
                lengths = lengths[: self._count - first]
                given = [length.resolve(scope.style.font_size, scope.viewport, name[-1]) for length in lengths]
                if in_columns(self._scope.style):
                    name, sign = _TURNED[name]
                    given = [sign * value for value in given]
            for index, value in enumerate(given[: self._count - first], first):
                self.positions.setdefault(index, {}).setdefault(name, value)

    def _text(self, text: str, scope: Scope, style: TextStyle) -> None:
        mode = scope.style.white_space
        collapses = mode in ("normal", "nowrap", "pre-line")
        if mode not in ("normal", "nowrap", "preserve-spaces"):
            text = text.replace("\n", HARD_BREAK)
        if not text.isprintable():
            text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
        if collapses:
            text = _SPACES.sub(" ", text) if "  " in text else text
            if HARD_BREAK in text:
                text = text.replace(" " + HARD_BREAK, HARD_BREAK).replace(HARD_BREAK + " ", HARD_BREAK)
            if self._line_start or self._loose_space:
                text = text.lstrip(" ")
        if not text or style.size < 1 / values.LARGEST:
            return
        if text[0] == HARD_BREAK:
            self._trim()
        if scope.style.text_transform != "none":
            text = self._change_case(text, scope.style.text_transform)
        self._line_start, self._loose_space = text[-1] == HARD_BREAK, collapses and text[-1] == " "
        self._in_prose = self._in_prose and HARD_BREAK not in text
        self._count += len(text)
        if scope.style.hyphens == "none":
            text = text.replace("\xad", "\u2060")
        span = Span(text.replace(HARD_BREAK, "\n").replace(FIXED_SPACE, " "), style)
        self.pieces.append(StyledRun(span, scope, self._path, self._embeddings))

    def _change_case(self, text: str, case: str) -> str:
        if case == "capitalize":
            last = self.pieces[-1].run if self.pieces else None
            before = last.text[-1] if isinstance(last, Span) else " "
            return _INITIAL.sub(lambda m: m[0].title() if m.start() else m[0], before + text)[1:]
        return text.upper() if case == "uppercase" else text.lower() if case == "lowercase" else text

    def _trim(self) -> None:
        """Drop a collapsible space from the end of a line."""
        if self._loose_space and isinstance(last := self.pieces[-1].run, Span):
            piece = self.pieces.pop()
            if last.text != " ":
                self.pieces.append(piece._replace(run=Span(last.text[:-1], last.style)))
            self._count -= 1
        self._loose_space = False

    def _icon(self, element: Element, scope: Scope, style: TextStyle) -> None:
        name, value = element.attributes["data-icon"], element.attributes.get("data-value")
        inline = disc(value, style) if value and not name else self._icon_inline(name, element, scope, style)
        if name and value is not None:  # prose wrote it
            inline = inline._replace(reading=name, value=value)
        self.pieces.append(StyledRun(inline, scope, self._path, self._embeddings))
        self._count += 1
        self._line_start = self._loose_space = False

    def _icon_inline(self, name: str, element: Element, scope: Scope, style: TextStyle) -> Inline:
        problems: list[Problem] = []
        colour = style.fill if isinstance(style.fill, Colour) else scope.style.color
        drawing = self._walk.library.icon_drawing(name, colour, problems)
        self._walk.report(problems, element)
        self._walk.include(drawing, element)
        scene = drawing.scene if scope.style.visibility == "visible" else drawing.scene._replace(children=())
        return Inline(scene, drawing.size.width, style)

    def _style(self, element: Element, scope: Scope, shift: float, opacity: float) -> TextStyle:
        style = scope.style
        if style.visibility != "visible":
            return text_style(scope, shift, self._direction, None, None)
        if scope.clipping:
            return text_style(scope, shift, self._direction, WHITE, None)
        fill = self._paint(DeferredPaint(element, scope, style.fill, style.fill_opacity * opacity))
        outline = (
            self._paint(DeferredPaint(element, scope, style.stroke, style.stroke_opacity * opacity))
            if style.stroke
            else None
        )
        return text_style(scope, shift, self._direction, fill, outline and paints.pen(scope, outline))

    def _paint(self, wanted: DeferredPaint) -> Paint | None:
        ink = paints.in_context(wanted.ink, wanted.scope.style)
        if not isinstance(ink, PaintReference):
            return paints.flat(ink, wanted.scope.style, wanted.opacity)
        stand_in = LinearGradient(len(self.deferred_paints), 0, 0, 0, ())
        self.deferred_paints[stand_in] = wanted
        return stand_in


def _shift(own: OwnStyle, scope: Scope) -> float:
    return own.baseline_shift.resolve(scope.style.font_size, scope.viewport)
