"""Markdown with Jinja in it in, blocks out."""
