"""The workload page: a form for the files, and the report beneath it."""

import json
from collections.abc import AsyncGenerator
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.editor import Field
from app.routes.common import body_of, html, layers_of, root, runs_of
from app.scenario.files import MAX_FILE_BYTES, decode
from app.scenario.links import page_address
from app.scenario.model import Scenario
from app.scenario.query import read_pairs
from app.systolic.plugin import SYSTOLIC
from app.systolic.workload.networks import network_title, networks
from app.systolic.workload.opening import Opening, open_layer
from app.systolic.workload.output import report_csv, report_json
from app.systolic.workload.report import METHOD, LayerReport, Report, make_report
from app.systolic.workload.settings import WorkloadSettings
from simcore.settings import Problem, SettingsError, quoted, refuse, suggestion
from simcore.systolic.dataflow import DataflowName

router = APIRouter(include_in_schema=False)

FILES = ("topology", "config")
FIRST_VISIT = {
    "network": "resnet-50",
    "config": "[architecture_presets]\nArrayHeight: 32\nArrayWidth: 32\nDataflow: ws\n",
}
LIGHT_LINES = 120


@dataclass(frozen=True)
class Bar:
    width: float  # percent of the longest in the network
    opening: Opening | None
    address: str


@dataclass(frozen=True)
class WorkloadForm:
    values: dict[str, str]
    problems: tuple[Problem, ...] = ()

    @property
    def fields(self) -> list[Field]:
        declared, configured = (
            WorkloadSettings.declarations(),
            self.values.get("config", "").strip(),
        )
        blanks = {
            key: "as configured" if configured else f"({declared[key].default})" for key in declared
        }
        return [
            Field(key, setting, self.values.get(key, ""), self.errors(key), blank=blanks[key])
            for key, setting in declared.items()
        ]

    @property
    def unplaced(self) -> list[Problem]:
        placed = (*FILES, *WorkloadSettings.model_fields)
        return [each for each in self.problems if each.field not in placed]

    def errors(self, name: str) -> list[str]:
        return [message for field, message in self.problems if field == name]


@router.api_route("/workload", methods=["GET", "POST"])
async def workload(request: Request) -> Response:
    values: dict[str, str] = {}
    try:
        await _read_request(request, values)
        keys = {
            k: v for k, v in values.items() if k not in (*FILES, "network", "format") if v.strip()
        }
        texts = [values.get(name, "") for name in FILES]
        light = texts[0].count("\n") < LIGHT_LINES and not {"bandwidth", "ports"} & set(keys)
        light = light and "user" not in texts[1].lower()
        report = await runs_of(request).compute(make_report, *texts, keys, light=light)
    except SettingsError as error:
        return _page(request, WorkloadForm(values, error.problems), None)
    match values.get("format", "").lower():
        case "csv":
            # The mark tells Excel that layer names are UTF-8.
            return _download("\ufeff" + report_csv(report), "csv", "text/csv")
        case "json":
            return _download(json.dumps(report_json(report)), "json", "application/json")
    return _page(request, WorkloadForm(values), report)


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


def _page(request: Request, form: WorkloadForm, report: Report | None) -> Response:
    def bar(each: LayerReport, dataflow: DataflowName) -> Bar:
        assert report
        opening, address = open_layer(each, dataflow, report.settings), ""
        if opening:
            scenario = Scenario(SYSTOLIC, (opening.settings,), title=opening.title)
            address = root(request) + page_address(scenario)
        return Bar(round(100 * each.dataflows[dataflow].cycles / longest, 2), opening, address)

    layers = report.layers if report else []
    longest = max((f.cycles for each in layers for f in each.dataflows.values()), default=1)
    return html(
        request,
        "systolic/workload.html",
        422 if form.problems else 200,
        form=form,
        report=report,
        bar=bar,
        method=METHOD,
        networks={name: network_title(name) for name in networks()},
    )


def _download(text: str, extension: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="workload.{extension}"'}
    return Response(text, media_type=media_type, headers=headers)
