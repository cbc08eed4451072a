"""Splits an xlsx format code, such as `0.0,"k";[Red]-0`, into sections and tokens."""

import re
from functools import lru_cache
from types import MappingProxyType

# 14 and 22 follow the settings of whichever computer opens the file, so they get the one order that no one misreads.
BUILT_IN_FORMATS = MappingProxyType(
    {0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?"}
    | {13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm"}
    | {21: "h:mm:ss", 22: "yyyy-mm-dd hh:mm", 41: '#,##0;(#,##0);"-"', 43: '#,##0.00;(#,##0.00);"-"', 45: "mm:ss"}
    | {46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@"}
    | dict.fromkeys((37, 38), "#,##0;(#,##0)")
    | dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)")
    | dict.fromkeys((14, *range(27, 32), *range(34, 37), *range(50, 59)), "yyyy-mm-dd")
)

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_LONGEST_CODE = 255

Tokens = tuple[str, ...]


class UnknownFormat(Exception):
    """The format asks for something that cannot be shown here."""


@lru_cache(256)
def format_sections(code: str) -> tuple[Tokens, ...]:
    """Unless they state conditions, the sections are for positive numbers, negative ones, zero and text."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return tuple(map(tuple, sections))


def literal_text(token: str) -> str:
    """What a token that is no placeholder shows. Colours, conditions and padding show nothing."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\")
