"""Converts scenes to use less ink, or to grey."""

from generator.ink.grey import grey_pages
from generator.ink.low import LowInk, low_ink_page

__all__ = ["LowInk", "grey_pages", "low_ink_page"]
