"""Edits the text of each kind of file. Nothing here knows what a game is, or touches the disk."""
