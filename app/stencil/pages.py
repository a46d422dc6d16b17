"""The stencil array's own pages: the latency sweep, and scaling."""

from fastapi import APIRouter, Request, Response

from app.routes.common import html, layers_of, root, runs_of
from app.scenario.links import page_address, read_link
from app.scenario.model import Scenario
from app.stencil.plugin import STENCIL
from app.stencil.scaling import KEYS, REAL_MACHINE, published_cases, scaling_of
from app.stencil.sweep import RULES, STYLES, base_of, sweep
from simcore.settings import SettingsError, quoted, refuse, suggestion
from simcore.stencil.settings import StencilSettings

router = APIRouter(include_in_schema=False)


@router.get("/stencil/sweep")
async def sweep_page(request: Request) -> Response:
    link = read_link(STENCIL, layers_of(request))
    first = link.scenario.lanes[0]
    assert isinstance(first, StencilSettings)

    def address(settings: StencilSettings) -> str:
        return f"{root(request)}{page_address(Scenario(STENCIL, (settings,)))}&view=slack"

    back = f"{root(request)}{page_address(link.scenario, link.picture)}&t={link.t}"
    try:
        base = base_of(first)
    except SettingsError as error:
        reason = error.problems[0].message
        return html(request, "stencil/sweep.html", 422, sweep=None, reason=reason, back=back)
    result = await runs_of(request).compute(sweep, base, light=False)
    context = {"rules": RULES, "styles": STYLES, "address": address, "back": back}
    return html(request, "stencil/sweep.html", 200, None, sweep=result, **context)


@router.get("/stencil/scaling")
async def scaling_page(request: Request) -> Response:
    typed = {key: value for layer in layers_of(request) for key, value in layer.items()}
    typed.pop("v", None)
    for key in typed.keys() - KEYS:
        raise refuse(key, f"This page has no setting {quoted(key)}. {suggestion(key, KEYS)}")
    try:
        scaling, problems = scaling_of(typed), {}
    except SettingsError as error:
        scaling, problems = None, dict(error.problems)
    settings = {key: StencilSettings.declarations()[key] for key in KEYS}
    return html(
        request,
        "stencil/scaling.html",
        422 if problems else 200,
        scaling=scaling,
        problems=problems,
        settings=settings,
        values={key: each.default for key, each in settings.items()} | REAL_MACHINE | typed,
        published=published_cases(),
    )
