"""The workload route: read the form or its uploads, and have the pool answer."""

from collections.abc import AsyncGenerator

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.routes.common import body_of, download, layers_of, root, runs_of
from app.scenario.files import MAX_FILE_BYTES, decode
from app.scenario.query import read_pairs
from app.systolic.workload.answer import FILES, answer, refusal
from app.systolic.workload.networks import networks
from simcore.settings import SettingsError, quoted, refuse, suggestion

router = APIRouter(include_in_schema=False)

FIRST_VISIT = {
    "network": "resnet-50",
    "config": "[architecture_presets]\nArrayHeight: 32\nArrayWidth: 32\nDataflow: ws\n",
}


@router.api_route("/workload", methods=["GET", "POST"])
async def workload(request: Request) -> Response:
    values: dict[str, str] = {}
    try:
        await _read_request(request, values)
    except SettingsError as error:
        result = refusal(values, error, root(request))
    else:
        result = await runs_of(request).compute(answer, values, root(request), light=False)
    if result.format == "html":
        return HTMLResponse(result.text, result.status)
    return download(result.text, f"workload.{result.format}")


async def _read_request(request: Request, values: dict[str, str]) -> None:
    """Fill `values` in place, so that a refusal still has what was typed."""
    if request.method == "GET":
        values |= {key: value for layer in layers_of(request) for key, value in layer.items()}
        values |= {} if values else FIRST_VISIT
    elif request.headers.get("content-type", "").startswith("multipart/"):
        await _read_uploads(request, values)
    else:
        values |= read_pairs((await body_of(request)).decode(errors="replace"))
    if name := values.pop("network", "").strip().lower():
        if name not in networks():
            raise refuse("network", f"There is no {quoted(name)}. {suggestion(name, networks())}")
        values["topology"] = networks()[name]


async def _read_uploads(request: Request, values: dict[str, str]) -> None:
    body = await body_of(request)

    async def chunks() -> AsyncGenerator[bytes]:
        yield body

    try:
        form = await MultiPartParser(request.headers, chunks(), max_files=len(FILES)).parse()
    except (MultiPartException, ValueError):
        raise refuse("form", "The form arrived damaged, or a field is over 1 MB.") from None
    values |= {key: text for key, text in form.items() if isinstance(text, str) and "-" not in key}
    try:
        for name in FILES:
            upload = form.get(f"{name}-file")
            if isinstance(upload, UploadFile) and upload.filename:
                values[name] = decode(await upload.read(MAX_FILE_BYTES + 1), field=name)
                if not values[name].strip():
                    raise refuse(name, f"{quoted(upload.filename)} is empty.")
    finally:
        await form.close()
