"""How a process that works for the server begins."""

import os
import signal

NICENESS = 10


def begin_helper(patient: bool = True) -> None:
    """A `patient` one takes only the processor time that the server leaves."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if patient and hasattr(os, "nice"):
        os.nice(NICENESS)
