"""The embedded view, QR codes, and opening a scenario file."""

import io
from collections.abc import AsyncGenerator

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.editor import form_for_bad_link
from app.routes.common import body_of, explore, html, layers_of, machine_named, root
from app.scenario.files import MAX_FILE_BYTES, read_named_file
from app.scenario.links import MAX_QR_LINK, link_misfit, page_address, read_link
from app.scenario.query import read_pairs
from simcore.settings import SettingsError, quoted, refuse

router = APIRouter(include_in_schema=False)


@router.get("/embed/{machine}")
async def embed(request: Request, machine: str) -> Response:
    explorer = await explore(request, read_link(machine_named(machine), layers_of(request)))
    moments, fields = explorer.moments(), read_pairs(explorer.moment_query)
    return html(request, "embed.html", explorer=explorer, moments=moments, link_fields=fields)


@router.get("/qr.svg")
async def qr_code(link: str = "") -> Response:
    if not link.startswith(("http://", "https://")):
        raise refuse("link", f"Expected a web address, not {quoted(link)}.")
    if len(link.encode()) > MAX_QR_LINK:
        raise refuse("link", f"A QR code that phones can read holds {MAX_QR_LINK:,} characters.")
    picture = io.BytesIO()
    # Trying all eight masks would hold up other requests, and any one of them scans.
    code = segno.make_qr(link, mask=2 if len(link) > 150 else None)
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/open")
async def open_file(request: Request) -> Response:
    machine, layer = read_named_file(*await _upload(request))
    try:
        link = read_link(machine, [layer])
        await explore(request, link)  # which checks the picture
    except SettingsError as error:
        return html(request, "mend.html", 422, form=form_for_bad_link(machine, [layer], error))
    if misfit := link_misfit(link.scenario, link.picture):
        advice = "Use the file with cyclescope run or cyclescope export."
        raise refuse("file", f"Its link {misfit}. {advice}")
    address = page_address(link.scenario, link.picture)
    return RedirectResponse(f"{root(request)}{address}&t={link.t}", 303)


async def _upload(request: Request) -> tuple[str, bytes]:
    body = await body_of(request)

    async def chunks() -> AsyncGenerator[bytes]:
        yield body

    try:
        form = await MultiPartParser(request.headers, chunks(), max_files=1).parse()
    except (MultiPartException, KeyError, ValueError):
        raise refuse("file", "The file arrived damaged. Choose it again.") from None
    try:
        if not isinstance(upload := form.get("file"), UploadFile) or not upload.filename:
            raise refuse("file", "Choose a file to open.")
        return upload.filename, await upload.read(MAX_FILE_BYTES + 1)
    finally:
        await form.close()
