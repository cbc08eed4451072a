"""Picks the face that best matches a name, a width, a slant, a weight or a region."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from generator.text.sources import Typeface, named_instances

_REGIONAL = {
    "JP": r"\bJP\b|Hiragino (?!Sans (GB|CNS))|Yu (Gothic|Mincho)|Meiryo|MS P?(Gothic|Mincho)|IPA|Takao",
    "KR": r"\bKR?\b|Malgun|Apple SD Gothic|Nanum|Batang|Gulim",
    "SC": r"\b(SC|CN|GB)\b|YaHei|SimSun|SimHei|DengXian|WenQuanYi",
    "TC": r"\b(TC|TW|CNS)\b|JhengHei|MingLiU",
    "HK": r"\bH[KC]\b|HKSCS",
}


class FontRequest(NamedTuple):
    """Which of a family's faces is wanted. `variations` override what the rest would set on a variable font."""

    weight: int = 400
    italic: bool = False
    stretch: float = 100
    variations: tuple[tuple[str, float], ...] = ()


def family_key(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFC", name).casefold() if char.isalnum())


def faces_named(name: str, faces: Iterable[Typeface]) -> list[Typeface]:
    """A whole family, or failing that the faces or named instances known by this folded name, such as "Lato Black"."""
    faces = list(faces)
    if family := [face for face in faces if family_key(face.family) == name]:
        return family
    instances = [
        instance for face in faces if name.startswith(family_key(face.family)) for instance in named_instances(face)
    ]
    return [face for face in (*instances, *faces) if name in map(family_key, face.aliases)]


def nearest_face(faces: list[Typeface], request: FontRequest) -> Typeface:
    """In the order of CSS: width, then slant, then weight."""
    return min(
        faces,
        key=lambda f: (_width_gap(f, request.stretch), f.italic != request.italic, _weight_gap(f, request.weight)),
    )


def for_region(faces: list[Typeface], region: str) -> list[Typeface]:
    """The region's own families first, and among equals a plain sans serif, which suits the default font."""

    def rank(face: Typeface) -> tuple[bool, bool, bool]:
        foreign = not re.search(_REGIONAL[region], face.family)
        distant = foreign and not (region == "HK" and re.search(_REGIONAL["TC"], face.family))
        return foreign, distant, bool(re.search("Serif|Mono|Min(g|cho)|Sun|Song|Kai|Batang", face.family))

    return sorted(faces, key=rank)


def clamp_to_axis(span: tuple[float, float], wanted: float) -> float:
    return max(span[0], min(span[1], wanted))


def _width_gap(face: Typeface, stretch: float) -> tuple[bool, float]:
    """Condensed and normal look narrower first; expanded looks wider first."""
    actual = clamp_to_axis(face.widths, stretch)
    return actual > stretch if stretch <= 100 else actual < stretch, abs(actual - stretch)


def _weight_gap(face: Typeface, weight: int) -> tuple[int, float]:
    """Bold looks heavier first, light looks lighter first, and regular looks up to 500 first."""
    actual = clamp_to_axis(face.weights, weight)
    if weight > 500:
        rank = int(actual < weight)
    elif 400 <= weight <= actual <= 500:
        rank = -1
    else:
        rank = int(actual > weight)
    return rank, abs(actual - weight)
