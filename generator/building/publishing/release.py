"""Makes the pack that a designer uploads: a build for each paper, ink and layout, a README and a zip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from generator.building.build import plan_build, write_build
from generator.building.publishing import pack
from generator.choices import Layout
from generator.game.model import Game
from generator.output import default_out
from generator.problems import GameError, Problem, UsageError, errors
from generator.proofing.options import Options
from generator.proofing.proof import Progress, Proof, prove, rearranged
from generator.proofing.tasks import workers_for
from generator.translation import in_language

_PAPERS = ("a4", "letter")
_ONE_SIDED = "one-sided"


class Edition(NamedTuple):
    """One folder of the pack. `way` is "duplex", "fold" or, for a game without backs, "one-sided"."""

    paper: str
    low_ink: bool
    way: str

    @property
    def folder(self) -> str:
        return f"{self.paper}-{'low-ink' if self.low_ink else 'colour'}-{self.way}"


@dataclass(frozen=True, slots=True)
class Release:
    """What a release wrote, and its warnings."""

    title: str
    out: Path
    editions: tuple[Edition, ...]
    archive: Path
    problems: tuple[Problem, ...]


def release_game(game: Game, out: Path | None, options: Options, progress: Progress | None = None) -> Release:
    """`options` holds what the editions share. Nothing is written until every one of them has been made."""
    game = in_language(game, options.lang)
    editions = _editions(("duplex", "fold") if game.has_backs else (_ONE_SIDED,))
    out = out or default_out(game, "-release")
    archive, problems = out / f"{game.edition}.zip", dict[Problem, None]()
    folders = [edition.folder for edition in _editions(("duplex", "fold", _ONE_SIDED))]
    proof: Proof | None = None
    with workers_for(game) as workers, pack.writing_pack(archive, folders, game.files.read) as output:
        for done, edition in enumerate(editions):
            if progress:
                progress(f"Making {edition.folder}", done, len(editions))
            own = replace(options, paper=edition.paper, low_ink=edition.low_ink, layout=_layout(game, edition))
            proof = (proof and rearranged(proof, own)) or prove(workers, own, painted=True)
            problems |= dict.fromkeys(proof.problems)
            if proof.problems if options.strict else errors(proof.problems):
                raise GameError(tuple(problems))
            folder = out / edition.folder
            plan = plan_build(proof, own, folder)
            if plan.changes and not (plan.changes.copies or plan.changes.remove or plan.changes.documents):
                raise UsageError("--added: this game adds nothing to its base yet, so there is nothing to release")
            write_build(plan, folder, output, f"{edition.folder}/")
        output.write(pack.README, _readme(game, editions, game.base if options.added else None).encode())
        if progress:
            progress("Packing", len(editions), len(editions))
    return Release(game.title, out, tuple(editions), archive, tuple(problems))


def _editions(ways: Sequence[str]) -> list[Edition]:
    return [Edition(paper, low_ink, way) for paper in _PAPERS for low_ink in (False, True) for way in ways]


def _layout(game: Game, edition: Edition) -> Layout:
    if edition.way == "fold":
        return "fold"
    # Without backs these two place pieces alike, but the guide of one asks for card and the other's for sleeves.
    return "sleeve" if edition.way == _ONE_SIDED and game.printing.layout in (None, "sleeve") else "duplex"


def _readme(game: Game, editions: Sequence[Edition], base: Game | None) -> str:
    """`base` is the game that the pack only adds to."""
    say = game.say
    meanings = [
        ("a4", say("A4 paper, as in most of the world")),
        ("letter", say("Letter paper, as in the USA and Canada")),
        ("colour", say("the full art")),
        ("low-ink", say("lighter art, to save ink or for a black-and-white printer")),
    ]
    if len({edition.way for edition in editions}) > 1:
        meanings += [
            ("duplex", say("for a printer that prints on both sides")),
            ("fold", say("for any printer: print one side, then fold and glue")),
        ]
    a4, letter = (Edition(paper, False, editions[-1].way).folder for paper in _PAPERS)
    paragraphs = [
        " ".join(f"{game.title} {game.version or ''}".split()),
        say(
            "This adds to {title}, which you need too. Print just one folder, chosen by the words in its name.",
            title=base.title,
        )
        if base
        else say("Print just one folder: each holds the whole game. Choose by the words in its name."),
        "\n".join(f"  {word:<9}{meaning}" for word, meaning in meanings),
        say("If in doubt, take {folder}, or {other} for Letter paper.", folder=a4, other=letter),
        say("Open {guide} first. It says what goes on which paper, and what else you need.", guide="print-guide.pdf"),
        say('Always print at "Actual size" (100%), never "Fit to page".'),
        *game.credits,
        pack.SIGNATURE,
    ]
    return "\n\n".join(paragraphs) + "\n"
