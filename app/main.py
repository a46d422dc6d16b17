"""The web application: `uvicorn app.main:app`."""

import multiprocessing
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app.annex import Annex, Referrals
from app.assets import folder, static_version, stylesheet
from app.bookmarks import Bookmarks
from app.caching import AnswerCache
from app.course import gallery, lesson_pages
from app.course.library import library
from app.machines import MACHINES
from app.network import addresses
from app.quiz import pages as quiz_pages
from app.read_ahead import ReadAhead
from app.routes import api, errors, exports, frames, pages, sharing
from app.runs import CACHE_BYTES, Runs
from app.safety import SafetyHeaders
from app.stencil import pages as stencil_pages
from app.systolic import sweep_page
from app.systolic.workload import page as workload_page
from app.turns import Turns
from app.warming import warm_up


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    library()  # read a course now, while it is as it was checked
    if app.state.warm:
        if not multiprocessing.parent_process():  # several workers fill the cores by themselves
            app.state.annex.prepare()
        await warm_up(app)
    yield
    app.state.runs.close()
    app.state.annex.close()


async def _styles(request: Request) -> Response:
    return Response(stylesheet(), media_type="text/css")


def create_routes(pooled: bool = True, budget: int = CACHE_BYTES) -> FastAPI:
    app = FastAPI(
        title="cyclescope",
        summary="Accelerators, stepped cycle by cycle.",
        version="1",
        lifespan=_lifespan,
        # FastAPI's own pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    addresses()  # refuse a bad one now, and not on every page
    app.state.warm = False
    app.state.runs = Runs(budget, pooled)
    app.state.bookmarks = Bookmarks(app.state.runs.shelf)
    app.state.exports = exports.Exports(app.state.runs)
    app.state.thumbnails = gallery.Thumbnails()
    app.state.turns, app.state.annex = Turns(), Annex()
    app.router.routes.extend(frames.router.routes)
    # The version is in the path, so that modules which import each other share it.
    static = f"/static/{static_version()}"
    app.add_route(f"{static}/styles.css", _styles, include_in_schema=False)
    app.mount(static, StaticFiles(directory=folder("static")))
    app.include_router(api.router)
    app.include_router(pages.router)
    app.include_router(exports.router)
    app.include_router(sharing.router)
    app.include_router(gallery.router)
    app.include_router(lesson_pages.router)
    for machine in MACHINES.values():
        app.include_router(api.machine_router(machine))
        app.include_router(pages.machine_router(machine))
        app.include_router(quiz_pages.machine_router(machine))
    app.include_router(sweep_page.router)
    app.include_router(workload_page.router)
    app.include_router(stencil_pages.router)
    errors.install(app)
    return app


def create_app() -> FastAPI:
    app = create_routes()
    # The last is the outermost. GZip is for the answers that are not kept.
    app.add_middleware(Referrals, annex=app.state.annex)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(ReadAhead, epoch=library)
    app.add_middleware(AnswerCache, epoch=library, uncached=("/export/",))
    app.add_middleware(SafetyHeaders)
    return app


def _create_for_a_hall() -> FastAPI:
    """For `cyclescope serve`, which has its process to itself and may tune it."""
    app = create_app()
    app.state.warm = True
    return app


app = create_app()
