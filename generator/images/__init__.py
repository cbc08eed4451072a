"""Picture files in; their sizes at once, and their pixels only when something needs them, out.

Nothing is imported here, so that a game without pictures never loads Pillow.
"""
