"""How Jinja is written in SVG: what is done to a template before it is read, and the helpers that it gets."""
