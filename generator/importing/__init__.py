"""Makes a new game's folder from the starter, another game or a file of cards."""

from generator.importing.copying import copy_game, copy_starter
from generator.importing.editor import wire_schemas
from generator.importing.folder import fresh_folder, title_of
from generator.importing.importing import import_cards

__all__ = ["copy_game", "copy_starter", "fresh_folder", "import_cards", "title_of", "wire_schemas"]
