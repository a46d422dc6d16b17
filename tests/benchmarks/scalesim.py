"""Time SCALE-Sim on one product, through its own command line."""

import csv
import subprocess
import tempfile
import time
from pathlib import Path

CONFIGURATION = """\
[general]
run_name = bench
[architecture_presets]
ArrayHeight: {side}
ArrayWidth: {side}
Dataflow: {dataflow}
IfmapSramSzkB: 1024
FilterSramSzkB: 1024
OfmapSramSzkB: 1024
IfmapOffset: 0
FilterOffset: 10000000
OfmapOffset: 20000000
ReadRequestBuffer: 32
WriteRequestBuffer: 32
[layout]
IfmapCustomLayout: False
IfmapSRAMBankBandwidth: 10
IfmapSRAMBankNum: 10
IfmapSRAMBankPort: 2
FilterCustomLayout: False
FilterSRAMBankBandwidth: 10
FilterSRAMBankNum: 10
FilterSRAMBankPort: 2
[sparsity]
SparsitySupport: false
[run_presets]
InterfaceBandwidth: CALC
UseRamulatorTrace: False
"""


def run_scalesim(python, size, side, dataflow):
    """Return the seconds that it took, and the cycles that it reported."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "c.cfg").write_text(CONFIGURATION.format(side=side, dataflow=dataflow))
        (folder / "t.csv").write_text(f"Layer,M,N,K,\nproduct,{size},{size},{size},\n")
        (folder / "l.csv").write_text("Layer,\n")
        arguments = ["-c", "c.cfg", "-t", "t.csv", "-l", "l.csv", "-i", "gemm", "-p", "out"]
        start = time.perf_counter()
        subprocess.run(
            [python, "-m", "scalesim.scale", *arguments],
            cwd=folder,
            check=True,
            capture_output=True,
        )
        seconds = time.perf_counter() - start
        with next(folder.rglob("COMPUTE_REPORT.csv")).open() as file:
            (layer,) = csv.DictReader(file, skipinitialspace=True)
        return seconds, int(layer["Total Cycles"])


def start_up_seconds(python):
    """Time its imports alone, so that the simulations can be compared without them."""
    start = time.perf_counter()
    subprocess.run([python, "-c", "import scalesim.scale_sim"], check=True)
    return time.perf_counter() - start
