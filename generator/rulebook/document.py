"""One document and a paper in, its pages out, by way of every other module here."""

from dataclasses import replace

from generator.faces import Studio
from generator.game.model import Document
from generator.problems import Problem, Refusal
from generator.rulebook.blocks import Block, Heading, Text, plain
from generator.rulebook.compose import compose
from generator.rulebook.cover import cover
from generator.rulebook.look import design
from generator.rulebook.markdown import read_markdown
from generator.rulebook.pages import make_up
from generator.rulebook.paginate import paginate
from generator.rulebook.script import expand
from generator.rulebook.setter import Setter
from generator.rulebook.settings import Settings, read_settings
from generator.rulebook.slots import Slots
from generator.scene import Page
from generator.units import Size


def typeset(studio: Studio, document: Document, paper: Size, problems: list[Problem]) -> list[Page]:
    """There is always a page, unless an error stopped the document from being read at all."""
    found: list[Problem] = []
    try:
        pages = _pages(studio, document, paper, found)
    except Refusal as refusal:
        found.append(refusal.problem.at(document.origin.place("source")))
        pages = []
    known = set(problems)
    problems += [problem for problem in dict.fromkeys(found) if problem not in known]
    return pages


def _pages(studio: Studio, document: Document, paper: Size, problems: list[Problem]) -> list[Page]:
    game, source = studio.game, document.source
    settings, body = read_settings(game.files.read_text(source, problems), source.name, problems)
    slots = Slots()
    if (text := expand(studio, source, body, slots, problems)) is None:
        return []
    settings, blocks = _titled(settings, read_markdown(text, source.name, slots, problems))
    look = design(studio, settings, paper, problems)
    setter = Setter(studio, look, source.path.parent, problems)
    sections = [cover(document, settings, setter), *compose(blocks, setter)]
    subtitle = document.name.capitalize() if document.name != "rules" else None
    running = " · ".join(filter(None, (game.title, subtitle, game.version)))
    footer = Text(" ".join(running.split()) or " ", game.origin.place("title"))
    return make_up(paginate(sections, look.area.height, look.em * 1.3), (footer,), setter)


def _titled(settings: Settings, blocks: list[Block]) -> tuple[Settings, list[Block]]:
    """A lone `# Title` at the top goes on the built-in cover, rather than being printed again under it."""
    titles = [block for block in blocks if isinstance(block, Heading) and block.level == 1]
    if settings.cover or settings.title or len(titles) != 1 or blocks[0] is not titles[0]:
        return settings, blocks
    title = titles[0]
    if not all(isinstance(part, Text) for part in title.phrase):
        return settings, blocks
    return replace(settings, title=plain(title.phrase), places={**settings.places, "title": title.place}), blocks[1:]
