"""Validates game.toml and reads its settings."""
