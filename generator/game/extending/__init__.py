"""One game on top of another: finds the base, and merges its tables and cards with the extension's."""
