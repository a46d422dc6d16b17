"""The frames that the player asks for."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.caching import ASK_AGAIN, FOR_EVER
from app.explorer import MAX_FRAMES
from app.routes.common import bookmarks_of, explore_again, layers_of, machine_named, root, turns_of
from app.scenario.layers import whole_number
from app.templating import render_in_parts

router = APIRouter(include_in_schema=False)


async def frames(request: Request, machine: str) -> Response:
    plugin, (*packed, plain) = machine_named(machine), map(dict, layers_of(request))
    own = {key: plain.pop(key, "").strip() for key in ("count", "screen", "room", "edition")}
    t = plain.pop("t", None)
    link = bookmarks_of(request).read(plugin, [*packed, plain])
    if t is not None:
        link = replace(link, t=whole_number("t", t.strip() or "0"))
    count = whole_number("count", own["count"] or "1", 1, MAX_FRAMES)
    phone, narrow = own["screen"] == "phone", own["room"] == "narrow"
    explorer = await explore_again(request, link, phone, narrow, patient=count > 1)
    moments = explorer.each_moment(count)
    parts = render_in_parts("frames.html", root=root(request), explorer=explorer, moments=moments)
    # During an upgrade, an old page's address must not keep a new server's frames.
    caching = FOR_EVER if own["edition"] == explorer.edition else ASK_AGAIN
    return HTMLResponse(await turns_of(request).join(parts), headers={"Cache-Control": caching})


async def _frames(request: Request) -> Response:
    return await frames(request, request.path_params["machine"])


# A plain route, since FastAPI's own kind adds a good share to a small frame's time.
router.add_route("/frames/{machine}", _frames, include_in_schema=False)
