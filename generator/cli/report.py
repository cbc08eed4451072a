"""Shows problems as text for people, or as JSON for programs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import typer

from generator.problems import GameError, Problem, counted, errors, printable

_CARDS_NAMED = 3


def as_json(problems: Iterable[Problem]) -> str:
    import json

    return json.dumps({"problems": [problem.as_data() for problem in problems]})


def show_problems(problems: Sequence[Problem]) -> None:
    """Warnings come first, so that errors end up nearest the prompt. A repeated problem is said once."""
    alike: dict[tuple[object, ...], list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: problem.severity == "error"):
        alike.setdefault((problem.severity, problem.code, problem.message, problem.place), []).append(problem)
    lines = [line for repeats in alike.values() for line in _lines(repeats)]
    if lines:
        typer.echo("\n".join([*lines, _tally([repeats[0] for repeats in alike.values()])]), err=True)


@contextmanager
def stopping_at_errors(outcome: str = "Nothing was written.") -> Iterator[None]:
    """If the game has errors, shows them, says what that means for its files, and ends the command."""
    try:
        yield
    except GameError as failure:
        show_problems(failure.problems)
        typer.echo(outcome, err=True)
        raise typer.Exit(1) from None


def _lines(repeats: Sequence[Problem]) -> list[str]:
    first = repeats[0]
    label = f"{first.severity}[{first.code}]"
    label = typer.style(label, fg="red" if first.severity == "error" else "yellow", bold=True)
    line = f"{printable(first.place)}: " * bool(first.place) + f"{label}: {printable(first.message)}"
    if len(repeats) > 1:
        cards = list(dict.fromkeys(problem.card for problem in repeats if problem.card))
        named = ", ".join(cards[:_CARDS_NAMED]) + ", …" * (len(cards) > _CARDS_NAMED)
        line += f" ({len(repeats)} times: {printable(named)})" if cards else f" ({len(repeats)} times)"
    return [line, f"  hint: {printable(first.hint)}"] if first.hint else [line]


def _tally(problems: Sequence[Problem]) -> str:
    counts = {"error": len(errors(problems)), "warning": len(problems) - len(errors(problems))}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)
