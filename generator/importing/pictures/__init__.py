"""Makes a game from a folder of finished card pictures."""
