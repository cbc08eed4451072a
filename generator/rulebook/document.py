"""Typesets one document on one paper size, running each stage in order."""

from dataclasses import replace

from generator.faces import FaceRenderer
from generator.game.model import Document
from generator.problems import Problem, Refusal, error, errors
from generator.rulebook.blocks import Block, Heading, InlineText, phrase_text
from generator.rulebook.layout.compose import compose
from generator.rulebook.layout.cover import cover, document_title
from generator.rulebook.layout.design import document_design
from generator.rulebook.layout.length_limit import MOST_PAGES, check_blocks, check_markdown, explain_length, too_long
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.page_numbers import PageNumbers, heading_pages
from generator.rulebook.pages import draw_pages
from generator.rulebook.paginate import paginate
from generator.rulebook.pictures import DocumentPictures
from generator.rulebook.reading.expansion import DocumentTemplate
from generator.rulebook.reading.markdown import read_markdown
from generator.rulebook.reading.placeholders import Placeholders
from generator.rulebook.settings import DocumentSettings, read_settings
from generator.scene import Page
from generator.units import Size

_SMALLER_POINTS = 8
"""Tables are a tenth smaller, which keeps them above 7 pt."""
_SHORTENINGS = (0, 0, 0, 0, 1, 1, 2, 2)
"""Lines taken off every column at each try. This shifts the breaks when a heading alternates between pages."""
_FOLLOW_ON_CODES = {
    *("unknown-reference", "unknown-name", "unknown-field", "unknown-heading"),
    *("empty-field", "bad-value", "template-error"),
}
"""Problems that a correct document has when a file of cards could not be read. They are held back until it can be."""


def typeset(renderer: FaceRenderer, document: Document, paper: Size, problems: list[Problem]) -> list[Page]:
    """There is always a page, unless an error stopped the document from being read at all."""
    game = renderer.game
    found: list[Problem] = []
    texts = {}
    try:
        texts = {part.source: game.files.read_text(part.source, found) for part in (document, *document.additions)}
        settings, bodies = read_settings(texts, found)
        pages = _typeset_to_fit(renderer, document, settings, DocumentTemplate(renderer, bodies), paper, found)
    except Refusal as refusal:
        found.append(explain_length(refusal.problem, texts.values(), paper).at(document.origin.place("source")))
        pages = []
    # Nobody can mend a built-in document, so its problems go to the table that asked for it.
    found = [p.moved(document.origin.place()) if (p.file or "").startswith("built-in/") else p for p in found]
    if errors(game.problems) and not all(component.cards for component in game.components.values()):
        found = [problem for problem in found if problem.code not in _FOLLOW_ON_CODES]
    known = set(problems)
    problems += [problem for problem in dict.fromkeys(found) if problem not in known]
    return pages


def _typeset_to_fit(
    renderer: FaceRenderer,
    document: Document,
    settings: DocumentSettings,
    template: DocumentTemplate,
    paper: Size,
    problems: list[Problem],
) -> list[Page]:
    """A reference sheet of three pages is set smaller if that makes it two, unless it states its text size."""
    earlier = len(problems)
    pages = _typeset_until_stable(renderer, document, settings, template, paper, problems)
    if document.name == "reference" and len(pages) == 3 and not settings.text_size:
        found: list[Problem] = []
        settings = replace(settings, text_size=_SMALLER_POINTS)
        if len(smaller := _typeset_until_stable(renderer, document, settings, template, paper, found)) < 3:
            problems[earlier:] = errors(problems[earlier:]) + found
            return smaller
    return pages


def _typeset_until_stable(
    renderer: FaceRenderer,
    document: Document,
    written: DocumentSettings,
    template: DocumentTemplate,
    paper: Size,
    problems: list[Problem],
) -> list[Page]:
    """Page numbers in the text can move the text, so it is set again until those printed are the true ones."""
    game, pictures = renderer.game, DocumentPictures(renderer, document)
    design = document_design(renderer, written, paper, problems, dense=document.name == "reference")
    setter = TextSetter(renderer, design, pictures, problems)
    known: dict[str, int] = {}
    for shortening in _SHORTENINGS:
        placeholders, page_numbers = Placeholders(), PageNumbers(known)
        if (markdown := template.expand(placeholders, page_numbers, problems)) is None:
            return []
        for file, text in markdown.files.items():
            check_markdown(text, file)
        blocks, notes = read_markdown(markdown, placeholders, page_numbers, pictures.find, game, problems)
        settings, blocks = _move_title_to_cover(written, blocks)
        check_blocks(blocks, design)
        sections = [cover(document, settings, setter), *compose(blocks, notes, setter, page_numbers)]
        height = design.area.height - shortening * design.body.line
        pages = paginate(sections, height, design.em * design.spacing * 1.3, booklet=design.booklet)
        if len(pages) > MOST_PAGES:
            raise too_long(pages[MOST_PAGES][0].strips[0].place)
        known = heading_pages(pages)
        if not (stale := page_numbers.stale(known)):
            break
    else:
        message = "this page number never settles: printing it moves its heading to another page"
        problems.append(error("unsettled-page", message, stale[0], hint="put page_break() before that heading"))
    subtitle = document_title(document, game) if document.name != "rules" else None
    running = " · ".join(filter(None, (game.title, subtitle, game.version)))
    footer = InlineText(" ".join(running.split()) or " ", game.origin.place("title"))
    return draw_pages(pages, (footer,), setter)


def _move_title_to_cover(settings: DocumentSettings, blocks: list[Block]) -> tuple[DocumentSettings, list[Block]]:
    """A lone `# Title` at the top goes on the built-in cover, rather than being printed again under it."""
    titles = [block for block in blocks if isinstance(block, Heading) and block.level == 1]
    if settings.cover or settings.title or len(titles) != 1 or blocks[0] is not titles[0]:
        return settings, blocks
    title = titles[0]
    if not all(isinstance(part, InlineText) and not part.emphasis.link for part in title.phrase):
        return settings, blocks
    places = {**settings.places, "title": title.place}
    return replace(settings, title=phrase_text(title.phrase), places=places), blocks[1:]
