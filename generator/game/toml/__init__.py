"""Reads TOML files so that each value can name its line."""
