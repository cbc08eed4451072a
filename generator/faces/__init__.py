"""Draws each face of a piece from its Jinja template."""

from generator.faces.face import Face
from generator.faces.renderer import FaceRenderer

__all__ = ["Face", "FaceRenderer"]
