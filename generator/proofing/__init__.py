"""Draws every face and document of a game, on all cores, and finds all that is wrong with them."""
