"""Reads picture files: their sizes at once, and their pixels only when something needs them.

Nothing is imported here, so that a game without pictures never loads Pillow.
"""
