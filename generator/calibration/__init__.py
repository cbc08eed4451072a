"""Measures how far a printer's backs are out of line, and saves the correction."""
