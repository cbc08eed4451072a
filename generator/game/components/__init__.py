"""Turns the component tables of game.toml into frozen components."""
