"""A TOML file in; its values out, each able to name its line."""
