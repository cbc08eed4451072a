"""Markdown and the game's data in, pages out.

Text flows one way: `reading` runs the Jinja and reads the result into `blocks`, `setting` measures those into
`strips`, `paginate` deals the strips into columns, and `pages` draws them.
"""

from generator.rulebook.document import typeset

__all__ = ["typeset"]
