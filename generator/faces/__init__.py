"""A piece and its Jinja template in, the scene of one face out."""

from generator.faces.studio import Face, Studio

__all__ = ["Face", "Studio"]
