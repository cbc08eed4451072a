"""Nothing, another game or a card file in; a new game's folder out."""

from generator.starter.copying import copy_game, copy_starter
from generator.starter.editor import wire_schemas
from generator.starter.folder import fresh_folder, title_of
from generator.starter.importing import import_cards

__all__ = ["copy_game", "copy_starter", "fresh_folder", "import_cards", "title_of", "wire_schemas"]
