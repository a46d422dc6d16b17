"""The explorer, and its editor."""

from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.editor import LAST_GOOD, Form, form_for, form_for_bad_link, read_form
from app.explorer import Explorer
from app.plugin import Plugin
from app.routes.common import (
    body_of,
    bookmarks_of,
    download,
    explore,
    explore_again,
    html,
    layers_of,
    root,
)
from app.scenario.files import write_scenario_file
from app.scenario.links import WARN_ABOVE, page_address, read_link, settings_layer
from app.scenario.model import Layer, Preset
from app.scenario.presets import find_preset
from app.scenario.query import read_pairs, read_query, with_hint_of_a_cut
from simcore.settings import SettingsError

router = APIRouter(include_in_schema=False)


@router.get("/p/{name}")
async def preset_page(request: Request, name: str) -> Response:
    preset = preset_or_404(name)
    return await _page(request, preset.machine, [{"preset": preset.name}])


def machine_router(machine: Plugin) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get(f"/{machine.name}")
    async def page(request: Request) -> Response:
        return await _page(request, machine, [])

    @routes.post(f"/{machine.name}")
    async def edit(request: Request) -> Response:
        values = read_pairs((await body_of(request)).decode(errors="replace"))
        try:
            address = f"{root(request)}{page_address(read_form(machine, values))}&t=0"
        except SettingsError as error:
            return await _refused_form(request, Form(machine, values, error.problems))
        if "HX-Request" in request.headers:
            return Response(status_code=204, headers={"HX-Redirect": address})
        return RedirectResponse(address, 303)

    @routes.get(f"/files/{machine.name}.toml")
    async def scenario_file(request: Request) -> Response:
        scenario = read_link(machine, layers_of(request)).scenario
        text = write_scenario_file(scenario, settings_layer(machine, scenario.lanes))
        return download(text, f"{machine.name}.toml")

    return routes


def preset_or_404(name: str) -> Preset:
    try:
        return find_preset(name)
    except SettingsError as error:
        raise HTTPException(404, error.problems[0].message) from None


async def _page(request: Request, machine: Plugin, layers: Sequence[Layer]) -> Response:
    try:
        layers = [*layers, *layers_of(request)]
        explorer = await explore_again(request, bookmarks_of(request).read(machine, layers))
    except SettingsError as error:
        form = form_for_bad_link(machine, layers, with_hint_of_a_cut(error, layers))
        return html(request, "mend.html", 422, form=form)
    return _explorer_page(request, explorer, form_for(explorer))


async def _refused_form(request: Request, form: Form) -> Response:
    if "HX-Request" in request.headers:
        return html(request, "editor.html", 422, form=form)
    # Without scripts the whole page is replaced, so it must bring the last good picture along.
    if shown := form.values.get(LAST_GOOD):
        with suppress(SettingsError):
            link = read_link(form.machine, [*read_query(shown), {"t": form.values.get("t", "")}])
            return _explorer_page(request, await explore(request, link), form)
    return html(request, "mend.html", 422, form=form)


def _explorer_page(request: Request, explorer: Explorer, form: Form) -> Response:
    return html(
        request,
        "explorer.html",
        422 if form.problems else 200,
        explorer=explorer,
        moments=explorer.moments(),
        form=form,
        link_fields=read_pairs(explorer.moment_query),
        long_link=WARN_ABOVE,
    )
