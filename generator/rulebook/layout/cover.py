"""Lays out the cover block: an SVG template, with real cards fanned over its right third."""

from generator.game.model import Document, Game
from generator.problems import Place, Problem, Refusal, errors
from generator.rulebook.blocks import PieceFigure
from generator.rulebook.layout.checks import figure_warnings
from generator.rulebook.layout.pieces import BoxedScene, fan_pieces
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.reading.phrases import slug
from generator.rulebook.reading.piece_lookup import PieceLookup, sample_pieces
from generator.rulebook.settings import DocumentSettings
from generator.rulebook.strips import Anchor, Section, Strip
from generator.scene import WHITE, Box, Clip, Group, Matrix, Node, Path, Shape
from generator.scene.tone import hexadecimal

BUILT_IN_COVER = "rulebook/cover.svg"


def document_title(document: Document, game: Game) -> str:
    return game.say("Rules") if document.name == "rules" else game.say("Reference")


def cover(document: Document, settings: DocumentSettings, setter: TextSetter) -> Section:
    design, game = setter.design, setter.renderer.game
    if settings.cover == "none":
        return Section((), 1)
    place = settings.places.get("cover", Place(document.source.name, 1))
    pieces = _pieces(document, settings, setter)
    title = settings.title or game.title
    # A document headed "Rules" still has to say which game it is for.
    usual = document_title(document, game) if game.title.casefold() in title.casefold() else game.title
    subtitle = usual if settings.subtitle is None else settings.subtitle
    found: list[Problem] = []
    art = setter.renderer.drawing(
        settings.cover or BUILT_IN_COVER,
        None,
        found,
        title=title,
        subtitle=subtitle,
        document=document.name,
        fan=bool(pieces),
        accent=hexadecimal(design.accent),
    )
    for problem in found:
        # Nobody can mend the built-in template, so what goes wrong in it is reported at the title that it was given.
        is_in_game = problem.file and not problem.file.startswith("built-in/")
        setter.problems.append(
            problem if is_in_game else problem.moved(place if settings.cover else _title_at(settings, setter))
        )

    box = Box(0, 0, *art.size)
    height = min(design.area.width * box.height / box.width, design.area.height)
    sheet = BoxedScene(Group((art.scene,), clip=Clip(Path.rectangle(box))), box).fitted(
        Box(0, 0, design.area.width, height)
    )
    nodes = [sheet.scene]
    covering: list[Node] = []
    if pieces:
        x, _, width, _ = sheet.box
        room = Box(x + width * 0.64, height * 0.1, width * 0.33, height * 0.8)
        fan = fan_pieces(pieces, setter).fitted(room)
        fan = fan.transformed(Matrix.translation(0, (room.y - fan.box.y) / 2))
        nodes.append(fan.scene)
        # The cards were checked at their own size. Here a shape stands for them, to find text that they hide.
        hidden = fan.box.grown(-0.12 * min(fan.box.width, fan.box.height))
        covering.append(Shape(Path.rectangle(hidden._replace(x=hidden.x - x)), WHITE))
    if settings.cover and not errors(found):
        scale = sheet.box.width / box.width
        scene = Group((art.scene, Group(tuple(covering), Matrix.scaling(1 / scale))))
        setter.problems += figure_warnings(scene, box, scale, place)
    return Section([Strip(height, place, tuple(nodes), anchor=Anchor((slug(title),), title, 0))], 1)


def _title_at(settings: DocumentSettings, setter: TextSetter) -> Place:
    return settings.places.get("title") or setter.renderer.game.origin.place("title")


def _pieces(document: Document, settings: DocumentSettings, setter: TextSetter) -> tuple[PieceFigure, ...]:
    game = setter.renderer.game
    if settings.cover_cards is None:
        decks = (c for c in game.components.values() if c.kind == "deck" and any(card.count for card in c.cards))
        deck = next(decks, None)
        return sample_pieces(deck) if deck and document.name == "rules" and not settings.cover else ()
    lookup = PieceLookup(game)
    pieces: list[PieceFigure] = []
    for name in settings.cover_cards:
        try:
            pieces += lookup.pieces(name)[:1]
        except Refusal as refusal:
            setter.problems.append(refusal.problem.at(settings.places["cover-cards"]))
    return tuple(pieces)
