"""Lays out the pages of each PDF from painted faces, with their marks and any cut files."""
