"""The print guide, which says what goes on what stock and how it becomes a game."""

from generator.guide.page import guide_page

__all__ = ["guide_page"]
