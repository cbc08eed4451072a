"""Templates in a translated game: which of their words are labels, and how values print in one language."""
