"""The JSON API. Its OpenAPI description comes from the machines' declared settings."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from app.answers import (
    ErrorAnswer,
    FrameAnswer,
    PresetAnswer,
    SummaryAnswer,
    as_json,
    frame_answer,
    summary_answer,
)
from app.plugin import Plugin
from app.routes.common import explore, layers_of
from app.scenario.links import read_link
from app.scenario.model import MAX_LANES, RESERVED, lane_key
from app.scenario.presets import presets
from simcore.settings import Declaration

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answer 200 while the server is up."""
    return {"status": "ok"}


@router.get("/api/presets")
async def list_presets() -> list[PresetAnswer]:
    """List the presets, in the gallery's order."""
    return [PresetAnswer(each.name, each.machine.name, each.title) for each in presets().values()]


def machine_router(machine: Plugin) -> APIRouter:
    routes = APIRouter(prefix=f"/api/{machine.name}", tags=[machine.name])

    @routes.get("/summary", **_described(machine, SummaryAnswer, machine.summary_type))
    async def summary(request: Request) -> JSONResponse:
        """Run a scenario to its end, and give each lane's totals and results."""
        explorer = await explore(request, read_link(machine, layers_of(request)))
        return JSONResponse(as_json(summary_answer(explorer)))

    @routes.get("/frame", **_described(machine, FrameAnswer, machine.frame_type))
    async def frame(request: Request) -> JSONResponse:
        """Give each lane's registers, events and counters after `t` cycles."""
        explorer = await explore(request, read_link(machine, layers_of(request)))
        return JSONResponse(as_json(frame_answer(explorer)))

    return routes


def _described(machine: Plugin, answer: Any, lane: type) -> dict[str, Any]:
    settings = machine.settings.declarations().values()
    parameters = [_setting(each, lane) for lane in range(1, MAX_LANES + 1) for each in settings]
    parameters += [_parameter(key, text, {"type": "string"}) for key, text in RESERVED.items()]
    return {
        "response_model": answer[lane],
        "responses": {
            422: {"model": ErrorAnswer, "description": "Bad input"},
            503: {"model": ErrorAnswer, "description": "Too many large runs are waiting"},
        },
        "openapi_extra": {"parameters": parameters},
    }


def _setting(setting: Declaration, lane: int) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": "string"}
    if setting.choices:
        schema["enum"] = list(setting.choices)
    if setting.bounds:
        schema = {"type": "integer", "minimum": setting.bounds[0], "maximum": setting.bounds[1]}
    # The default is in words: a client that sent every default would mix the alternatives.
    default = f" Default: {setting.default}." if setting.default else ""
    text = setting.help + default if lane == 1 else f"`{setting.key}` in lane {lane}."
    return _parameter(lane_key(setting.key, lane), text, schema)


def _parameter(name: str, description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "in": "query", "description": description, "schema": schema}
