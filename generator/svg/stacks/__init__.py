"""Rows and columns that place their children one after another, as CSS flexbox does."""
