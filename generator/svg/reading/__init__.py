"""Parses SVG text into a tree of frozen elements, each with the declarations that apply to it."""
