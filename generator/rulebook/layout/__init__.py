"""Measures blocks into strips, ready to be divided among columns."""
