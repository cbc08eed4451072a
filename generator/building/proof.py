"""A game and options in; every face and document drawn, and everything that is wrong with them, out.

`check` stops here, and `build` prints these very scenes, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from generator import limits
from generator.building.drawing import Design, Progress, draw_all, page_of
from generator.building.options import Options, check_names, settle_players, settle_press
from generator.faces import FaceRenderer
from generator.game.model import Game
from generator.images.resampler import ImageResampler
from generator.impose import Press, misfit
from generator.preflight import misspelt_theme_keys, unused_fields, unused_icons, warnings
from generator.problems import GameError, Problem, error, errors, quote
from generator.scene import Page
from generator.translation import in_language


@dataclass(frozen=True)
class Proof:
    renderer: FaceRenderer
    lab: ImageResampler
    press: Press
    players: int
    designs: tuple[Design, ...]
    documents: Mapping[str, list[Page]]
    general: tuple[Problem, ...]
    """Problems of the game as a whole, which not even a draft gets past."""
    preflight: tuple[Problem, ...]
    ignored: frozenset[str]
    """Codes of the warnings that are switched off."""

    @property
    def game(self) -> Game:
        return self.renderer.game

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        on_faces = (problem for design in self.designs for face in design.faces.values() for problem in face.problems)
        found = dict.fromkeys((*self.general, *on_faces, *self.preflight))
        return tuple(problem for problem in found if problem.severity == "error" or problem.code not in self.ignored)


def prove(
    game: Game, options: Options, progress: Progress | None = None, ready: Callable[[Design], None] | None = None
) -> Proof:
    """`ready` is given each design as soon as it is drawn."""
    game = in_language(game, options.lang)
    # A name may be unknown only because its part of the game could not be read, which is the thing to report.
    if not errors(game.problems):
        check_names(game, options)
    press, players = settle_press(game, options), settle_players(game, options)
    renderer = FaceRenderer(game, page_of(press), players, low_ink=options.low_ink)
    problems = [*game.problems, *renderer.icons.faults()]
    drawn = draw_all(renderer, press, _wanted(game, players, problems), progress or (lambda *_: None), ready)
    designs, documents, lab = tuple(drawn.designs), drawn.documents, ImageResampler(options.dpi)
    on_faces = (face.scene for design in designs for face in design.faces.values())
    scenes = (*on_faces, *(page.scene for pages in documents.values() for page in pages)) if drawn.pictured else ()
    problems += (*_misfits(designs, press), *drawn.problems, *lab.prepare(scenes, progress))
    found, ignored = tuple(warnings(drawn.findings)), game.ignored.union(options.ignore)
    proof = Proof(renderer, lab, press, players, designs, documents, tuple(problems), found, ignored)
    # An error may have stopped the very template that would have used a field or an icon.
    if errors(proof.problems):
        return proof
    return replace(
        proof, preflight=(*found, *unused_fields(renderer), *unused_icons(renderer), *misspelt_theme_keys(renderer))
    )


def require_fit(proof: Proof, options: Options) -> None:
    """Raises `GameError` unless the proof may be printed."""
    forgiven = set(errors(proof.problems)) - set(proof.general) if options.draft else set()
    binding = [problem for problem in proof.problems if problem not in forgiven]
    if binding if options.strict else errors(binding):
        raise GameError(proof.problems)


def on_press(proof: Proof, press: Press) -> Proof | None:
    """The proof that another press would give, if nothing would have to be drawn or checked again."""
    before = proof.press
    if (before.paper, before.area, before.booklet) != (press.paper, press.area, press.booklet):
        return None
    return replace(proof, press=press) if _misfits(proof.designs, before) == _misfits(proof.designs, press) else None


def _wanted(game: Game, players: int, problems: list[Problem]) -> list[Design]:
    wanted = [
        Design(component, card, card.count * (players if component.per_player else 1), {})
        for component in game.components.values()
        for card in component.cards
        if card.count
    ]
    if (total := sum(design.copies for design in wanted)) <= limits.PIECES:
        return wanted
    if not any(problem.code == "too-many-pieces" for problem in problems):
        message = f"{players} players need {total:,} pieces, and a build holds at most {limits.PIECES:,}"
        problems.append(error("too-many-pieces", message, game.origin.place("players"), hint="use fewer --players"))
    return []


def _misfits(designs: Iterable[Design], press: Press) -> list[Problem]:
    problems = []
    for component, face in {design.component: design.faces["front"] for design in designs}.items():
        label = f"{component.kind} {quote(component.name)}"
        misfits = (misfit(label, part.size, press, component.kind) for part in face.parts or (face,))
        if problem := next(filter(None, misfits), None):
            problems.append(problem.at(component.origin.place("size")))
    return problems
