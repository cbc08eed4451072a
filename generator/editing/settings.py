"""Changes the keys of game.toml that forms show: the theme, keywords, blocks and each component's settings."""

from typing import Any

from generator.editing.errors import EditError
from generator.editing.formats.toml import with_value
from generator.editing.game_edit import GameEdit
from generator.game.model import TABLES
from generator.game.toml.file import value_at
from generator.game.toml.places import KeyPath
from generator.problems import quote


def set_setting(edit: GameEdit, path: KeyPath, value: Any) -> None:
    """`path` is into the game as merged with its base."""
    _check_path(path)
    if path[0] in TABLES.values() and path[2:3] == ("blocks",) and edit.inherited(path[:3]):
        blocks = with_value({"blocks": value_at(edit.game.written, path[:3])}, path[2:], value).get("blocks", [])
        _set_inherited_blocks(edit, path[:3], blocks)
        return
    index = next((depth for depth, key in enumerate(path) if isinstance(key, int)), None)
    if index is not None and edit.game_file().get(*path[:index]) is None:
        # An extension replaces a base's list as a whole.
        path, value = path[:index], value_at(with_value(dict(edit.game.written), path, value), path[:index])
    old = edit.game_file().get(*path)
    if order := _permutation(old, value):
        edit.draft.write_toml(edit.game_file().reorder(path, order))
    else:
        edit.set_keys({path: value})


def remove_setting(edit: GameEdit, path: KeyPath) -> None:
    _check_path(path)
    if len(path) == 2 and path[0] in TABLES.values() and len(edit.game.components) + len(edit.game.documents) == 1:
        raise EditError("a game needs something to print; add something else first")
    edit.remove_key(path)


def rename_setting(edit: GameEdit, path: KeyPath, key: str) -> None:
    """For keywords, and for the theme's own keys."""
    _check_path(path)
    if not key.strip() or value_at(edit.game.written, (*path[:-1], key)) is not None:
        raise EditError(f"there is already an entry {quote(key)}" if key.strip() else "it needs a name")
    if edit.inherited(path) is None:
        edit.draft.write_toml(edit.game_file().rename([path], key))
    else:
        edit.set_keys({(*path[:-1], key): value_at(edit.game.written, path)})
        edit.remove_key(path)


def _check_path(path: KeyPath) -> None:
    if not path or path[0] in ("format", "extends") or (path[0] in TABLES.values() and path[2:3] == ("cards",)):
        raise EditError("that key cannot be changed here")


def _permutation(old: Any, new: Any) -> list[int] | None:
    """Items that only change places are moved as they are written."""
    if not (isinstance(old, list) and isinstance(new, list) and len(old) == len(new)) or old == new:
        return None
    left = dict(enumerate(old))
    order = []
    for item in new:
        if (index := next((index for index, each in left.items() if each == item), None)) is None:
            return None
        order.append(index)
        del left[index]
    return order


def _set_inherited_blocks(edit: GameEdit, path: KeyPath, blocks: list[Any]) -> None:
    """As patches by name where that says it all. Otherwise the extension takes over the whole list."""
    base = edit.inherited(path)
    pairs = list(zip(base, blocks, strict=False))
    patchable = len(blocks) >= len(base) and all(
        old == new or (old.get("name") and old["name"] == new.get("name") and old.keys() <= new.keys())
        for old, new in pairs
    )
    if not patchable:
        edit.remove_key(path)
        edit.set_keys({path: blocks})
        return
    changed = ((old, new) for old, new in pairs if old != new)
    patches = [{key: it for key, it in new.items() if key == "name" or old.get(key) != it} for old, new in changed]
    edit.set_keys({path: [*patches, *blocks[len(base) :]] or None})
