"""Styled runs in; lines, widths, or a drawing fitted to a frame out."""

import math
import re
from collections.abc import Sequence
from functools import cached_property

from generator import limits
from generator.files import Files
from generator.problems import Problem, error
from generator.scene import Group
from generator.text.catalogue import Catalogue
from generator.text.drawing import Pen
from generator.text.fitting import Fit, draw_fit, fit_paragraphs, shortfall
from generator.text.paragraph import ICON, Paragraph, Part
from generator.text.scripts import is_simple, language_of, right_to_left, typical_letter, uses
from generator.text.shaping import Shaper, Voice, missing_glyph
from generator.text.style import Align, Frame, Line, Run, Span, TextStyle

_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_IDLE_HYPHEN = re.compile(r"(?<!\xad)\xad++(?=\s|$)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAMPLE = 5000
"""Longer text is first tried by this many characters, so that a hopeless case is refused at once."""
_MOST_MISSING = 10


class Typesetter:
    """Sets the text of one game. Fonts and shaped words are kept, so share one for a whole build."""

    def __init__(self, files: Files, language: str = "") -> None:
        """`language` chooses letter forms and fonts, and the direction of paragraphs that mix two."""
        self._files = files
        self._language = language
        self._shapers: dict[tuple[object, ...], Shaper] = {}

    def lines(
        self,
        runs: Sequence[Run],
        problems: list[Problem],
        *,
        width: float = math.inf,
        align: Align = "start",
        line_height: float = 1.2,
    ) -> list[Line]:
        """Wrapped and aligned within `width`. Without one, each line starts at 0 and keeps the spaces at its end."""
        lines = []
        wraps = width != math.inf
        for paragraph in self.paragraphs(runs, line_height, problems):
            for row in paragraph.broken(width).rows(width):
                pen = Pen()
                if wraps:
                    own = pen.align(row, 0, 0, width, align)
                else:
                    pen.draw(row, 0, 0, trim=False)
                    own = paragraph.spaced_width
                lines.append(Line(pen.nodes, own, row.above, row.below, tuple(pen.links)))
        return lines

    def widths(self, runs: Sequence[Run], problems: list[Problem]) -> tuple[float, float]:
        """The widest piece that cannot be broken, and the width with no wrapping."""
        paragraphs = self.paragraphs(runs, 1, problems)
        narrowest = max((width for paragraph in paragraphs for width in paragraph.unit_widths()), default=0)
        return max(narrowest, 0), max((paragraph.width for paragraph in paragraphs), default=0)

    def fit(self, runs: Sequence[Run], frame: Frame, problems: list[Problem]) -> Group:
        """Wrapped in the frame, and shrunk as little as it can be. What overflows is reported, and still drawn."""
        length = sum([len(run.text) if isinstance(run, Span) else 1 for run in runs])
        sample = _SAMPLE
        while True:
            found: list[Problem] = []
            partial = sample < length
            fit = self._fit(_beginning(runs, sample) if partial else runs, frame, found)
            if not partial or (fit and fit.tall and len(fit.rows) > 1):
                break
            sample *= 4
        problems += found
        if not fit:
            return Group(())
        if fit.tall or fit.wide_word:
            message, hint = shortfall(fit, frame, partial=partial)
            plain = "".join(run.text for run in runs if isinstance(run, Span))
            problems.append(error("overflow", message, hint=hint, subject=plain))
        return draw_fit(fit, frame)

    def _fit(self, runs: Sequence[Run], frame: Frame, problems: list[Problem]) -> Fit | None:
        paragraphs = self.paragraphs(runs, frame.line_height, problems)
        while paragraphs and not paragraphs[-1].text.strip():
            paragraphs.pop()
        return fit_paragraphs(paragraphs, frame) if paragraphs else None

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._files)

    def _shaper(self, style: TextStyle, language: str, letter: str) -> Shaper:
        letters, words = style.letter_spacing / style.size, style.word_spacing / style.size
        face = style.families, style.weight, style.italic
        key = *face, style.features, letters, words, style.stretch, style.variations, language, letter
        shaper = self._shapers.get(key)
        if shaper is None:
            shaper = self._shapers[key] = Shaper(self._catalogue, Voice(*key))
        return shaper

    def paragraphs(self, runs: Sequence[Run], line_height: float, problems: list[Problem]) -> list[Paragraph]:
        """One for each line as typed. A line feed ends a line, so a final one adds none."""
        found = list(self._catalogue.problems)
        if sum([len(run.text) if isinstance(run, Span) else 1 for run in runs]) > limits.TEXT_CHARACTERS:
            message = f"this text has more than {limits.TEXT_CHARACTERS:,} characters"
            problems.append(error("too-large", message, hint="shorten it, or split it"))
            runs = _beginning(runs, 100)
        plain = "".join([run.text for run in runs if isinstance(run, Span)])
        simple = is_simple(plain)
        letter = "" if simple else typical_letter(plain)
        languages: dict[str, str] = {}
        groups: list[list[Part]] = [[]]
        for run in runs:
            style = run.style
            if style.size <= 0:
                continue
            language = style.language or self._language
            if not simple and language not in languages:
                languages[language] = language_of(plain, language)
            shaper = self._shaper(style, languages.get(language, language), letter)
            if shaper.problem and shaper.problem not in found:
                found.append(shaper.problem)
            above, below = _room(style, (shaper.font.ascent - shaper.font.descent) / 2, line_height)
            *ended, rest = _typed_lines(run.text) if isinstance(run, Span) else (ICON,)
            for text in ended:
                if text or not groups[-1]:
                    groups[-1].append(Part(text, run, shaper, above, below))
                groups.append([])
            if rest:
                groups[-1].append(Part(rest, run, shaper, above, below))
        paragraphs: list[Paragraph] = []
        rtl = False
        mixed = not simple and uses("right-to-left", plain)
        for parts in filter(None, groups):
            style = parts[0].run.style
            if mixed:
                language = style.language or self._language
                before = rtl if paragraphs else _reads_leftwards(plain, language, False)
                rtl = _reads_leftwards("".join(part.text for part in parts), language, before)
            paragraphs.append(Paragraph(parts, rtl=rtl if style.direction == "auto" else style.direction == "rtl"))
        problems += found
        if missing := [piece.missing for paragraph in paragraphs for piece in paragraph.pieces if piece.missing]:
            problems += _missing_glyphs("".join(missing), language_of(plain, self._language))
        return paragraphs


def _room(style: TextStyle, middle: float, line_height: float) -> tuple[float, float]:
    """Above and below the baseline. As in CSS, the leading is shared equally about the `middle` of the font."""
    size, shift = style.size, style.baseline_shift
    if not style.line_heights:
        return (line_height / 2 + middle) * size + shift, (line_height / 2 - middle) * size - shift
    above = max(height / 2 + middle * size for size, height in style.line_heights)
    below = max(height / 2 - middle * size for size, height in style.line_heights)
    return above + shift, below - shift


def _missing_glyphs(chars: str, language: str) -> list[Problem]:
    """One font mends every Chinese, Japanese or Korean character, so the first speaks for them all."""
    firsts: dict[str, str] = {}
    for char in dict.fromkeys(chars):
        firsts.setdefault("cjk" if uses("cjk", char) else char, char)
    return [missing_glyph(char, language) for char in list(firsts.values())[:_MOST_MISSING]]


def _reads_leftwards(text: str, language: str, before: bool) -> bool:
    """By its first letter, though a Latin name may open an Arabic game's sentence. With no letter, as `before`."""
    from generator.text.bidi import first_level

    return (right_to_left(language) and uses("right-to-left", text)) or bool(first_level(text, before))


def _typed_lines(text: str) -> list[str]:
    if text.isprintable():
        return [text]
    # Half of a surrogate pair is no character, so it becomes one that no font has, and is reported.
    return _LINE_BREAK.split(_IDLE_HYPHEN.sub("", _SURROGATE.sub("\uffff", text.replace("\t", " "))))


def _beginning(runs: Sequence[Run], length: int) -> list[Run]:
    kept: list[Run] = []
    for run in runs:
        if length <= 0:
            break
        kept.append(Span(run.text[:length], run.style) if isinstance(run, Span) else run)
        length -= len(run.text) if isinstance(run, Span) else 1
    return kept
