"""Refusals: JSON for programs and the player, a page for people."""

from collections.abc import Mapping, Sequence

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.answers import ErrorAnswer, FieldError, as_json
from app.course.mistakes import CourseError
from app.routes.common import html, root
from app.runs import RETRY_SECONDS, OverloadedError
from simcore.settings import Problem, SettingsError


def install(app: FastAPI) -> None:
    @app.exception_handler(SettingsError)
    async def bad_input(request: Request, error: SettingsError) -> Response:
        return _refusal(request, 422, error.problems)

    @app.exception_handler(OverloadedError)
    async def overloaded(request: Request, error: OverloadedError) -> Response:
        problem = Problem("server", "The server is busy with large runs. Try again in a moment.")
        return _refusal(request, 503, [problem], {"Retry-After": str(RETRY_SECONDS)})

    @app.exception_handler(CourseError)
    async def bad_course(request: Request, error: CourseError) -> Response:
        return _refusal(request, 500, [Problem("course", str(each)) for each in error.mistakes])

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        return _refusal(request, error.status_code, [Problem("path", error.detail)], error.headers)


def _refusal(
    request: Request,
    status: int,
    problems: Sequence[Problem],
    headers: Mapping[str, str] | None = None,
) -> Response:
    if request.url.path.removeprefix(root(request)).startswith(("/api/", "/frames/")):
        answer = ErrorAnswer([FieldError(*problem) for problem in problems])
        return JSONResponse(as_json(answer), status, headers)
    return html(request, "refusal.html", status, headers, problems=problems, code=status)
