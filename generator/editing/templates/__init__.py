"""Reads a template as a tree of things that the canvas can select, and changes them in its text."""
