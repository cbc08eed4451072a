"""Makes file names from users' names. Every system accepts them, and tells them apart."""

import hashlib
import unicodedata

from generator.game.ids import plain_id

_LONGEST = 48
"""Bytes in one part, which keeps a whole path well within Windows' 260 characters."""


def face_stem(component: str, *, card: str | None = None, role: str) -> str:
    """Parts never hold an underscore, so no two can run together; and with a role, no name is a Windows device's."""
    return "_".join((_part(component), *(() if card is None else (_part(card),)), role))


def readable_name(name: str) -> str:
    """Its letters and digits in any script, as far as they fit. Different names may give the same."""
    return plain_id(name).encode()[:_LONGEST].decode(errors="ignore").rstrip("-")


def _part(name: str) -> str:
    """What cannot stand as it is gets a digest of itself, not a number, which would depend on the other names."""
    short = readable_name(name)
    if name == short == unicodedata.normalize("NFKC", name).casefold().upper().lower():
        return name
    return f"{short}--{hashlib.blake2b(name.encode(errors='surrogatepass'), digest_size=5).hexdigest()}"
