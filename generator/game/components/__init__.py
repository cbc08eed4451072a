"""game.toml's component tables in; frozen components out."""
