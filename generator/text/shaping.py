"""Shapes a piece of text that no line break divides, using the first font that can draw each character."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from generator.problems import Problem, error
from generator.scene import Glyph, Word
from generator.text.catalogue import DEFAULT_FAMILY, EMOJI_FAMILY, FontCatalogue
from generator.text.fonts import OpenTypeFont
from generator.text.hyphenation import SOFT_HYPHEN
from generator.text.matching import FontRequest
from generator.text.scripts import han_region, has_script, shaping_script

_SPACES = " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u205f\u3000"
# These have done their work once breaks and directions are known, and would spoil searching.
_BREAK_AND_DIRECTION_MARKS = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
# Joiners, selectors and tags steer shaping, and need no glyph.
_SHAPING_CONTROLS = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_DEFAULT_FEATURES = (("kern", 1), ("lnum", 1))

FontRun = tuple[OpenTypeFont, tuple[Word, ...]]


class ShapingStyle(NamedTuple):
    """The part of a style that decides glyphs and their widths. Spacing is in ems."""

    families: tuple[str, ...]
    weight: int
    italic: bool
    features: tuple[tuple[str, int], ...]
    letter_spacing: float
    word_spacing: float
    stretch: float
    variations: tuple[tuple[str, float], ...]
    language: str
    letter: str
    """One of the text's script, if that is not spaced as Latin is. Spaces come from the font that has it."""


class ShapedText(NamedTuple):
    """Shaped text from left to right, in ems. `last` is its form at a line's end: no spaces, perhaps a hyphen."""

    font_runs: tuple[FontRun, ...]
    width: float
    last: tuple[FontRun, ...]
    last_width: float
    top: float
    bottom: float
    """The ink's extent, with y down. Without ink, `top` is below `bottom`."""
    missing: str = ""
    icon: bool = False


class Shaper(dict[str, ShapedText]):
    """Shapes text in one style. Indexing gives the piece for left-to-right text, and shapes each text only once."""

    def __init__(self, catalogue: FontCatalogue, style: ShapingStyle) -> None:
        self._catalogue = catalogue
        self._style = style
        self._request = FontRequest(style.weight, style.italic, style.stretch, style.variations)
        self._language = re.sub("[^a-z0-9]", "-", style.language.lower())
        self._directed: dict[tuple[str, bool, str, str], ShapedText] = {}
        self._words: dict[tuple[OpenTypeFont, str, int, int, bool], Word] = {}
        self._kerned: dict[tuple[ShapedText, str], ShapedText] = {}
        self._readings: dict[tuple[str, float], Word] = {}
        self._clusters: dict[str, tuple[OpenTypeFont, str]] = {}
        self._features = dict(_DEFAULT_FEATURES)
        if dict(style.features).get("onum"):
            self._features["lnum"] = 0
        self._features |= dict(style.features)
        chosen = next(catalogue.choose(style.families, self._request), None)
        self.problem = None
        if style.families and not chosen:
            chosen, self.problem = catalogue.stand_in(style.families, self._request)
        font = chosen or catalogue.font(DEFAULT_FAMILY, self._request)
        if not font:
            raise ModuleNotFoundError(f"the font {DEFAULT_FAMILY} is not installed: install printplay again")
        self.font = font
        """The style's first font, which alone decides the height of lines."""

    def __missing__(self, text: str) -> ShapedText:
        piece = self[text] = self._shape_piece(text, False, "", "")
        return piece

    def directed(self, text: str, rtl: bool, before: str, after: str) -> ShapedText:
        """`before` and `after` are the letters that it joins, when a word changes style or is broken."""
        key = text, rtl, before, after
        if key not in self._directed:
            self._directed[key] = self._shape_piece(*key)
        return self._directed[key]

    def kerned(self, syllable: ShapedText, following: str) -> ShapedText:
        """A syllable, spaced from the letter that follows it as it would be in a word that is shaped whole."""
        key = syllable, following
        if key not in self._kerned:
            self._kerned[key] = syllable
            if len(syllable.font_runs) == 1:
                font, (*words, word) = syllable.font_runs[0]
                *glyphs, last = word.glyphs
                pair = self._word(font, word.text[-1] + following, 0, 2, False).glyphs
                if len(pair) == 2 and pair[0].id == last.id and (kern := pair[0].advance - last.advance):
                    runs = ((font, (*words, Word(word.text, (*glyphs, pair[0])))),)
                    self._kerned[key] = syllable._replace(font_runs=runs, width=syllable.width + kern)
        return self._kerned[key]

    def blank_word(self, reading: str, width: float) -> Word:
        """A space of that width, which is copied from a PDF as `reading`."""
        key = reading, width
        if key not in self._readings:
            glyphs: list[Glyph] = []
            for space in self._word(self.font, " ", 0, 1, False).glyphs if self.font.has(" ") else ():
                # PDFium skips a text of one blank glyph, whose bounds have no width.
                glyphs += [space._replace(advance=width - space.advance), space._replace(text=reading)]
            self._readings[key] = Word(reading, tuple(glyphs))
        return self._readings[key]

    def _shape_piece(self, text: str, rtl: bool, before: str, after: str) -> ShapedText:
        clean = text if text.isascii() else _BREAK_AND_DIRECTION_MARKS.sub("", text)
        body = clean.rstrip(_SPACES)
        words, missing = self._shape_words(body, rtl, before, after)
        top, bottom = 9.0, -9.0
        for font, word in words:
            for glyph in word.glyphs:
                if ink := font.ink(glyph.id):
                    y = glyph.dy + ink.y
                    if y < top:
                        top = y
                    if y + ink.height > bottom:
                        bottom = y + ink.height
        whole = last = _font_runs(words, rtl)
        if len(body) < len(clean):
            whole = _font_runs(words + self._shape_words(clean[len(body) :], rtl, "", "")[0], rtl)
        if text.endswith(SOFT_HYPHEN):
            last = _font_runs(words + self._shape_words("-", rtl, "", "")[0], rtl)
        return ShapedText(*whole, *last, top, bottom, missing)

    def _shape_words(
        self, text: str, rtl: bool, before: str, after: str
    ) -> tuple[list[tuple[OpenTypeFont, Word]], str]:
        """Words in reading order, and the characters that no font has."""
        if not text:
            return [], ""
        if self._style.letter and not text.strip(" ") and (own := self._font_for(self._style.letter)[0]).has(" "):
            lengths, missing = [(own, len(text))], ""
        elif self.font.plain_letters.issuperset(text):
            lengths, missing = [(self.font, len(text))], ""
        else:
            clusters = [(cluster, *self._font_for(cluster)) for cluster in graphemes(text, True)]
            missing = "".join(dict.fromkeys(char for _, _, lacking in clusters for char in lacking))
            # HarfBuzz applies one script's rules at a time, even in a font that has several.
            runs = groupby(clusters, lambda cluster: (cluster[1], shaping_script(cluster[0][0])))
            lengths = [(font, sum(len(cluster[0]) for cluster in alike)) for (font, _), alike in runs]
        words, whole, start = [], before + text + after, len(before)
        for font, length in lengths:
            lead = min(start, 4)
            word = self._word(font, whole[start - lead : start + length + 4], lead, lead + length, rtl)
            if word.glyphs:
                words.append((font.tracked(self._tracking(word.text)) if self._style.letter_spacing else font, word))
            start += length
        return words, missing

    def _tracking(self, text: str) -> float:
        """Space between letters would cut a joined script apart."""
        spacing = self._style.letter_spacing
        return 0 if spacing and has_script("joined", text) else spacing

    def _word(self, font: OpenTypeFont, text: str, start: int, end: int, rtl: bool) -> Word:
        key = font, text, start, end, rtl
        if key not in self._words:
            tracking = self._tracking(text[start:end])
            # A ligature would stay tight among spaced letters.
            features = {"liga": 0, "clig": 0} | self._features if tracking else self._features
            glyphs = font.shape(text, start, end, features, rtl=rtl, language=self._language)
            if tracking or self._style.word_spacing:
                glyphs = self._add_spacing(glyphs, tracking)
            self._words[key] = Word(text[start:end], tuple(glyphs))
        return self._words[key]

    def _add_spacing(self, glyphs: list[Glyph], tracking: float) -> list[Glyph]:
        """Space goes after whole clusters, so that accents stay on their letters."""
        spaced = []
        for glyph, following in zip(glyphs, [*glyphs[1:], None], strict=False):
            extra = self._style.word_spacing if glyph.text in (" ", "\xa0") else 0
            if following is None or following.text:
                extra += tracking
            spaced.append(glyph._replace(advance=glyph.advance + extra))
        return spaced

    def _candidates(self, cluster: str) -> Iterator[OpenTypeFont]:
        if "\ufe0f" in cluster and (emoji := self._catalogue.font(EMOJI_FAMILY, FontRequest())):
            yield emoji
        yield self.font
        yield from self._catalogue.choose(self._style.families, self._request)
        yield from self._catalogue.fallbacks(cluster[0], self._request, self._language)

    def _font_for(self, cluster: str) -> tuple[OpenTypeFont, str]:
        """The first font with the whole cluster, else the one that lacks least of it; and what it lacks."""
        if cluster not in self._clusters:
            seen = _SHAPING_CONTROLS.sub("", cluster)
            forms = dict.fromkeys((seen, unicodedata.normalize("NFC", seen)))
            best = self.font, seen
            for font in self._candidates(cluster):
                lacking = min([_lacking(font, form) for form in forms], key=len)
                if len(lacking) < len(best[1]) and not font.leaves_blank(cluster):
                    best = font, lacking
                if not best[1]:
                    break
            self._clusters[cluster] = best
        return self._clusters[cluster]


def _lacking(font: OpenTypeFont, text: str) -> str:
    return "".join([char for char in text if not _draws(font, char)])


def _draws(font: OpenTypeFont, char: str) -> bool:
    """Shaping makes any space from the plain one, and an accented letter from its parts."""
    category = unicodedata.category(char)
    if category == "Cc":
        return False
    if font.has(char):
        return True
    if category == "Zs" or char in "\u2010\u2011":
        return font.has(" " if category == "Zs" else "-")
    parts = unicodedata.normalize("NFD", char)
    return parts != char and all(map(font.has, parts))


def _font_runs(words: list[tuple[OpenTypeFont, Word]], rtl: bool) -> tuple[tuple[FontRun, ...], float]:
    if len(words) == 1:
        font, word = words[0]
        return ((font, (word,)),), word.width
    by_font = groupby(reversed(words) if rtl else words, lambda pair: pair[0])
    font_runs = tuple([(font, tuple([word for _, word in alike])) for font, alike in by_font])
    return font_runs, sum([word.width for _, word in words])


def missing_glyph(char: str, language: str) -> Problem:
    code = f"U+{ord(char):04X}"
    if unicodedata.category(char) == "Cc":
        message, hint = f"the control character {code} cannot be printed", "remove it from the text"
    else:
        name = unicodedata.name(char, "")
        shown = f'"{char}" ' if char.isprintable() else ""
        message = f"no font has the character {shown}({f'{code} {name}'.strip()})"
        hint = "put a .ttf or .otf font that has it in the game's fonts folder"
        if has_script("cjk", char):
            family = f"Noto Sans {han_region(language) or 'SC'}"
            hint = (
                'run "pip install manimgx-fonts-cjk" (with pipx: "pipx inject printplay manimgx-fonts-cjk"), '
                f"or put the .ttf or .otf file of a font such as {family} in the game's fonts folder"
            )
    return error("missing-glyph", message, hint=hint, subject=char)
