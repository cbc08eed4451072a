"""Draws a whole game, and gathers everything that is wrong with it.

`check` stops here, and `build` prints these very drawings, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from generator import limits
from generator.faces import FaceRenderer
from generator.faces.copies import copy_number, copy_of, design_of
from generator.game.model import Card, Component, Game
from generator.impose import Press, misfit
from generator.preflight import misspelt_theme_keys, unused_fields, unused_icons, warnings
from generator.preflight.backs import different_backs
from generator.problems import GameError, Problem, error, errors, quote
from generator.proofing.choosing import DesignChoice
from generator.proofing.drawing import Drawer, DrawingSettings, Drawn, press_for
from generator.proofing.options import Options, chosen_players, chosen_press
from generator.proofing.tasks import DrawingTask, GameDrawers, GameWorkers
from generator.usage import Budget, Cost, FileRead, Note, OverLimit

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many steps of it are finished, and how many there are."""
_TOLD_ONCE = ("substituted-font", "unknown-font")
"""Codes whose one cause shows at many places."""


class Design(NamedTuple):
    """A card, how many copies of it the game needs, and what came of drawing it."""

    component: Component
    card: Card
    copies: int
    drawn: Drawn = Drawn()


@dataclass(frozen=True)
class Proof:
    drawer: Drawer
    settings: DrawingSettings
    designs: tuple[Design, ...]
    documents: Mapping[str, Drawn]
    general: tuple[Problem, ...]
    """Problems of the game as a whole, which not even a draft gets past."""
    preflight: tuple[Problem, ...]
    ignored: frozenset[str]
    """Codes of the warnings that are switched off."""

    @property
    def renderer(self) -> FaceRenderer:
        return self.drawer.renderer

    @property
    def game(self) -> Game:
        return self.renderer.game

    @property
    def press(self) -> Press:
        return self.settings.press

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        # A template may well fail on a card that lacks a required field, and that cause has been told.
        incomplete = {problem.card for problem in self.general if problem.code == "missing-field"}
        whole = (design for design in self.designs if design.card.id not in incomplete)
        on_faces = (problem for design in whole for problem in design.drawn.problems)
        found = dict.fromkeys((*self.general, *on_faces, *self.preflight))
        told = (problem for problem in found if problem.severity == "error" or problem.code not in self.ignored)
        first: dict[object, Problem] = {}
        for problem in told:
            first.setdefault(
                (problem.code, problem.subject or problem.message) if problem.code in _TOLD_ONCE else problem, problem
            )
        return tuple(first.values())


def drawing_settings(game: Game, options: Options, *, painted: bool) -> DrawingSettings:
    """Raises `UsageError` if the options do not suit the game."""
    # A name may be unknown only because its part of the game could not be read, which is the thing to report.
    if not errors(game.problems):
        DesignChoice(game, options.only, options.cards, options.where)
    settings = DrawingSettings(
        chosen_press(game, options), chosen_players(game, options), options.low_ink, options.dpi or game.printing.dpi
    )
    if not painted:
        return settings
    return settings._replace(painted=True, grey=options.grey, stamp=options.stamp, fillable=options.fillable)


def wanted_designs(game: Game, players: int) -> list[Design]:
    """None if they would be too many. Each copy in a `unique` component is a design of its own."""
    wanted = _designs(game, players)
    if sum(design.copies for design in wanted) > limits.PIECES:
        return []
    return [each for design in wanted for each in (_copies(design) if design.component.unique else (design,))]


def prove(workers: GameWorkers, options: Options, progress: Progress | None = None, *, painted: bool = False) -> Proof:
    """With `painted`, faces and pages are also made ready for a PDF."""
    game, number = workers.state.game, workers.state.proofs + 1
    settings = drawing_settings(game, options, painted=painted)
    drawer, designs = workers.state.drawer(number, settings), wanted_designs(game, settings.players)
    # The first design loads what a forked worker then has too. Documents come next, as they take longest.
    jobs: list[Design | str] = [*designs[:1], *game.documents, *designs[1:]]
    indexes = {card: index for component in game.components.values() for index, card in enumerate(component.cards)}

    def task(job: Design | str) -> DrawingTask:
        if isinstance(job, str):
            return DrawingTask(number, settings, job)
        return DrawingTask(number, settings, job.component.name, indexes[design_of(job.card)], copy_number(job.card))

    def outcomes(results: Iterator[Drawn]) -> Iterator[tuple[Design | str, Drawn]]:
        for done, (job, drawn) in enumerate(zip(jobs, results, strict=True)):
            workers.state.has_pictures |= drawn.has_pictures
            if progress:
                progress("Drawing", done, len(jobs))
            yield job, drawn

    with closing(workers.map_batches(GameDrawers.draw, map(task, jobs), len(jobs))) as results:
        return finished_proof(drawer, options, outcomes(results))


def finished_proof(drawer: Drawer, options: Options, outcomes: Iterable[tuple[Design | str, Drawn]]) -> Proof:
    """Adds up what came of each design, and of each document by its name. It stops when an allowance runs out."""
    renderer, settings, game = drawer.renderer, drawer.settings, drawer.renderer.game
    designs, documents, notes, budget = list[Design](), dict[str, Drawn](), set[Note](), Budget()
    general = [*game.problems, *renderer.icons.faults(), *_too_many(game, settings.players)]
    ignored = game.ignored.union(options.ignore)
    try:
        for job, drawn in outcomes:
            notes.update(drawn.notes)
            for note in drawn.notes:
                if type(note) is Cost:
                    budget.charge(note)
            if drawn.stopped:
                raise OverLimit(drawn.stopped)
            if isinstance(job, str):
                documents[job] = drawn
            elif drawn.sizes:
                designs.append(Design(*job[:3], drawn))
    except OverLimit as over:
        # How far it got may depend on the machine's speed, so only what bears on the limits is told.
        so_far = (problem for design in designs for problem in design.drawn.problems)
        general += (
            *(problem for problem in so_far if problem.code in limits.CODES),
            over.problem.at(game.origin.place()),
        )
        return Proof(drawer, settings, (), {}, tuple(general), (), ignored)
    finally:
        game.files.adopt(note for note in notes if type(note) is FileRead)
    general += _misfits(designs, settings.press)
    general += (
        problem for drawn in (*documents.values(), *(each.drawn for each in designs)) for problem in drawn.general
    )
    found = warnings(
        (each.component, design_of(each.card), finding) for each in designs for finding in each.drawn.findings
    )
    proof = Proof(drawer, settings, tuple(designs), documents, tuple(general), tuple(found), ignored)
    # An error may have stopped the very template that would have used a field or an icon.
    if errors(proof.problems):
        return proof
    unused: tuple[Problem, ...] = (
        *unused_fields(game, notes),
        *unused_icons(game, renderer.icons, notes),
        *misspelt_theme_keys(game, notes),
    )
    backs: dict[Component, dict[Card, object]] = {}
    for component, card, _, drawn in designs:
        if component.kind == "deck" and not component.unique:
            backs.setdefault(component, {})[card] = drawn.fingerprints.get("back")
    unused += tuple(different_backs(game, backs))
    # What lies in a base game is not the concern of whoever extends it.
    return replace(proof, preflight=(*found, *(each for each in unused if game.files.is_own(each.file or ""))))


def require_fit(proof: Proof, options: Options) -> None:
    """Raises `GameError` unless the proof may be printed."""
    forgiven = set(errors(proof.problems)) - set(proof.general) if options.draft else set()
    binding = [problem for problem in proof.problems if problem not in forgiven]
    if binding if options.strict else errors(binding):
        raise GameError(proof.problems)


def rearranged(proof: Proof, options: Options) -> Proof | None:
    """The proof that other options would give, if nothing would have to be drawn or checked again."""
    settings = drawing_settings(proof.game, options, painted=proof.settings.painted)
    same = proof.settings.draws_like(settings) and proof.ignored == proof.game.ignored.union(options.ignore)
    if same and _misfits(proof.designs, proof.press) == _misfits(proof.designs, settings.press):
        return replace(proof, settings=settings)
    return None


def _designs(game: Game, players: int) -> list[Design]:
    return [
        Design(component, card, card.count * (players if component.per_player else 1))
        for component in game.components.values()
        for card in component.cards
        if card.count
    ]


def _copies(design: Design) -> list[Design]:
    return [Design(design.component, copy_of(design.card, number), 1) for number in range(1, design.copies + 1)]


def _too_many(game: Game, players: int) -> list[Problem]:
    total = sum(design.copies for design in _designs(game, players))
    if total <= limits.PIECES or any(problem.code == "too-many-pieces" for problem in game.problems):
        return []
    message = f"{players} players need {total:,} pieces, and a build holds at most {limits.PIECES:,}"
    return [error("too-many-pieces", message, game.origin.place("players"), hint="use fewer --players")]


def _misfits(designs: Sequence[Design], press: Press) -> list[Problem]:
    problems = []
    for component, sizes in {design.component: design.drawn.sizes for design in designs}.items():
        label = f"{component.kind} {quote(component.name)}"
        found = (
            misfit(label, size, press_for(component, press), component.kind, two_sided=component.has_backs)
            for size in sizes
        )
        if problem := next(filter(None, found), None):
            problems.append(problem.at(component.origin.place("size")))
    return problems
