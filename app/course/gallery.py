"""The gallery, the list of lessons, and their thumbnails."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass, replace

from cachetools import LRUCache
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.course.folder import Course
from app.course.lesson import Lesson
from app.course.lesson_pages import lesson_or_404, show
from app.course.library import built_in, library
from app.explorer import Explorer
from app.plugin import Picture, Plugin
from app.routes.common import explore, html
from app.routes.pages import preset_or_404
from app.runs import OverloadedError
from app.scenario.layers import resolve
from app.scenario.model import Preset, Scenario
from app.templating import render

CACHE_CHARACTERS = 8 * 2**20
BUSY_SECONDS = 0.5

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class Shelf:
    """The built-in lessons and presets of one machine, or with no machine those of a course."""

    machine: Plugin | None
    lessons: list[Lesson]
    presets: list[tuple[Preset, Scenario]]


class Thumbnails:
    """Drawn one at a time and kept, so a room that opens the gallery never fills the pool."""

    def __init__(self) -> None:
        self._drawn: LRUCache[Hashable, str] = LRUCache(CACHE_CHARACTERS, getsizeof=len)
        self._turn = asyncio.Lock()

    async def get(self, key: Hashable, staged: Callable[[], Awaitable[Explorer]]) -> str:
        if key not in self._drawn:
            async with self._turn:
                if key not in self._drawn:
                    self._drawn[key] = render("thumbnail.html", explorer=await _patiently(staged))
        return self._drawn[key]


async def _patiently(staged: Callable[[], Awaitable[Explorer]], tries: int = 120) -> Explorer:
    """Nobody retries a thumbnail, so it waits for other people's runs instead of failing."""
    for _ in range(tries):
        try:
            return await staged()
        except OverloadedError:
            await asyncio.sleep(BUSY_SECONDS)
    raise OverloadedError


@router.get("/")
async def gallery(request: Request) -> Response:
    return html(request, "gallery.html", shelves=_shelves(library()))


@router.get("/lessons")
async def lessons(request: Request) -> Response:
    return html(request, "course/lessons.html", shelves=_shelves(library()))


@router.get("/thumbnails/{name}")
async def preset_thumbnail(request: Request, name: str) -> Response:
    preset = preset_or_404(name)

    async def staged() -> Explorer:
        link = resolve(preset.machine, [], preset)
        explorer = await explore(request, replace(link, picture=Picture()))
        explorer.t = explorer.t or (min(run.cycles for run in explorer.runs) + 1) // 2
        return explorer

    key = (preset.machine.name, *preset.layer.items())
    return HTMLResponse(await request.app.state.thumbnails.get(key, staged))


@router.get("/thumbnails/lessons/{name}")
async def lesson_thumbnail(request: Request, name: str) -> Response:
    lesson = lesson_or_404(name)

    async def staged() -> Explorer:
        last = (await show(request, lesson, lesson.steps[-1])).on_stage
        return Explorer(replace(last.link, picture=Picture()), last.runs)

    return HTMLResponse(await request.app.state.thumbnails.get(lesson, staged))


def _shelves(course: Course) -> list[Shelf]:
    own = course is not built_in()
    shelves = [_shelf(None, course.own_lessons.values(), course.own_presets.values())] * own
    lessons = [each for each in built_in().lessons.values() if course.lessons[each.name] is each]
    presets = [each for each in built_in().presets.values() if course.presets[each.name] is each]
    for machine in {each.machine.name: each.machine for each in presets}.values():
        its_lessons = (each for each in lessons if each.machine is machine)
        its_presets = (each for each in presets if each.machine is machine)
        shelves.append(_shelf(machine, its_lessons, its_presets))
    return [shelf for shelf in shelves if shelf.lessons or shelf.presets]


def _shelf(machine: Plugin | None, lessons: Iterable[Lesson], presets: Iterable[Preset]) -> Shelf:
    cards = [(each, resolve(each.machine, [], each).scenario) for each in presets]
    return Shelf(machine, list(lessons), cards)
