"""Jinja for templates and rulebooks: the sandbox, the SVG dialect, and what templates may see of a game."""
