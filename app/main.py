"""The web application: `uvicorn app.main:app`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app.assets import folder, static_version
from app.course import gallery, lesson_pages
from app.machines import MACHINES
from app.network import addresses
from app.quiz import pages as quiz_pages
from app.routes import api, errors, exports, pages, sharing
from app.runs import Runs
from app.stencil import pages as stencil_pages
from app.systolic import sweep_page
from app.systolic.workload import page as workload_page


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.runs.close()


def create_app() -> FastAPI:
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
    app.state.runs = Runs()
    app.state.exports = exports.Exports(app.state.runs)
    app.state.thumbnails = gallery.Thumbnails()
    app.add_middleware(GZipMiddleware, compresslevel=4)
    # The version is in the path, so that modules which import each other share it.
    app.mount(f"/static/{static_version()}", StaticFiles(directory=folder("static")))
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


app = create_app()
