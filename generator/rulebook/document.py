"""One document and a paper in, its pages out, by way of every other module here."""

from dataclasses import replace

from generator.faces import FaceRenderer
from generator.game.model import Document
from generator.problems import Problem, Refusal, error, errors
from generator.rulebook.blocks import Block, Heading, InlineText, plain
from generator.rulebook.folios import Folios, heading_pages
from generator.rulebook.pages import make_up
from generator.rulebook.paginate import paginate
from generator.rulebook.reading.markdown import read_markdown
from generator.rulebook.reading.script import Script
from generator.rulebook.reading.slots import Slots
from generator.rulebook.setting.compose import compose
from generator.rulebook.setting.cover import cover, document_title
from generator.rulebook.setting.extent import MOST_PAGES, check_blocks, check_markdown, too_long
from generator.rulebook.setting.look import design
from generator.rulebook.setting.setter import Setter
from generator.rulebook.settings import Settings, read_settings
from generator.scene import Page
from generator.units import Size

_SQUEEZED = 8
"""In points. Tables are a tenth smaller, which keeps them above 7 pt."""
_SHORTENINGS = (0, 0, 0, 0, 1, 1, 2, 2)
"""Lines taken off every column at each try. A heading that hops between two pages settles once the breaks shift."""
_ECHOES = {
    *("unknown-reference", "unknown-name", "unknown-field", "unknown-heading"),
    *("empty-field", "bad-value", "template-error"),
}
"""What a sound document runs into when a file of cards could not be read. They are held back until it can be."""


def typeset(renderer: FaceRenderer, document: Document, paper: Size, problems: list[Problem]) -> list[Page]:
    """There is always a page, unless an error stopped the document from being read at all."""
    found: list[Problem] = []
    try:
        pages = _pages(renderer, document, paper, found)
    except Refusal as refusal:
        found.append(refusal.problem.at(document.origin.place("source")))
        pages = []
    # Nobody can mend a built-in document, so its problems go to the table that asked for it.
    found = [p.moved(document.origin.place()) if (p.file or "").startswith("built-in/") else p for p in found]
    if errors(renderer.game.problems) and not all(component.cards for component in renderer.game.components.values()):
        found = [problem for problem in found if problem.code not in _ECHOES]
    known = set(problems)
    problems += [problem for problem in dict.fromkeys(found) if problem not in known]
    return pages


def _pages(renderer: FaceRenderer, document: Document, paper: Size, problems: list[Problem]) -> list[Page]:
    """A reference sheet that spills on to a third page is set smaller, if that saves it and its size was left open."""
    source = document.source
    settings, body = read_settings(renderer.game.files.read_text(source, problems), source.name, problems)
    script = Script(renderer, source, body)
    pages = _set(renderer, document, settings, script, paper, problems)
    if document.name == "reference" and len(pages) == 3 and not settings.text_size:
        smaller = _set(renderer, document, replace(settings, text_size=_SQUEEZED), script, paper, problems)
        return smaller if len(smaller) < 3 else pages
    return pages


def _set(
    renderer: FaceRenderer, document: Document, written: Settings, script: Script, paper: Size, problems: list[Problem]
) -> list[Page]:
    """Page numbers in the text can move the text, so it is set again until those printed are the true ones."""
    game, source = renderer.game, document.source
    look = design(renderer, written, paper, problems, dense=document.name == "reference")
    setter = Setter(renderer, look, (document.original or source).path.parent, problems)
    known: dict[str, int] = {}
    for shortening in _SHORTENINGS:
        slots, folios = Slots(), Folios(known)
        if (text := script.expand(slots, folios, problems)) is None:
            return []
        check_markdown(text, source.name)
        settings, blocks = _titled(written, read_markdown(text, source.name, slots, folios, game, problems))
        check_blocks(blocks, look)
        sections = [cover(document, settings, setter), *compose(blocks, setter, folios)]
        pages = paginate(
            sections, look.area.height - shortening * look.body.line, look.em * look.air * 1.3, booklet=look.booklet
        )
        if len(pages) > MOST_PAGES:
            raise too_long(pages[MOST_PAGES][0].strips[0].place)
        known = heading_pages(pages)
        if not (stale := folios.stale(known)):
            break
    else:
        message = "this page number never settles: printing it moves its heading to another page"
        problems.append(error("unsettled-page", message, stale[0], hint="put page_break() before that heading"))
    subtitle = document_title(document, game) if document.name != "rules" else None
    running = " · ".join(filter(None, (game.title, subtitle, game.version)))
    footer = InlineText(" ".join(running.split()) or " ", game.origin.place("title"))
    return make_up(pages, (footer,), setter)


def _titled(settings: Settings, blocks: list[Block]) -> tuple[Settings, list[Block]]:
    """A lone `# Title` at the top goes on the built-in cover, rather than being printed again under it."""
    titles = [block for block in blocks if isinstance(block, Heading) and block.level == 1]
    if settings.cover or settings.title or len(titles) != 1 or blocks[0] is not titles[0]:
        return settings, blocks
    title = titles[0]
    if not all(isinstance(part, InlineText) for part in title.phrase):
        return settings, blocks
    return replace(settings, title=plain(title.phrase), places={**settings.places, "title": title.place}), blocks[1:]
