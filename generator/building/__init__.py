"""A game and options in; every stage run in order, and files out."""
