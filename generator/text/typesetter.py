"""The text engine's entry point: sets styled runs as lines, or fits them to a box."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from generator import limits
from generator.files import Files
from generator.problems import Problem, error
from generator.scene import GlyphRun, Group
from generator.text.badges import draw_badge
from generator.text.breaks import ICON
from generator.text.catalogue import FontCatalogue
from generator.text.drawing import LinePainter
from generator.text.emoji import with_colour_emoji
from generator.text.fitting import FittedText, cropped, describe_overflow, draw_fit, fit_paragraphs, overflow_problem
from generator.text.hyphenation import hyphenated
from generator.text.lists import lay_out_paragraphs
from generator.text.measuring import TextBlock
from generator.text.paragraph import ParagraphRun, ShapedParagraph
from generator.text.scripts import has_script, is_simple, language_of, right_to_left, typical_letter
from generator.text.shaping import Shaper, ShapingStyle, missing_glyph
from generator.text.style import Align, Frame, Inline, Line, Run, Span, TextStyle, printed_text
from generator.text.wrapping import even_out

_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_SOFT_HYPHEN_AT_END = re.compile(r"(?<!\xad)\xad++(?=\s|$)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAMPLE = 5000
"""Longer text is first tried by this many characters, so that a hopeless case is refused at once."""
_MOST_MISSING = 10


class Typesetter:
    """Sets the text of one game. Fonts and shaped words are kept, so share one for a whole build."""

    def __init__(self, files: Files, language: str = "", substitutes: Mapping[str, str] | None = None) -> None:
        """`language` chooses letter forms and fonts, and the direction of paragraphs that mix two.

        `substitutes` gives the family to use in place of another.
        """
        self._substitutes = substitutes or {}
        self._files = files
        self._language = language
        self._shapers: dict[ShapingStyle, Shaper] = {}
        self._by_style: dict[object, tuple[Shaper, float, float]] = {}
        self._badges: dict[tuple[int, str, str, TextStyle], tuple[Group, Inline, list[Problem]]] = {}

    def forget_texts(self) -> None:
        """Lets go of every word that it has shaped, and keeps the fonts."""
        self._shapers, self._by_style, self._badges = {}, {}, {}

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
        paragraphs = self.paragraphs(runs, line_height, problems)
        lines = []
        for paragraph in paragraphs:
            for row in even_out(paragraph.broken(width).rows(width), width, align):
                painter = LinePainter()
                if width != math.inf:
                    own = painter.align(row, 0, 0, width, align)
                elif paragraph.layout and (paragraph.indent or paragraph.layout.divider):
                    own = max([other.width + other.indent for other in paragraphs])
                    painter.align(row, 0, 0, own, "start")
                else:
                    painter.draw(row, 0, 0, trim=False)
                    own = paragraph.spaced_width
                lines.append(Line(painter.nodes, own, row.above, row.below, tuple(painter.links)))
        return lines

    def widths(self, runs: Sequence[Run], problems: list[Problem]) -> tuple[float, float]:
        """The widest piece that cannot be broken, and the width with no wrapping."""
        return TextBlock(self.paragraphs(runs, 1, problems)).widths()

    def fit(self, runs: Sequence[Run], frame: Frame, problems: list[Problem]) -> Group:
        """Wrapped in the frame, and shrunk as little as it can be. What overflows is reported, and still drawn."""
        length = _length(runs)
        sample = _SAMPLE
        while True:
            found: list[Problem] = []
            partial = sample < length
            fit = self._fit(_first_characters(runs, sample) if partial else runs, frame, found)
            if not partial or (fit and fit.tall and len(fit.rows) > 1):
                break
            sample *= 4
        problems += found
        if not fit:
            return Group(())
        if fit.tall or fit.wide_word:
            problems.append(
                overflow_problem(frame, *describe_overflow(fit, frame, partial=partial), printed_text(runs))
            )
            fit = cropped(fit, frame) if frame.crops else fit
        return draw_fit(fit, frame)

    def _fit(self, runs: Sequence[Run], frame: Frame, problems: list[Problem]) -> FittedText | None:
        paragraphs = self.printed_paragraphs(runs, frame.line_height, problems)
        return fit_paragraphs(paragraphs, frame) if paragraphs else None

    def printed_paragraphs(
        self, runs: Sequence[Run], line_height: float, problems: list[Problem]
    ) -> list[ShapedParagraph]:
        """Without the blank ones at the end."""
        paragraphs = self.paragraphs(runs, line_height, problems)
        while paragraphs and paragraphs[-1].is_blank:
            paragraphs.pop()
        return paragraphs

    @cached_property
    def _catalogue(self) -> FontCatalogue:
        return FontCatalogue(self._files, self._substitutes)

    def _shaper_and_extent(
        self, style: TextStyle, language: str, letter: str, line_height: float
    ) -> tuple[Shaper, float, float]:
        """The style's shaper, and the room that its lines need above and below the baseline."""
        key = style, language, letter, line_height
        if not (setting := self._by_style.get(key)):
            spacing = style.letter_spacing / style.size, style.word_spacing / style.size
            face = style.families, style.weight, style.italic
            shaping = ShapingStyle(*face, style.features, *spacing, style.stretch, style.variations, language, letter)
            if shaping not in self._shapers:
                self._shapers[shaping] = Shaper(self._catalogue, shaping)
            shaper = self._shapers[shaping]
            room = _line_extent(style, (shaper.font.ascent - shaper.font.descent) / 2, line_height)
            setting = self._by_style[key] = shaper, *room
        return setting

    def paragraphs(self, runs: Sequence[Run], line_height: float, problems: list[Problem]) -> list[ShapedParagraph]:
        """One for each line as typed. A line feed ends a line, so a final one adds none."""
        plain = printed_text(runs)
        if len(plain) + len(runs) > limits.TEXT_CHARACTERS and _length(runs) > limits.TEXT_CHARACTERS:
            message = f"this text has more than {limits.TEXT_CHARACTERS:,} characters"
            problems.append(error("too-large", message, hint="shorten it, or split it"))
            runs = _first_characters(runs, 100)
            plain = printed_text(runs)
        paragraphs: list[ShapedParagraph] = []
        missing = ""
        rtl = False
        mixed = has_script("right-to-left", plain)
        lines, starts = self._split_paragraphs(runs, plain, line_height, problems)
        for parts in lines:
            style = parts[0].run.style
            if mixed:
                language = style.language or self._language
                before = rtl if paragraphs else _reads_leftwards(plain, language, False)
                rtl = _reads_leftwards("".join(part.text for part in parts), language, before)
            paragraph = ShapedParagraph(parts, rtl=rtl if style.direction == "auto" else style.direction == "rtl")
            paragraphs.append(paragraph)
            missing += paragraph.missing
        if starts:
            lay_out_paragraphs(paragraphs, [starts.get(index) for index in range(len(lines))])
        if missing:
            problems += _missing_glyphs(missing, language_of(plain, self._language))
        return paragraphs

    def _split_paragraphs(
        self, runs: Sequence[Run], plain: str, line_height: float, problems: list[Problem]
    ) -> tuple[list[list[ParagraphRun]], dict[int, ParagraphRun]]:
        """The parts of each line as typed; and by line, the span that gives it a `ParagraphStyle`."""
        found = [*self._catalogue.problems]
        simple = is_simple(plain)
        letter = "" if simple else typical_letter(plain)
        if not simple:
            runs = with_colour_emoji(runs, plain, self._has_own_glyph)
        starts: dict[int, ParagraphRun] = {}
        languages: dict[str, str] = {}
        lines: list[list[ParagraphRun]] = []
        line: list[ParagraphRun] = []
        for run in runs:
            style = run.style
            if style.size <= 0:
                continue
            language = style.language or self._language
            if not simple and language not in languages:
                languages[language] = language_of(plain, language)
            shaper, above, below = self._shaper_and_extent(
                style, languages.get(language, language), letter, line_height
            )
            if shaper.problem and shaper.problem not in found:
                found.append(shaper.problem)
            if not isinstance(run, Span):
                line.append(ParagraphRun(ICON, self._badge(run, found) if run.value else run, shaper, above, below))
                continue
            if style.paragraph:
                starts[len(lines)] = ParagraphRun("", run, shaper, above, below)
                line += [starts[len(lines)]] if style.paragraph.divider or style.paragraph.marker else []
                continue
            rest = hyphenated(run.text, language) if style.hyphenate else run.text
            if not rest.isprintable():
                *ended, rest = _split_lines(rest)
                for text in ended:
                    lines.append([*line, ParagraphRun(text, run, shaper, above, below)] if text or not line else line)
                    line = []
            if rest:
                line.append(ParagraphRun(rest, run, shaper, above, below))
        problems += found
        return [*lines, line] if line else lines, starts

    def _has_own_glyph(self, style: TextStyle, char: str) -> bool:
        """Whether the style names one of the game's fonts, and that has a drawing of its own for the character."""
        font = self._shaper_and_extent(style, self._language, "", 1)[0].font
        return font.is_games_own and not font.coloured and font.has(char)

    def _badge(self, inline: Inline, problems: list[Problem]) -> Inline:
        """One object for each icon, value and style, so that a PDF stores it once."""
        key = id(inline.scene), inline.reading, inline.value, inline.style
        if key not in self._badges:
            found: list[Problem] = []
            style = TextStyle(1, inline.style.families, 700, direction="ltr", language=inline.style.language)
            lines = self.lines([Span(inline.value, style)], found)
            value = [node for line in lines[:1] for node in line.nodes if isinstance(node, GlyphRun)]
            cap_height = self._shaper_and_extent(style, self._language, "", 1)[0].font.cap_height
            self._badges[key] = inline.scene, draw_badge(inline, value, cap_height), found
        _, badge, found = self._badges[key]
        problems += [problem for problem in found if problem not in problems]
        return badge


def _length(runs: Sequence[Run]) -> int:
    return sum([len(run.text) if isinstance(run, Span) else 1 for run in runs])


def _line_extent(style: TextStyle, middle: float, line_height: float) -> tuple[float, float]:
    """Above and below the baseline. As in CSS, the leading is shared equally about the `middle` of the font."""
    size, shift = style.size, style.baseline_shift
    if not style.line_heights:
        return (line_height / 2 + middle) * size + shift, (line_height / 2 - middle) * size - shift
    above = max(height / 2 + middle * size for size, height in style.line_heights)
    below = max(height / 2 - middle * size for size, height in style.line_heights)
    return above + shift, below - shift


def _missing_glyphs(chars: str, language: str) -> list[Problem]:
    """One font supplies every Chinese, Japanese or Korean character, so only the first is reported."""
    firsts: dict[str, str] = {}
    for char in dict.fromkeys(chars):
        firsts.setdefault("cjk" if has_script("cjk", char) else char, char)
    return [missing_glyph(char, language) for char in list(firsts.values())[:_MOST_MISSING]]


def _reads_leftwards(text: str, language: str, before: bool) -> bool:
    """By its first letter, though a Latin name may open an Arabic game's sentence. With no letter, as `before`."""
    from generator.text.bidi import first_level

    return (right_to_left(language) and has_script("right-to-left", text)) or bool(first_level(text, before))


def _split_lines(text: str) -> list[str]:
    if text.replace("\n", "").isprintable():
        return text.split("\n")
    # Half of a surrogate pair is no character, so it becomes one that no font has, and is reported.
    return _LINE_BREAK.split(_SOFT_HYPHEN_AT_END.sub("", _SURROGATE.sub("\uffff", text.replace("\t", " "))))


def _first_characters(runs: Sequence[Run], length: int) -> list[Run]:
    kept: list[Run] = []
    for run in runs:
        if length <= 0:
            break
        kept.append(run._replace(text=run.text[:length]) if isinstance(run, Span) else run)
        length -= len(run.text) if isinstance(run, Span) else 1
    return kept
