"""Starts games in the folder where `edit` was run, and holds the files that are dropped for that meanwhile."""

import secrets
import shutil
import tempfile
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from generator.editing.errors import EditError
from generator.editing.page_model import PageModel
from generator.editing.starting import new_game
from generator.editing.uploads import safe_stem
from generator.game import read
from generator.game.locate import CARD_SUFFIXES, GAME_FILE, bundled_games
from generator.importing.settings import ImportSettings
from generator.problems import quote
from generator.web.offers import games_in, offer_game
from generator.web.pictures import PDFIUM_LOCK
from generator.web.problem_data import problem_list
from generator.web.session import PreviewSession
from generator.web.state import offered_game

_Text = Annotated[str, Field(max_length=200)]
_MOST_HELD = 4
_PAGE_PIXELS = 1100


class PdfChoices(PageModel):
    pages: _Text | None = None
    sheets: _Text | None = None
    grid: _Text | None = None
    size: _Text | None = None
    gap: _Text | None = None
    origin: _Text | None = None
    backs: _Text | None = None
    turn: _Text | None = None
    resize: _Text | None = None

    def settings(self) -> ImportSettings:
        return ImportSettings(**self.model_dump())


class SurveyOrder(PageModel):
    game: _Text | None = None
    upload: _Text
    choices: PdfChoices = PdfChoices()


class NewGameOrder(PageModel):
    game: _Text | None = None
    title: Annotated[str, Field(min_length=1, max_length=200)]
    size: _Text = "poker"
    extends: _Text | None = None
    upload: _Text | None = None
    choices: PdfChoices = PdfChoices()


class NewGames:
    def __init__(self, session: PreviewSession) -> None:
        self._session = session
        self._held: dict[str, Path] = {}

    def close(self) -> None:
        for upload in list(self._held):
            self._let_go(upload)

    def receive(self, name: str, data: bytes) -> dict[str, Any]:
        """The file waits in a folder of its own, so that reading it can reach nothing else."""
        self._folder()
        is_pdf = b"%PDF-" in data[:1024]
        suffix = ".pdf" if is_pdf else PureWindowsPath(name).suffix.lower()
        if not is_pdf and suffix not in CARD_SUFFIXES:
            raise EditError(f"{quote(name)} is not a spreadsheet or a PDF; use .xlsx, .ods, .csv, .tsv or .pdf")
        for oldest in list(self._held)[: 1 - _MOST_HELD]:
            self._let_go(oldest)
        upload, stem = secrets.token_urlsafe(18), safe_stem(name)
        stem = "cards" if stem + suffix == GAME_FILE else stem
        self._held[upload] = Path(tempfile.mkdtemp(prefix="printplay-")) / (stem + suffix)
        self._held[upload].write_bytes(data)
        return {"upload": upload, "pdf": is_pdf}

    def survey(self, order: SurveyOrder) -> dict[str, Any]:
        from generator.importing.pdf.survey import survey_pdf

        with PDFIUM_LOCK:
            return dict(survey_pdf(self._file(order.upload), order.choices.settings()).as_data())

    def page_picture(self, request: Request) -> Response:
        """An image cannot send the token, but the upload's name is as secret."""
        from generator.importing.pdf.survey import page_picture

        path, number = self._held.get(request.path_params["upload"]), request.path_params["page"]
        skew = request.query_params.get("skew", "0")
        try:
            with PDFIUM_LOCK:
                jpeg = page_picture(path, number, _PAGE_PIXELS, float(skew)) if path and path.suffix == ".pdf" else None
        except (LookupError, ValueError):
            jpeg = None
        if not jpeg:
            raise HTTPException(404)
        return Response(jpeg, media_type="image/jpeg")

    def start(self, order: NewGameOrder) -> dict[str, Any]:
        parent, extends = self._folder(), order.extends
        if extends in (own := games_in(parent)):
            extends = str(own[extends])
        elif extends not in (None, *bundled_games()):
            raise EditError(f"there is no game {quote(extends)} to extend")
        source = self._file(order.upload) if order.upload else None
        with PDFIUM_LOCK:
            folder = new_game(parent, order.title, order.size, extends, source, order.choices.settings())
        offer = offer_game(folder, own=True)
        if offer.cover:
            self._session.keep_picture(offer.cover)
        # The new game has the cards as TOML, so what was doubtful in the spreadsheet cannot be found again.
        # A column that looks like a count has been taken for one.
        doubts = read(source).problems if source and source.suffix not in (".pdf", ".toml") else ()
        return offered_game(offer) | {"problems": problem_list(it for it in doubts if it.code != "count-heading")}

    def _folder(self) -> Path:
        if self._session.name or not self._session.games_folder:
            raise EditError("this editor was started on one game; run `printplay edit` elsewhere to start another")
        return self._session.games_folder

    def _file(self, upload: str) -> Path:
        if upload not in self._held:
            raise EditError("that file is no longer here; drop it again")
        return self._held[upload]

    def _let_go(self, upload: str) -> None:
        shutil.rmtree(self._held.pop(upload).parent, ignore_errors=True)
