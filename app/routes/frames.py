"""The frames that the player asks for."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.bookmarks import Bookmarks, Place
from app.caching import ASK_AGAIN, FOR_EVER
from app.explorer import MAX_FRAMES, Explorer
from app.routes.common import explore, layers_of, machine_named, refer, root, turns_of
from app.scenario.layers import whole_number
from app.scenario.links import read_link
from app.templating import render_in_parts

router = APIRouter(include_in_schema=False)


async def frames(request: Request, machine: str) -> Response:
    *packed, plain = map(dict, layers_of(request))
    own = {key: plain.pop(key, "").strip() for key in ("count", "screen", "room", "edition")}
    t = plain.pop("t", None)
    start = None if t is None else whole_number("t", t.strip() or "0")
    count = whole_number("count", own["count"] or "1", 1, MAX_FRAMES)
    phone, narrow = own["screen"] == "phone", own["room"] == "narrow"
    explorer = await _explorer(request, Place.of(machine, [*packed, plain], phone, narrow))
    moments = explorer.each_moment(count, start)
    parts = render_in_parts("frames.html", root=root(request), explorer=explorer, moments=moments)
    # During an upgrade, an old page's address must not keep a new server's frames.
    caching = FOR_EVER if own["edition"] == explorer.edition else ASK_AGAIN
    return HTMLResponse(await turns_of(request).join(parts), headers={"Cache-Control": caching})


async def _explorer(request: Request, place: Place) -> Explorer:
    bookmarks: Bookmarks = request.app.state.bookmarks
    if not (bookmark := bookmarks.find(place)):
        link = read_link(machine_named(place.machine), list(map(dict, place.layers)))
        bookmark = bookmarks.keep(place, link)
    if bookmark.explorer:
        refer(request, bookmark.link)
        await turns_of(request).wait()
        return bookmark.explorer
    explorer = await explore(request, bookmark.link, place.phone, place.narrow)
    bookmarks.keep(place, bookmark.link, explorer)
    return explorer


async def _frames(request: Request) -> Response:
    return await frames(request, request.path_params["machine"])


# A plain route, since FastAPI's own would take a sixth of a frame's time.
router.add_route("/frames/{machine}", _frames, include_in_schema=False)
