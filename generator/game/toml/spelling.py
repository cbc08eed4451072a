"""Spells keys and values as TOML."""

import re
from collections.abc import Iterable, Mapping

import tomli_w

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def spell_key(*path: object) -> str:
    """A dotted key. The indexes of lists are left out, as a heading leaves them out."""
    return ".".join(tomli_w.dumps({key: 0}).removesuffix(" = 0\n") for key in path if isinstance(key, str))


def spell_pair(key: str, value: object) -> str:
    """`key = value`, on one line."""
    return f"{spell_key(key)} = {spell_value(value, one_line=True)}"


def spell_value(value: object, like: str = "", *, one_line: bool = False) -> str:
    """`like` is the value that this one replaces, as it was written. Its style of quotes is kept."""
    if isinstance(value, Mapping):
        pairs = (spell_pair(key, item) for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, str):
        return _spell_text(value, like, one_line)
    if isinstance(value, Iterable):
        return f"[{', '.join(spell_value(item, one_line=True) for item in value)}]"
    return _dumped(value)


def _spell_text(text: str, like: str, one_line: bool) -> str:
    plain = not _CONTROL.search(text)
    opening = "\n" if like[3:4] == "\n" or text.startswith("\n") else ""
    if like.startswith("'''") and plain and "'''" not in text:
        return f"'''{opening}{text}'''"
    if like.startswith("'") and plain and not re.search("['\n]", text):
        return f"'{text}'"
    if like.startswith('"""') or ("\n" in text and not one_line and "\\n" not in like):
        lines = "\n".join(_dumped(line)[1:-1] for line in text.split("\n"))
        if '"""' not in text and not text.endswith('"'):
            lines = re.sub(r'\\([\\"])', lambda escape: '"' if escape[1] == '"' else escape[0], lines)
        return '"""' + (opening if like.startswith('"""') else "\n") + lines + '"""'
    return _dumped(text)


def _dumped(value: object) -> str:
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
