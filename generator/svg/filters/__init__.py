"""Filters: read while a document is walked, and drawn as pictures once their printed size is known."""
