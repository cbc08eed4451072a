"""A printer's measurements in, its saved profile out; and the page on which they are taken."""
