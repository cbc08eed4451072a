"""Markdown and the game's data in, pages out.

Text flows one way: `script` runs the Jinja, `markdown` reads the result into `blocks`, `compose` measures those into
`strips`, `paginate` deals the strips into columns, and `pages` draws them.
"""

from generator.rulebook.document import typeset

__all__ = ["typeset"]
