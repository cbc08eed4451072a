"""Finds and draws what the editor offers to choose from: icons, the game's pictures, fonts and looks."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from generator.editing.components import layout_text
from generator.editing.templates.layouts import STARTING_LAYOUTS
from generator.faces import FaceRenderer
from generator.faces.tools import DrawingTools
from generator.files import Source, SourceFolder
from generator.files.bundled import template_descriptions
from generator.files.names import PICTURE_SUFFIXES
from generator.game import Game, read
from generator.game.model import Component, Side
from generator.impose import Press
from generator.problems import Refusal
from generator.proofing.drawing import page_of
from generator.scene import BLACK, Group, Matrix
from generator.scene.fingerprint import Fingerprints
from generator.svg import Art
from generator.text import sources
from generator.units import Size
from generator.web.editor.canvas import FaceQuery
from generator.web.pictures import art_subject, face_subject
from generator.web.session import PreviewSession
from generator.web.state import face_data

_Data = dict[str, Any]

_MOST_PICTURES = 200
_ICON_MM = 20
_FIRST_ICONS = (
    *("star", "heart", "coin", "shield", "sword", "fire", "droplet", "leaf", "lightning", "skull", "crown", "gem"),
    *("key", "moon", "sun", "dragon", "wolf", "castle", "ship", "mushroom", "hourglass", "die", "wave", "tree"),
)
_NOT_ART = ("templates", "icons", "fonts", "output")
_NOT_FOR_CARDS = ("sheet", "box", "die", "standee", "picture-front", "picture-back")
_ONLY_LOOK = {"box": "box", "standees": "standee"}
"""The one built-in template for each of these kinds."""


class Pickers:
    def __init__(self, session: PreviewSession) -> None:
        self._session = session
        self._lock = Lock()
        self._tools: tuple[object, DrawingTools] | None = None
        self._fonts: tuple[object, list[str]] | None = None

    def icons(self, name: str | None, words: str, most: int, *, exact: bool) -> _Data:
        with self._lock:
            tools, found = self._tools_for(self._session.game(self._session.target(name))), []
            for icon in [words] if exact else _matching_icons(tools, words)[:most]:
                if icon in tools.icons:
                    scene, (width, _) = tools.resolver.icon(icon, BLACK, [])
                    art = Art(Group((scene,), Matrix.scaling(_ICON_MM)), Size(width * _ICON_MM, _ICON_MM))
                    found.append({"name": icon, "picture": self._address(art)})
            return {"icons": found}

    def pictures(self, name: str | None, picture: str | None) -> _Data:
        game, found = self._session.game(self._session.target(name)), []
        with self._lock:
            resolver = DrawingTools(game, self._tools_for(game).typesetter).resolver
            for source in _pictures(game, picture):
                art = resolver.art(source, [])
                found.append({"name": game.files.local_name(source.name), "picture": self._address(art)})
        return {"pictures": found}

    def fonts(self, game: Game) -> list[str]:
        """The game's own, then those that every installation has."""
        files = game.files
        key = [source for folder in files.folders(files.root / "fonts") for source in files.listing(folder)]
        if not self._fonts or self._fonts[0] != key:
            self._fonts = key, [face.family for face in sources.game_faces(files, [])]
        return list(dict.fromkeys([*self._fonts[1], *_bundled_fonts()]))

    def looks(self, name: str | None, face: FaceQuery) -> _Data:
        """Each drawn with the chosen card and the one after it."""
        game = read(self._session.target(name))  # afresh, since what it looks for here must not be watched
        component, first = face.find(game)
        cards = dict.fromkeys([first, component.cards[(component.cards.index(first) + 1) % len(component.cards)]])
        with self._lock, tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            looks = [*_layouts(game, component, face.side, folder), *_templates(game, component, face.side)]
            files = game.files.within([*game.files.game_folders, SourceFolder(folder, "layouts/")])
            renderer, fingerprints = FaceRenderer(replace(game, files=files), page_of(Press())), Fingerprints()
            for look in looks:
                file = look.pop("file")
                chosen = (replace(card, front=file, back=file) for card in list(cards)[: 1 + (face.side == "front")])
                faces = filter(None, (renderer.face(component, card, face.side) for card in chosen))
                subjects = (self._session.keep_picture(face_subject(it.likeness, fingerprints)) for it in faces)
                look["faces"] = [face_data(subject, False) for subject in subjects]
        return {"looks": looks}

    def _address(self, art: Art) -> str:
        return self._session.keep_picture(art_subject(*art, Fingerprints())).url(False)

    def _tools_for(self, game: Game) -> DrawingTools:
        key = game.files.root, game.files.listing(game.files.root / "icons")
        if not self._tools or self._tools[0] != key:
            self._tools = key, DrawingTools(game)
        return self._tools[1]


def _matching_icons(tools: DrawingTools, words: str) -> list[str]:
    if not words.strip():
        return [name for name in (*tools.icons.own(), *_FIRST_ICONS) if name in tools.icons]
    return tools.icons.search(words) or list(filter(None, [tools.icons.nearest(words)]))


def _pictures(game: Game, name: str | None) -> list[Source]:
    files = game.files
    if name is not None:
        with suppress(Refusal):
            return [files.find(name)]
        return []
    found = (source for folder in files.folders(files.root) for source in files.listing(folder, *PICTURE_SUFFIXES))
    art = [source for source in found if files.local_name(source.name).partition("/")[0] not in _NOT_ART]
    return art[:_MOST_PICTURES]


@cache
def _bundled_fonts() -> list[str]:
    faces = [face for folder in sources.package_folders().values() for face in sources.package_faces(folder)]
    return sorted({face.family for face in faces} | {"Fira Sans", "Fira Mono", "Noto Sans"})


def _layouts(game: Game, component: Component, side: Side, folder: Path) -> Iterator[_Data]:
    (folder / "templates").mkdir()
    for name, layout in STARTING_LAYOUTS.items():
        if layout.side == side and component.size and component.kind in layout.kinds:
            file = f"starting-layout-{name}.svg"
            (folder / "templates" / file).write_text(layout_text(game, component, name), "utf-8")
            yield {"group": "layouts", "title": layout.title, "layout": name, "file": file}


def _templates(game: Game, component: Component, side: Side) -> Iterator[_Data]:
    """The game's own templates for this side, and then the built-in ones."""
    others = [part for part in game.components.values() if part is not component]
    foreign = {
        name for part in others if part.size != component.size for it in part.cards for name in (it.front, it.back)
    }
    own = [source.path.name for source in game.files.listing(game.files.root / "templates", ".svg")]
    for name in own:
        in_use = any(name in (card.front, card.back) for card in component.cards)
        suits = in_use or name.startswith(component.name) if component.kind in _ONLY_LOOK else name not in foreign
        if suits and ("back" in name) == (side == "back"):
            yield {"group": "own", "title": name, "template": name, "file": name}
    for name, about in template_descriptions().items():
        stem = name.removesuffix(".svg")
        suits = stem == _ONLY_LOOK[component.kind] if component.kind in _ONLY_LOOK else stem not in _NOT_FOR_CARDS
        if name not in own and suits and ("back" in stem) == (side == "back"):
            title = {"back": "Lattice"}.get(stem) or stem.removeprefix("back-").replace("-", " ").capitalize()
            yield {"group": "built-in", "title": title, "about": about, "template": name, "file": name}
