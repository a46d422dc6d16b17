"""The next cycle's question for the player, and worksheets."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.plugin import Plugin
from app.quiz.question import pick
from app.quiz.worksheet import seconds_of, vary, worksheet
from app.routes.common import explore, html, link_of, root, turns_of
from app.scenario.layers import whole_number
from app.scenario.links import page_address, scenario_query
from app.scenario.model import Link
from app.scenario.query import read_pairs
from app.templating import render, render_in_parts
from simcore.settings import quoted, refuse

MAX_VARIANT, MAX_SHEETS = 9999, 12
MAX_SECONDS = 15


def machine_router(machine: Plugin) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    if not (quiz := machine.quiz):
        return routes

    def read(request: Request, *own_keys: str) -> tuple[Link, dict[str, str]]:
        """Return the link, with a picture that gives nothing away, and the route's own keys."""
        link, own = link_of(request, machine, *own_keys)
        return replace(link, picture=quiz.picture(link.picture)), own

    @routes.get(f"/frames/{machine.name}/question")
    async def question(request: Request) -> Response:
        link, own = read(request, "screen", "choice")
        explorer = await explore(request, link, own["screen"] == "phone")
        asked = next(iter(pick(quiz.about_next(explorer.stage, explorer.t), 1, explorer.t)), None)
        choice = None
        if asked and own["choice"]:
            last = len(asked.choices) - 1
            choice = asked.choices[whole_number("choice", own["choice"], 0, last)]
        return html(request, "quiz/question.html", explorer=explorer, question=asked, choice=choice)

    @routes.get(f"/worksheet/{machine.name}")
    async def worksheets(request: Request) -> Response:
        link, own = read(request, "variant", "sheets", "key")
        first = whole_number("variant", own["variant"] or "0", 0, MAX_VARIANT)
        count = whole_number("sheets", own["sheets"] or "1", 1, MAX_SHEETS)
        if own["key"].lower() not in ("", "false", "true"):
            raise refuse("key", f"Expected true or false, not {quoted(own['key'])}.")
        scenarios = {each: vary(link.scenario, each) for each in range(first, first + count)}
        if seconds_of(list(scenarios.values())) > MAX_SECONDS:
            advice = "Ask for fewer sheets, or take a smaller scenario."
            raise refuse("sheets", f"These runs would take over {MAX_SECONDS} seconds. {advice}")
        context = {"root": root(request), "is_key": own["key"].lower() == "true"}
        sheets, turns = [], turns_of(request)
        for variant, scenario in scenarios.items():
            explorer = await explore(request, Link(scenario, picture=link.picture))
            sheet = await worksheet(explorer, variant, turns.wait)
            parts = render_in_parts("quiz/paper.html", sheet=sheet, **context)
            sheets.append(await turns.join(parts))
        query = scenario_query(link.scenario, link.picture)
        page = render(
            "quiz/worksheet.html",
            scenario=link.scenario,
            sheets=sheets,
            first=first,
            limits=(MAX_VARIANT, MAX_SHEETS),
            query=query,
            link_fields=read_pairs(query),
            back=page_address(link.scenario),
            **context,
        )
        return HTMLResponse(page)

    return routes
