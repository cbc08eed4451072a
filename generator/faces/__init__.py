"""A piece and its Jinja template in, the scene of one face out."""

from generator.faces.face import Face
from generator.faces.studio import Studio

__all__ = ["Face", "Studio"]
