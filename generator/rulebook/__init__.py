"""Typesets a game's rulebook and reference sheet from Markdown.

`reading` runs the Jinja and parses the Markdown into `blocks`, `layout` measures those into `strips`, `paginate`
divides the strips among columns, and `pages` draws them.
"""

from generator.rulebook.document import typeset

__all__ = ["typeset"]
