"""What a server process does before its first visitor, who would otherwise wait for it."""

import gc

from starlette.types import ASGIApp

from app.caching import ask
from app.machines import MACHINES

YOUNG_OBJECTS = 10_000  # more than a frame makes


async def warm_up(app: ASGIApp) -> None:
    """Compile each explorer's templates, and spare the collector all that is loaded by then."""
    for name in MACHINES:
        await ask(app, {"type": "http", "path": f"/{name}", "query_string": b"t=5"})
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
