"""Makes a new game's folder from the starter, another game, a file of cards, a PDF or a folder of pictures."""
