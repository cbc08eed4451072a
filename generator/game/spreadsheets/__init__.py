"""Reads cards from CSV, TSV, xlsx and ods files."""
