"""Changes the Markdown of the rules and the reference."""

from generator.editing.errors import EditError
from generator.editing.game_edit import GameEdit
from generator.files import Source
from generator.game.definition.tables import as_list
from generator.game.model import Game

_NEW_RULES = """\
## The goal

Say in a sentence how to win.

## Setting up

1. Shuffle the deck.
2. Deal five cards to each player.

## On your turn

Say what a player does, step by step.

## The end

Say when the game ends, and how to score.
"""
_NEW_HOUSE_RULES = "## House rules\n\nSay what you play differently.\n"


def document_sources(game: Game) -> list[tuple[str, Source]]:
    """Each Markdown file, with the name of the document that it is part of."""
    parts = (part for document in game.documents.values() for part in (document, *document.additions))
    return [(part.name, part.source) for part in parts if not part.source.is_built_in]


def set_document(edit: GameEdit, file: str, text: str) -> None:
    """A base's file is copied into the game under its own name, and so takes its place."""
    files = edit.game.files
    source = next((source for _, source in document_sources(edit.game) if files.local_name(source.name) == file), None)
    if source is None:
        raise EditError("that file is no longer part of the rules")
    if not files.is_own(source.name):
        if edit.draft.read(file) is not None:
            raise EditError(f"the base's {file} cannot be copied here, since this game has a file of that name")
        edit.draft.write(file, files.read_bytes(source))
    edit.draft.write_text(file, text)


def start_rules(edit: GameEdit) -> str:
    """A first rulebook, or else a file to follow the one that there is."""
    if "rules" in edit.game.documents:
        name = edit.draft.free_name("house-rules", ".md")
        edit.set_keys({("rules", "add"): [*as_list(edit.game_file().get("rules", "add")), name]})
    else:
        name = edit.draft.free_name("rules", ".md")
        edit.set_keys({("rules", "source"): name})
    edit.draft.write_text(name, _NEW_HOUSE_RULES if "rules" in edit.game.documents else _NEW_RULES)
    return name
