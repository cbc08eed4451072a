"""Finds and opens the picture files that a document shows."""

from generator.faces import FaceRenderer
from generator.files import Source
from generator.game.model import Document
from generator.problems import Place, Problem, Refusal
from generator.svg import Art


class DocumentPictures:
    """A picture is looked for beside the file that names it, or that file's original, and then in the game's folder."""

    def __init__(self, renderer: FaceRenderer, document: Document) -> None:
        self._renderer = renderer
        self._folders = {d.source.name: (d.original or d.source).path.parent for d in (document, *document.additions)}
        self._main_folder = self._folders[document.source.name]

    def find(self, name: str, place: Place) -> Source:
        files = self._renderer.game.files
        return files.find(name, self._folders.get(place.file, self._main_folder), files.root, what="picture")

    def art(self, name: str, place: Place, problems: list[Problem]) -> Art | None:
        found: list[Problem] = []
        art = None
        try:
            art = self._renderer.resolver.art(self.find(name, place), found)
        except Refusal as refusal:
            found.append(refusal.problem)
        problems += [problem.at(place) for problem in found]
        return art
