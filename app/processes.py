"""How a process that works for the server begins and ends."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess

NICENESS = 10


def start_deaf(process: BaseProcess) -> None:
    """Start it with Ctrl+C ignored already, or one during its imports would print a traceback."""
    if threading.current_thread() is not threading.main_thread():
        process.start()
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, handler)


def begin_helper(patient: bool = True) -> None:
    """A `patient` one takes only the processor time that the server leaves."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if patient and hasattr(os, "nice"):
        os.nice(NICENESS)
    if server := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(server,), daemon=True).start()


def _end_with(server: BaseProcess) -> None:
    """A server that is killed cannot stop its helpers."""
    server.join()
    os._exit(0)
