"""The `shuffle` filter, whose order is fixed by the face's seed."""

import hashlib
from collections.abc import Mapping
from typing import Any

from generator.templating.sandbox.expansion import CURRENT, ITEM_BYTES


def shuffle(items: Any, seed: Any = None) -> list[Any]:
    """Lists of one length get one order throughout a copy, front and back, unless a `seed` tells them apart."""
    expansion = CURRENT.get()
    if isinstance(items, str):
        expansion.charge(len(items) * ITEM_BYTES)
    listed = list(items)
    expansion.charge(len(listed) * ITEM_BYTES)
    face = expansion.names.get("_seed", "") if isinstance(expansion.names, Mapping) else ""
    # A hash gives the same order in every version of Python, which `random.shuffle` does not promise.
    salt = f"{face}\n{'' if seed is None else seed}\n"
    order = sorted(range(len(listed)), key=lambda at: hashlib.sha256(f"{salt}{at}".encode(errors="replace")).digest())
    return [listed[at] for at in order]
