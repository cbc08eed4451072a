"""Families whose letters have the same widths, so that one can stand in for another without moving a line break."""

import re
from typing import NamedTuple

from generator.text.matching import family_key

_SAME_METRICS = (
    ("Liberation Sans", "Arimo", "Arial", "Helvetica", "Nimbus Sans", "TeX Gyre Heros", "FreeSans"),
    ("Liberation Sans Narrow", "Arial Narrow", "Helvetica Narrow", "Nimbus Sans Narrow"),
    ("Liberation Serif", "Tinos", "Times New Roman", "Times", "Nimbus Roman", "TeX Gyre Termes", "FreeSerif"),
    ("Liberation Mono", "Cousine", "Courier New", "Courier", "Nimbus Mono PS", "TeX Gyre Cursor", "FreeMono"),
    ("Carlito", "Calibri"),
    ("Caladea", "Cambria"),
    ("Gelasio", "Georgia"),
    ("Selawik", "Segoe UI"),
    ("Comic Relief", "Comic Sans MS"),
    ("P052", "TeX Gyre Pagella", "Palatino", "Palatino Linotype", "Book Antiqua"),
    ("URW Gothic", "TeX Gyre Adventor", "Century Gothic", "ITC Avant Garde Gothic"),
    ("URW Bookman", "TeX Gyre Bonum", "Bookman Old Style", "ITC Bookman"),
    ("C059", "TeX Gyre Schola", "Century Schoolbook", "New Century Schoolbook"),
)
"""The first of each is free to copy."""
_FACE_NAME = re.compile(r"(.+?)(?:ps)?(?:regular|roman(?<!newroman))?(bold)?(italic|oblique)?(?:mt)?")


class SameMetrics(NamedTuple):
    families: tuple[str, ...] = ()
    bold: bool = False
    italic: bool = False


def same_metrics(family: str) -> SameMetrics:
    """For a family, or for one face of it, such as `Arial-BoldMT`."""
    key = family_key(family)
    face = _FACE_NAME.fullmatch(key)
    for names in _SAME_METRICS:
        keys = list(map(family_key, names))
        if key in keys:
            return SameMetrics(names)
        if face and face[1] in keys:
            return SameMetrics(names, bool(face[2]), bool(face[3]))
    return SameMetrics()
