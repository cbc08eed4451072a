"""A new block's types alone say which of its keys are translated."""

from typing import Literal

from generator.blocks.keys import BlockKeys, Label, Line, Name


class Step(BlockKeys):
    name: Name
    label: Line | None


class Ladder(BlockKeys):
    style: Literal["round", "boxy"]
    pattern: str
    rungs: list[Line] | Literal["players"]
    steps: dict[str, Step]
    note: Label


def test_only_printed_words_are_reworded_and_a_line_stays_one_line():
    steps = {"a": {"name": "a", "label": "Up"}}
    ladder = Ladder.model_validate(
        {"style": "boxy", "pattern": "dots", "rungs": "players", "steps": steps, "note": "Climb"}
    )
    reworded = ladder.with_labels_replaced(lambda keys, label: ".".join(keys) + "\n" + label)
    changed = {"steps": {"a": {"name": "a", "label": "steps.a.label Up"}}, "note": "note\nClimb"}
    assert reworded.model_dump() == ladder.model_dump() | changed
