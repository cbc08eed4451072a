"""Makes a value print as typed in SVG."""

import re

# XML collapses white space, so a value's own line breaks and extra spaces travel as characters that it leaves alone.
_BREAK = "\u2028"
_SPACE = "\u2004"
_ESCAPES = (
    dict.fromkeys([*range(32), *range(127, 160), 0xFFFE, 0xFFFF], "")
    | dict.fromkeys(map(ord, "\n\r\v\f\x85\u2029"), _BREAK)
    | str.maketrans({"\t": _SPACE, "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;"})
)
_NEEDS_ESCAPING = re.compile("[" + re.escape("".join(map(chr, _ESCAPES))) + "]")
_EXTRA_SPACE = re.compile(f"(?<=[ {_BREAK}]) ")


def escape(text: str) -> str:
    if "  " not in text and not _NEEDS_ESCAPING.search(text):
        return text
    return _EXTRA_SPACE.sub(_SPACE, text.replace("\r\n", "\n").translate(_ESCAPES))
