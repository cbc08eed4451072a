"""A stack that leaves out its `data-optional` children sooner than shrink its texts."""

from collections.abc import Sequence

from generator.svg.stacks.flexbox import TOLERANCE, FlexItem, SizeRange, Stack, StackRules


class StackWithOptional(Stack):
    """It asks for room for all its items, and can do with that of the `required` ones."""

    def __init__(
        self,
        rules: StackRules,
        items: Sequence[FlexItem],
        required: Sequence[FlexItem],
        optional: Sequence[FlexItem],
        max_height: float,
    ) -> None:
        super().__init__(rules, items, max_height)
        self._optional = Stack(rules, optional, max_height)
        self.whole, self.required = Stack(rules, items, max_height), Stack(rules, required, max_height)

    def widths(self, scale: float) -> SizeRange:
        return SizeRange(self.required.widths(scale).least, self.whole.widths(scale).natural)

    def heights(self, width: float, scale: float) -> SizeRange:
        least = self.required.heights(width, scale).least
        return SizeRange(least, max(least, self.whole.heights(width, scale).natural))

    def holds_all(self, width: float, height: float, scale: float) -> bool:
        """In a column, a text that is too wide shrinks by itself, so there it counts at its smallest."""
        if self.whole.heights(width, scale).least > height + TOLERANCE:
            return False
        if self.row:
            return self.whole.widths(scale).least <= width + TOLERANCE
        return self._optional.widths(0).least <= width + TOLERANCE
