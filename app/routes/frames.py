"""The frames that the player asks for."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.caching import ASK_AGAIN, FOR_EVER
from app.explorer import MAX_FRAMES
from app.routes.common import explore, link_of, machine_named, root, turns_of
from app.scenario.layers import whole_number
from app.templating import render_in_parts

router = APIRouter(include_in_schema=False)


@router.get("/frames/{machine}")
async def frames(request: Request, machine: str) -> Response:
    link, own = link_of(request, machine_named(machine), "count", "screen", "room", "edition")
    count = whole_number("count", own["count"] or "1", 1, MAX_FRAMES)
    explorer = await explore(request, link, own["screen"] == "phone", own["room"] == "narrow")
    moments = explorer.each_moment(count)
    parts = render_in_parts("frames.html", root=root(request), explorer=explorer, moments=moments)
    # During an upgrade, an old page's address must not keep a new server's frames.
    caching = FOR_EVER if own["edition"] == explorer.edition else ASK_AGAIN
    return HTMLResponse(await turns_of(request).join(parts), headers={"Cache-Control": caching})
