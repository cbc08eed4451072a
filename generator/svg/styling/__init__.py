"""Computes an element's CSS properties."""
