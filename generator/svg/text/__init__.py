"""Reads SVG text elements and sets them with `generator.text`."""
