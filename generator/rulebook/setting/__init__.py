"""Blocks in, strips out: lines and figures, measured and ready to be dealt into columns."""
