"""printplay: a game folder in, pages ready to print out."""
