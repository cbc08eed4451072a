"""Jinja for templates from strangers: escaped, confined and within the limits."""
