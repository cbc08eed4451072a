"""The text of an SVG in, a tree of frozen elements out, each with the declarations that apply to it."""
