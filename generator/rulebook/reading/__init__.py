"""Reads Markdown with Jinja in it into blocks."""
