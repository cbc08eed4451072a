"""Finds the cards in a print-and-play PDF, pairs them with their backs, and cuts them out as pictures."""
