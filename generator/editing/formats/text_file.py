"""Turns a file's bytes into text to edit, and edited text back into bytes with the same encoding and line ends."""

import codecs
import re
from collections import Counter
from difflib import SequenceMatcher

from generator.decoding import detect_encoding
from generator.editing.errors import EditError
from generator.problems import quote

_LINE_END = re.compile(r"\r\n|\r|\n")
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class TextFile:
    """`text` has no byte-order mark, and its lines end in LF."""

    def __init__(self, name: str, data: bytes, encoding: str | None = None) -> None:
        self._name = name
        try:
            self._codec = _codec_that_keeps_the_mark(encoding or detect_encoding(data), data)
            whole = data.decode(self._codec)
            same = whole.encode(self._codec) == data
        except (LookupError, ValueError):
            same = False
        if not same:
            raise EditError(f"{name} is in an encoding that cannot be edited here; save it as UTF-8")
        body = whole.lstrip("\ufeff")
        self._mark = whole[: len(whole) - len(body)]
        self._line_ends = _LINE_END.findall(body)
        self.text = _LINE_END.sub("\n", body)

    def encode(self, text: str) -> bytes:
        try:
            return (self._mark + self._with_line_ends(text)).encode(self._codec)
        except UnicodeEncodeError as fault:
            sign = quote(fault.object[fault.start])
            raise EditError(f"{self._name} is saved as {self._codec}, which has no {sign}; save it as UTF-8") from None

    def _with_line_ends(self, text: str) -> str:
        """Excel ends rows with CR LF and the lines within a cell with LF, so each line keeps its own end."""
        counts = Counter(self._line_ends)
        usual = counts.most_common(1)[0][0] if counts else "\n"
        if len(counts) < 2:
            return text.replace("\n", usual)
        old, new = self.text.split("\n"), text.split("\n")
        ends = [usual] * len(new)
        for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            for was, now in zip(range(old_end, old_start, -1), range(new_end, new_start, -1), strict=False):
                ends[now - 1] = self._line_ends[was - 1] if was < len(old) else usual
        ends[-1] = ""
        # A lone CR before an empty line that ends in LF would be read back as one line end.
        for index in range(len(new) - 1):
            if ends[index] == "\r" and not new[index + 1] and ends[index + 1] == "\n":
                ends[index] = "\r\n"
        return "".join(line + end for line, end in zip(new, ends, strict=True))


def _codec_that_keeps_the_mark(codec: str, data: bytes) -> str:
    codec = codecs.lookup(codec).name
    if codec in ("utf-16", "utf-32"):
        return codec + ("-be" if data.startswith(_BIG_ENDIAN_MARKS) else "-le")
    return "utf-8" if codec in ("ascii", "utf-8-sig") else codec
