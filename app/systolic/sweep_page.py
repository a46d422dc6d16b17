"""The sweep page. It varies the first lane of a scenario."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.routes.common import html, link_of, root, runs_of
from app.scenario.links import page_address, scenario_query
from app.scenario.model import Scenario
from app.scenario.query import read_pairs
from app.systolic.plugin import SYSTOLIC
from app.systolic.sweep import SWEPT, needs_timetable, read_sweep, sweep
from simcore.settings import SettingsError
from simcore.systolic.settings import SystolicSettings

router = APIRouter(include_in_schema=False)


@router.get("/systolic/sweep")
async def sweep_page(request: Request) -> Response:
    link, typed = link_of(request, SYSTOLIC, "over", "values")
    base = link.scenario.lanes[0]
    assert isinstance(base, SystolicSettings)

    def address(settings: SystolicSettings) -> str:
        return root(request) + page_address(Scenario(SYSTOLIC, (settings,)))

    # The moment and picture come along only so that the way back leads to them.
    query = f"{scenario_query(link.scenario, link.picture)}&t={link.t}"
    context: dict[str, Any] = {
        "base": base,
        "swept": SWEPT,
        "typed": typed,
        "query": query,
        "link_fields": read_pairs(query),
        "back": f"{root(request)}{page_address(link.scenario, link.picture)}&t={link.t}",
        "address": address,
    }
    try:
        over, values = read_sweep(base, **typed)
    except SettingsError as error:
        problems = error.problems
        return html(request, "systolic/sweep.html", 422, sweep=None, problems=problems, **context)
    heavy = needs_timetable(base) or (base.overlap and over == "bandwidth")
    result = await runs_of(request).compute(sweep, base, over, values, light=not heavy)
    return html(request, "systolic/sweep.html", sweep=result, problems=(), **context)
