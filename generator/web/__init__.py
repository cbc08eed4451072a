"""Serves the page of `preview` and `edit`.

`server` listens, `guard` refuses other sites, and `routes` answers from the `session`, which keeps each view of a game
`live`. Only `editor` has routes that write, and only `edit` serves those.
"""

from generator.web.server import listen, serve
from generator.web.session import PreviewSession

__all__ = ["PreviewSession", "listen", "serve"]
