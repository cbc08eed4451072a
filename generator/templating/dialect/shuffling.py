"""The `shuffle` filter, whose order is fixed by the face's seed."""

import hashlib
from collections.abc import Mapping
from typing import Any

from generator.game.wording import original
from generator.templating.sandbox.expansion import CURRENT, ITEM_BYTES, weigh
from generator.templating.sandbox.values import View, as_text


def shuffle(items: Any, seed: Any = None) -> list[Any]:
    """A list has one order throughout a copy, front and back and in every language. Another `seed` gives another."""
    expansion = CURRENT.get()
    if isinstance(items, str):
        expansion.charge(len(items) * ITEM_BYTES)
    listed = list(items)
    expansion.charge(weigh(listed))
    face = expansion.names.get("_seed", "") if isinstance(expansion.names, Mapping) else ""
    # A hash gives the same order in every version of Python, which `random.shuffle` does not promise.
    labels = [item.values.get("id") if isinstance(item, View) else original(item) for item in listed]
    salt = hashlib.sha256(f"{face}\n{as_text(seed)}\n{as_text(labels)}".encode(errors="replace")).hexdigest()
    order = sorted(range(len(listed)), key=lambda at: hashlib.sha256(f"{salt}{at}".encode()).digest())
    return [listed[at] for at in order]
