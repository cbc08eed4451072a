"""The editor's routes. Each is a POST that needs this run's token, whether it writes or only reads."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Lock
from typing import Annotated, Any

from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from generator.editing.actions import EditAction
from generator.editing.description import describe_game
from generator.editing.editor import GameEditor, SavedEdit
from generator.editing.errors import EditConflict, EditError
from generator.editing.page_model import PageModel
from generator.editing.reference import editor_reference
from generator.editing.uploads import LARGEST_UPLOAD, UploadKind
from generator.problems import GameError
from generator.web.editor.canvas import FaceQuery, canvas_data
from generator.web.editor.new_games import NewGameOrder, NewGames, SurveyOrder
from generator.web.editor.pickers import Pickers
from generator.web.messages import json_response, read_body, read_json
from generator.web.queries import ViewQuery
from generator.web.session import PreviewSession

_Data = Mapping[str, object]
_Words = Annotated[str, Field(max_length=500)]
_NO_TOKEN = "to edit, open the whole address that `printplay edit` printed, which has this run's token"


class _Query(PageModel):
    game: _Words | None = None


class _SourceQuery(_Query):
    view: ViewQuery | None = None
    face: FaceQuery | None = None


class _Edit(_SourceQuery):
    action: EditAction
    seen: dict[str, str | None]
    control: _Words | None = None


class _IconQuery(_Query):
    words: _Words = ""
    most: Annotated[int, Field(ge=1, le=48)] = 48
    exact: bool = False


class _PictureQuery(_Query):
    name: _Words | None = None


class _CardQuery(_Query):
    face: FaceQuery


class _FileQuery(_Query):
    name: _Words
    kind: UploadKind = "picture"


class EditorRoutes:
    def __init__(self, session: PreviewSession) -> None:
        self.token = secrets.token_urlsafe(18)
        self._session = session
        self._editors: dict[str, GameEditor] = {}
        self._lock = Lock()
        self._pickers, self._new_games = Pickers(session), NewGames(session)

    def close(self) -> None:
        """Waits for any save that is under way, and allows no more."""
        self._lock.acquire()
        for editor in self._editors.values():
            editor.lock.acquire()
        self._new_games.close()

    def routes(self) -> list[Route]:
        pickers, new = self._pickers, self._new_games
        return [
            self._route("reference", _Query, lambda _: editor_reference()),
            self._route("source", _SourceQuery, self._source),
            self._route("apply", _Edit, self._apply),
            self._route("undo", _SourceQuery, lambda query: self._save(query, GameEditor.undo)),
            self._route("redo", _SourceQuery, lambda query: self._save(query, GameEditor.redo)),
            self._route("upload", _FileQuery, self._upload, takes_file=True),
            self._route(
                "icons", _IconQuery, lambda query: pickers.icons(query.game, query.words, query.most, exact=query.exact)
            ),
            self._route("pictures", _PictureQuery, lambda query: pickers.pictures(query.game, query.name)),
            self._route("looks", _CardQuery, lambda query: pickers.looks(query.game, query.face)),
            self._route("combinations", _CardQuery, self._combinations),
            self._route("receive", _FileQuery, lambda query, data: new.receive(query.name, data), takes_file=True),
            self._route("survey", SurveyOrder, new.survey),
            self._route("start", NewGameOrder, new.start),
            Route("/pictures/received/{upload}/{page:int}.jpg", new.page_picture),
        ]

    def _route(
        self, name: str, model: type[BaseModel], answer: Callable[..., _Data], *, takes_file: bool = False
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            if not secrets.compare_digest(request.headers.get("x-printplay-token", "").encode(), self.token.encode()):
                raise HTTPException(403, _NO_TOKEN)
            arguments: list[Any]
            if takes_file:
                query = model.model_validate(dict(request.query_params))
                arguments = [query, await read_body(request, "application/octet-stream", LARGEST_UPLOAD)]
            else:
                arguments = [await read_json(request, model)]
            try:
                return json_response(await run_in_threadpool(answer, *arguments))
            except EditConflict as conflict:
                return json_response({"message": str(conflict), "problems": [], "conflict": conflict.file}, 409)

        return Route(f"/api/edit/{name}", endpoint, methods=["POST"])

    def _editor(self, game: str | None) -> GameEditor:
        target = self._session.target(game or None)
        with self._lock:
            if target not in self._editors:
                self._editors[target] = GameEditor(target, lambda: self._session.game(target))
            return self._editors[target]

    def _source(self, query: _SourceQuery) -> _Data:
        editor, template = self._editor(query.game), None
        with editor.lock:
            source = describe_game(game := editor.game(), editor.folder)
            if game.files.changed():  # a version must never be newer than what it is the version of
                source = describe_game(game := editor.game(), editor.folder)
            done, undone = editor.history.done, editor.history.undone
            source["history"] = {"undo": done[-1].label if done else None, "redo": undone[-1].label if undone else None}
            source["fonts"] = self._pickers.fonts(game)
        if query.face:
            with (
                suppress(EditError),
                self._session.live(query.view or ViewQuery(game=query.game)).renderer() as renderer,
            ):
                template = canvas_data(game, renderer, query.face, self._session.keep_picture)
        return {"source": source, "template": template}

    def _combinations(self, query: _CardQuery) -> _Data:
        return {"entry": self._editor(query.game).combinations(query.face.deck, query.face.card)}

    def _apply(self, query: _Edit) -> _Data:
        return self._save(query, lambda editor: editor.apply(query.action, query.seen, query.control))

    def _upload(self, query: _FileQuery, data: bytes) -> _Data:
        saved = self._editor(query.game).upload(query.kind, query.name, data)
        self._session.saved(saved.paths)
        return {"result": saved.result}

    def _save(self, query: _SourceQuery, save: Callable[[GameEditor], SavedEdit]) -> _Data:
        """The answer has all that the page needs to show the result, so that it waits only for the picture."""
        editor = self._editor(query.game)
        with editor.lock, self._session.saving:
            with self._session.gate.urgent():
                saved = save(editor)
            if saved.paths:
                self._session.saved(saved.paths, (query.face.deck, query.face.card) if query.face else None)
            answer = {
                "result": saved.result,
                "notes": saved.notes,
                "state": query.view and self._session.state(query.view),
            }
            with suppress(GameError):
                answer |= self._source(query)
            return answer
