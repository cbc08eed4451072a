"""A text element in, styled runs out, with white space settled and each written position on its character."""

import re
from typing import NamedTuple

from generator.problems import Problem
from generator.scene import WHITE, Colour, LinearGradient, Paint, Stroke
from generator.svg import paints, values
from generator.svg.scope import Scope
from generator.svg.style import Ink, Own, Server
from generator.svg.tree import ROLE, Element
from generator.svg.walk import Walk
from generator.text.style import Inline, Run, Span, TextStyle

HARD_BREAK = "\u2028"
FIXED_SPACE = "\u2004"
_POSITIONS = ("x", "y", "dx", "dy", "rotate")
_SPANS = ("tspan", "a", "flowSpan", "flowPara", "flowDiv", "flowLine")
_BLANKS = re.compile(r"[ \t\r\n]+")
_BREAK = re.compile(f" ?{HARD_BREAK} ?")
_INITIAL = re.compile(r"(?<![\w'’])\w")


class Piece(NamedTuple):
    run: Run
    scope: Scope


class Late(NamedTuple):
    """A gradient or pattern that cannot be resolved until the text is set and its bounds are known."""

    element: Element
    scope: Scope
    ink: Ink
    opacity: float


class Runs:
    """`positions` maps a character's index to the x, y, dx, dy and rotate written for it. An icon is one character."""

    def __init__(self, walk: Walk, element: Element, scope: Scope, own: Own, *, flowed: bool) -> None:
        self.pieces: list[Piece] = []
        self.positions: dict[int, dict[str, float]] = {}
        self.late: dict[Paint, Late] = {}
        """By the stand-in paint that the runs carry meanwhile."""
        self._walk, self._flowed = walk, flowed
        self._count = self._paragraphs = 0
        self._line_start, self._loose_space = True, False
        self._gather(element, scope, _shift(own, scope), 1)
        self._trim()

    def _gather(self, element: Element, scope: Scope, shift: float, opacity: float) -> None:
        first = self._count
        style = self._style(element, scope, shift, opacity)
        if "data-icon" in element.attributes:
            self._icon(element, scope, style)
        for item in element.content:
            if isinstance(item, str):
                if element.tag not in ("flowRoot", "flowDiv"):
                    self._text(item, scope, style)
            elif item.tag in _SPANS:
                inner, own = self._walk.enter(item, scope)
                if own.display == "none":
                    continue
                if item.tag in ("flowPara", "flowLine") or (self._flowed and item.attributes.get(ROLE) == "line"):
                    if self._paragraphs or self.pieces:
                        self._text(HARD_BREAK, scope, style)
                    self._paragraphs += 1
                self._check_span(item, own)
                self._gather(item, inner, shift + _shift(own, inner), opacity * own.opacity)
            elif item.tag != "flowRegion":
                self._walk.skip(item)
        if "textLength" in element.attributes:
            self._walk.unsupported(element, "textLength is not supported", "use data-box to fit text to a width")
        if not self._flowed:
            self._position(element, scope, first)

    def _check_span(self, span: Element, own: Own) -> None:
        if own.clip_path or own.mask:
            message = f"a <{span.tag}> cannot have a clip or mask of its own"
            self._walk.unsupported(span, message, "put it on the <text>")

    def _position(self, element: Element, scope: Scope, first: int) -> None:
        """Inner elements come here first, so their positions stand."""
        for name in _POSITIONS:
            if name not in element.attributes:
                continue
            if name == "rotate":
                angles = self._walk.read(element, name, values.numbers, None)
                given = list(angles or ())
                given += given[-1:] * (self._count - first)
                # What follows is set apart, so that it does not turn with the last character.
                self.positions.setdefault(self._count, {})
            else:
                lengths = self._walk.read(element, name, values.lengths, None) or ()
                given = [length.resolve(scope.style.font_size, scope.viewport, name[-1]) for length in lengths]
            for index, value in zip(range(first, self._count), given, strict=False):
                self.positions.setdefault(index, {}).setdefault(name, value)

    def _text(self, text: str, scope: Scope, style: TextStyle) -> None:
        mode = scope.style.white_space
        collapses = mode in ("normal", "nowrap", "pre-line")
        if mode not in ("normal", "nowrap", "preserve-spaces"):
            text = text.replace("\n", HARD_BREAK)
        if collapses:
            if "  " in text or not text.isprintable():
                text = _BREAK.sub(HARD_BREAK, _BLANKS.sub(" ", text))
            if self._line_start or self._loose_space:
                text = text.lstrip(" ")
        else:
            text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
        if not text or style.size < 1 / values.LARGEST:
            return
        if text[0] == HARD_BREAK:
            self._trim()
        text = self._cased(text, scope.style.text_transform)
        self._line_start, self._loose_space = text[-1] == HARD_BREAK, collapses and text[-1] == " "
        self._count += len(text)
        self.pieces.append(Piece(Span(text.replace(HARD_BREAK, "\n").replace(FIXED_SPACE, " "), style), scope))

    def _cased(self, text: str, case: str) -> str:
        if case == "capitalize":
            last = self.pieces[-1].run if self.pieces else None
            before = last.text[-1] if isinstance(last, Span) else " "
            return _INITIAL.sub(lambda m: m[0].title() if m.start() else m[0], before + text)[1:]
        return text.upper() if case == "uppercase" else text.lower() if case == "lowercase" else text

    def _trim(self) -> None:
        """Drop a collapsible space from the end of a line."""
        if self._loose_space and isinstance(last := self.pieces[-1].run, Span):
            scope = self.pieces.pop().scope
            if last.text != " ":
                self.pieces.append(Piece(Span(last.text[:-1], last.style), scope))
            self._count -= 1
        self._loose_space = False

    def _icon(self, element: Element, scope: Scope, style: TextStyle) -> None:
        problems: list[Problem] = []
        colour = style.fill if isinstance(style.fill, Colour) else scope.style.color
        drawing = self._walk.library.icon_drawing(element.attributes["data-icon"], colour, problems)
        self._walk.problems += (problem.at(element.place) for problem in problems)
        self._walk.include(drawing, element)
        scene = drawing.scene if scope.style.visibility == "visible" else drawing.scene._replace(children=())
        self.pieces.append(Piece(Inline(scene, drawing.size.width, style), scope))
        self._count += 1
        self._line_start = self._loose_space = False

    def _style(self, element: Element, scope: Scope, shift: float, opacity: float) -> TextStyle:
        style = scope.style
        if style.visibility != "visible":
            return _text_style(scope, shift, None, None)
        if scope.clipping:
            return _text_style(scope, shift, WHITE, None)
        fill = self._paint(Late(element, scope, style.fill, style.fill_opacity * opacity))
        outline = (
            self._paint(Late(element, scope, style.stroke, style.stroke_opacity * opacity)) if style.stroke else None
        )
        return _text_style(scope, shift, fill, outline and paints.pen(scope, outline))

    def _paint(self, wanted: Late) -> Paint | None:
        ink = paints.in_context(wanted.ink, wanted.scope.style)
        if not isinstance(ink, Server):
            return paints.flat(ink, wanted.scope.style, wanted.opacity)
        stand_in = LinearGradient(len(self.late), 0, 0, 0, ())
        self.late[stand_in] = wanted
        return stand_in


def _shift(own: Own, scope: Scope) -> float:
    return own.baseline_shift.resolve(scope.style.font_size, scope.viewport)


def _text_style(scope: Scope, shift: float, fill: Paint | None, stroke: Stroke | None) -> TextStyle:
    style = scope.style
    kerning = (("kern", 0),) if style.font_kerning == "none" else ()
    variants = style.font_variant_caps + style.font_variant_numeric + style.font_variant_ligatures
    return TextStyle(
        size=style.font_size,
        families=style.font_family,
        weight=style.font_weight,
        italic=style.font_style != "normal",
        fill=fill,
        stroke=stroke,
        stroke_first=style.paint_order.index("stroke") < style.paint_order.index("fill"),
        letter_spacing=style.letter_spacing.resolve(style.font_size, scope.viewport),
        word_spacing=style.word_spacing.resolve(style.font_size, scope.viewport),
        baseline_shift=shift,
        features=kerning + variants + style.font_feature_settings,
        underline="underline" in style.text_decoration,
        strike="line-through" in style.text_decoration,
    )
