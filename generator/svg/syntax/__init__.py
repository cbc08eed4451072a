"""Parsers for single values: lengths, colours, transforms, paths and CSS functions."""
