"""Numbers a document's footnotes in the order of their marks, and matches each mark with its note."""

from generator.problems import Place, Problem, quote, warning
from generator.rulebook.blocks import NOTE_LINK, Block, Emphasis, Footnote, InlineText


class Footnotes:
    """Labels belong to their file, so house rules may have a `[^1]` of their own."""

    def __init__(self, problems: list[Problem]) -> None:
        self.part = 0
        self._problems = problems
        self._marks: dict[tuple[int, str], tuple[int, Place]] = {}
        self._notes: dict[tuple[int, str], tuple[tuple[Block, ...], Place]] = {}

    def mark(self, label: str, place: Place) -> InlineText:
        number, _ = self._marks.setdefault((self.part, label.casefold()), (len(self._marks) + 1, place))
        return InlineText(str(number), place, Emphasis(shift=1, link=f"{NOTE_LINK}{number}"))

    def define(self, label: str, blocks: tuple[Block, ...], place: Place) -> None:
        _, first = self._notes.setdefault((self.part, label.casefold()), (blocks, place))
        if first != place:
            message = f"the footnote {quote(f'[^{label}]')} is already given at {first}, so this one is not printed"
            self._problems.append(warning("ignored-markup", message, place, hint="give it a label of its own"))

    def numbered(self) -> list[Footnote]:
        """Reports each mark with no note, and each note with no mark."""
        for key, (_, place) in self._notes.items():
            if key not in self._marks:
                message = "nothing refers to this footnote, so it is not printed"
                self._problems.append(warning("ignored-markup", message, place, hint=f"put [^{key[1]}] in the text"))
        for key, (_, place) in self._marks.items():
            if key not in self._notes:
                message, hint = f"there is no footnote {quote(f'[^{key[1]}]')}", f"add a line like [^{key[1]}]: Words."
                self._problems.append(warning("ignored-markup", message, place, hint=hint))
        return [Footnote(number, *self._notes[key]) for key, (number, _) in self._marks.items() if key in self._notes]
