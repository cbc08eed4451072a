"""game.toml's raw values in; its typed tables and settings out."""
