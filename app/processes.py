"""How the server's processes are set up."""

import gc
import os
import signal

NICENESS = 10
YOUNG_OBJECTS = 10_000  # more than a frame makes


def begin_helper(patient: bool = True) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if patient and hasattr(os, "nice"):
        os.nice(NICENESS)


def settle() -> None:
    """Spare the collector all that was loaded at the start, and the objects of a single frame."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
