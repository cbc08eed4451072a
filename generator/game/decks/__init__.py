"""Checks a deck's cards, fills in their defaults and follows their references."""
