"""What all routes do with a request."""

from collections.abc import Mapping

from fastapi import HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from app.bookmarks import Bookmarks
from app.explorer import Explorer
from app.machines import MACHINES
from app.plugin import Plugin
from app.runs import Runs
from app.scenario.links import read_link
from app.scenario.model import Layer, Link
from app.scenario.query import read_query
from app.templating import render
from app.turns import Turns
from simcore.settings import quoted, refuse, suggestion

MAX_BODY_BYTES = 4 * 2**20
MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "toml": "application/toml"}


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


def link_of(request: Request, machine: Plugin, *own_keys: str) -> tuple[Link, dict[str, str]]:
    """Return the link, and the values of the keys that belong to the route and not to it."""
    *packed, plain = map(dict, layers_of(request))
    own = {key: plain.pop(key, "").strip() for key in own_keys}
    return read_link(machine, [*packed, plain]), own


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


def turns_of(request: Request) -> Turns:
    turns: Turns = request.app.state.turns
    return turns


def bookmarks_of(request: Request) -> Bookmarks:
    bookmarks: Bookmarks = request.app.state.bookmarks
    return bookmarks


def _refer(request: Request, link: Link) -> None:
    """Leave the route, if another process should answer instead."""
    request.app.state.annex.consider(request.scope, link.scenario, turns_of(request).waiting)


async def explore(
    request: Request, link: Link, phone: bool = False, narrow: bool = False, patient: bool = False
) -> Explorer:
    """Return once the runs are made, and it is this request's turn to draw them."""
    _refer(request, link)
    runs = await runs_of(request).of(link.scenario)
    await turns_of(request).wait(patient)
    return Explorer(link, runs, phone, narrow)


async def explore_again(
    request: Request, link: Link, phone: bool = False, narrow: bool = False, patient: bool = False
) -> Explorer:
    """Do the same for a route that only draws, and so can share its stage with other requests."""
    bookmarks = bookmarks_of(request)
    if explorer := bookmarks.find(link, phone, narrow):
        _refer(request, link)
        await turns_of(request).wait(patient)
    else:
        explorer = await explore(request, link, phone, narrow, patient)
        bookmarks.keep(link, phone, narrow, explorer)
    return explorer


def html(
    request: Request,
    template: str,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    **context: object,
) -> HTMLResponse:
    return HTMLResponse(render(template, root=root(request), **context), status, headers)


def download(text: str, filename: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(text, media_type=MEDIA_TYPES[filename.rpartition(".")[2]], headers=headers)
