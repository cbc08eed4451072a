"""Reads the body of a request, and writes JSON answers and refusals."""

import json
import os
import traceback
from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from generator.problems import GameError, UsageError, unexpected
from generator.web.problem_data import problem_list

Model = TypeVar("Model", bound=BaseModel)

_LARGEST_JSON = 4_000_000


async def read_body(request: Request, media_type: str, most_bytes: int) -> bytes:
    # Another site's form can post text and forms without asking first, but no other type.
    if request.headers.get("content-type", "").partition(";")[0].strip() != media_type:
        raise HTTPException(415, f"send {'JSON' if media_type.endswith('json') else 'the file'}, as {media_type}")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise HTTPException(413, f"the request is too large: the most is {most_bytes // 10**6} MB")
    return bytes(body)


async def read_json(request: Request, model: type[Model]) -> Model:
    return model.model_validate_json(await read_body(request, "application/json", _LARGEST_JSON))


def json_response(data: Mapping[str, object], status: int = 200) -> Response:
    text = json.dumps(data, separators=(",", ":"))
    if "NaN" in text or "Infinity" in text:  # TOML has these numbers, and JSON does not
        text = json.dumps(json.loads(text, parse_constant=str), separators=(",", ":"))
    return Response(text, status, media_type="application/json")


def failure_response(_: Request, fault: Exception) -> Response:
    status, message, problems = 400, str(fault), []
    if isinstance(fault, HTTPException):
        status, message = fault.status_code, fault.detail
    elif isinstance(fault, ValidationError):
        first = fault.errors()[0]
        message = f"{first['loc'][0] if first['loc'] else 'the request'}: {first['msg']}"
    elif isinstance(fault, GameError):
        status, problems = 422, problem_list(fault.problems)
    elif not isinstance(fault, UsageError):
        if os.environ.get("PRINTPLAY_DEBUG"):
            traceback.print_exception(fault)
        status, message = 500, f"{(problem := unexpected(fault)).message}; {problem.hint}"
    return json_response({"message": message, "problems": problems}, status)
