"""What all routes do with a request."""

from collections.abc import Mapping

from fastapi import HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from app.explorer import Explorer
from app.machines import MACHINES
from app.plugin import Plugin
from app.runs import Runs
from app.scenario.model import Layer, Link
from app.scenario.query import read_query
from app.templating import render
from simcore.settings import quoted, refuse, suggestion

MAX_BODY_BYTES = 4 * 2**20
MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "toml": "application/toml"}
CONTENT_POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'"


def root(request: Request) -> str:
    """Return the prefix under which a proxy serves this app."""
    return str(request.scope.get("root_path", "")).rstrip("/")


def machine_named(name: str) -> Plugin:
    if name not in MACHINES:
        nearest = suggestion(name, MACHINES)
        raise HTTPException(404, f"There is no machine {quoted(name)}. {nearest}")
    return MACHINES[name]


def layers_of(request: Request) -> list[Layer]:
    return read_query(request.scope["query_string"].decode(errors="replace"))


async def body_of(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise refuse("form", f"The form holds more than {MAX_BODY_BYTES:,} bytes.")
    return body


def runs_of(request: Request) -> Runs:
    runs: Runs = request.app.state.runs
    return runs


async def explore(
    request: Request, link: Link, phone: bool = False, narrow: bool = False
) -> Explorer:
    return Explorer(link, await runs_of(request).of(link.scenario), phone, narrow)


def html(
    request: Request,
    template: str,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    **context: object,
) -> HTMLResponse:
    return page_response(render(template, root=root(request), **context), status, headers)


def page_response(
    text: str, status: int = 200, headers: Mapping[str, str] | None = None
) -> HTMLResponse:
    return HTMLResponse(
        text, status, {"Content-Security-Policy": CONTENT_POLICY, **(headers or {})}
    )


def download(text: str, filename: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(text, media_type=MEDIA_TYPES[filename.rpartition(".")[2]], headers=headers)
