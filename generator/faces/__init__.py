"""A piece and its Jinja template in, the scene of one face out."""

from generator.faces.face import Face
from generator.faces.renderer import FaceRenderer
from generator.faces.usage import Usage

__all__ = ["Face", "FaceRenderer", "Usage"]
