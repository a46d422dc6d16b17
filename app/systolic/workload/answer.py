"""Turn the workload form into a page or a download. This runs outside the server's process."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from app.editor import Field
from app.scenario.links import page_address
from app.scenario.model import Scenario
from app.systolic.plugin import SYSTOLIC
from app.systolic.workload.networks import network_title, networks
from app.systolic.workload.opening import open_layer
from app.systolic.workload.output import report_csv, report_json
from app.systolic.workload.report import METHOD, LayerReport, Report, make_report
from app.systolic.workload.settings import WorkloadSettings
from app.templating import render
from simcore.settings import Problem, SettingsError, quoted, refuse
from simcore.systolic.dataflow import DataflowName

FILES = ("topology", "config")


class Answer(NamedTuple):
    text: str
    format: str = "html"
    status: int = 200


class Bar(NamedTuple):
    width: float  # percent of the longest in the network
    address: str  # of the layer in the explorer, if it can be stepped
    title: str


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


def answer(values: dict[str, str], root: str) -> Answer:
    keys = {key: value for key, value in values.items() if key not in FILES and value.strip()}
    wanted = keys.pop("format", "html").strip().lower()
    try:
        if wanted not in ("html", "csv", "json"):
            raise refuse("format", f"Expected csv or json, not {quoted(wanted)}.")
        report = make_report(values.get("topology", ""), values.get("config", ""), keys)
    except SettingsError as error:
        return refusal(values, error, root)
    if wanted == "csv":
        # The mark tells Excel that layer names are UTF-8.
        return Answer("\ufeff" + report_csv(report), wanted)
    if wanted == "json":
        return Answer(json.dumps(report_json(report)), wanted)
    return Answer(_page(WorkloadForm(values), root, report=report, bars=_bars(report, root)))


def refusal(values: dict[str, str], error: SettingsError, root: str) -> Answer:
    return Answer(_page(WorkloadForm(values, error.problems), root, report=None), status=422)


def _bars(report: Report, root: str) -> list[dict[DataflowName, Bar]]:
    longest = max(figures.cycles for each in report.layers for figures in each.dataflows.values())

    def bar(each: LayerReport, dataflow: DataflowName) -> Bar:
        width = round(100 * each.dataflows[dataflow].cycles / longest, 2)
        if not (opening := open_layer(each, dataflow, report.settings)):
            return Bar(width, "", "")
        scenario = Scenario(SYSTOLIC, (opening.settings,), title=opening.title)
        return Bar(width, root + page_address(scenario), opening.title)

    return [
        {dataflow: bar(each, dataflow) for dataflow in each.dataflows} for each in report.layers
    ]


def _page(form: WorkloadForm, root: str, **context: object) -> str:
    titles = {name: network_title(name) for name in networks()}
    shared = {"root": root, "form": form, "method": METHOD, "networks": titles}
    return render("systolic/workload.html", **shared, **context)
