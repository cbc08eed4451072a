"""Caches that all of a build's walks share, so that whatever repeats from card to card is worked out once."""

from dataclasses import dataclass, field
from typing import NamedTuple

from generator.problems import Problem
from generator.svg.reading.tree import Element
from generator.svg.styling.cascade import ComputedStyle
from generator.svg.syntax.pathdata import ParsedPath
from generator.text import TextStyle
from generator.usage import Note


class CachedNode(NamedTuple):
    """A drawn element. It depends on the definitions with these `names` and, if `scaled`, on its size in print."""

    node: object
    problems: tuple[Problem, ...]
    cost: int
    depth: int
    names: tuple[str, ...]
    scaled: bool
    notes: tuple[Note, ...]


NodeTable = dict[object, CachedNode]
"""What was drawn in one scope: under each element its latest entry, and under longer keys those that depend on more."""


@dataclass(frozen=True, slots=True)
class NodeCache:
    styles: dict[object, ComputedStyle] = field(default_factory=dict)
    outlines: dict[str, ParsedPath] = field(default_factory=dict)
    text_styles: dict[object, TextStyle] = field(default_factory=dict)
    nodes: dict[object, dict[object, NodeTable]] = field(default_factory=dict)
    """By file, then by scope."""
    first_roots: dict[Element, Element] = field(default_factory=dict)
    """For each child of a stack, the document in which it was first met."""
    features: set[str] = field(default_factory=set)
    """The features met so far that need a later pass. Without them, none is made."""
