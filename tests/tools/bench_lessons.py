"""The first release's sixteen lessons, each run as a student runs it: then, and now."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.lessons import LESSONS, ROOT
from tests.tools.publish import publish, span

FIRST_RELEASE = "7fd5b7b"


def seconds(scripts, library, folder):
    environment = os.environ | {"PYTHONPATH": str(library), "MPLBACKEND": "agg"}
    start = time.perf_counter()
    for script in scripts:
        command = [sys.executable, "-c", script]
        subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
    return time.perf_counter() - start


def imports_of(script):
    return "\n".join(line for line in script.splitlines() if line.startswith(("import ", "from ")))


def lessons(rounds=3):
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(released := Path(folder, "released"), filter="data")
        old = {path.name: path.read_text("utf-8") for path in released.glob("gallery/*/plot_*.py")}
        numbers = {name[:8] for name in old} | {"plot_2_6"}  # that was half of lesson 2.2
        new = [path.read_text("utf-8") for path in LESSONS if path.name[:8] in numbers]
        runs = {
            "the first release": (old.values(), released),
            "its scripts, with today's library": (old.values(), ROOT),
            "today's scripts": (new, ROOT),
            "their imports alone": (list(map(imports_of, new)), ROOT),
        }
        times = np.array([[seconds(*run, folder) for run in runs.values()] for _ in range(rounds)])
    rows = [
        [name, f"{np.median(one):.0f}", *span(times[:, 0] / one)]
        for name, one in zip(runs, times.T, strict=True)
    ]
    publish("lessons", ["work", "seconds", "ratio", "range"], rows)
