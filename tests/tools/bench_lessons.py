"""The first release's sixteen lessons, each run as a student runs it: then, and now."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from itertools import product
from pathlib import Path

import numpy as np

from tests.lessons import LESSONS, ROOT
from tests.tools import lesson_profile
from tests.tools.publish import publish, span

FIRST_RELEASE = "7fd5b7b"
TODAY = {"plot_2_2": ["plot_2_2", "plot_2_6"]}
"""A lesson that has since been split."""
IMPORTS = "starting Python, and imports"
OWNERS = [IMPORTS, *dict.fromkeys(lesson_profile.OWNERS.values()), lesson_profile.SCRIPT]
SECONDS = "first release, seconds", "today, seconds"


def profile(script, library, folder):
    """The seconds of one script in a new Python, for each owner."""
    environment = os.environ | {"PYTHONPATH": str(library), "MPLBACKEND": "agg"}
    start = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, lesson_profile.__file__],
        input=script.read_bytes(),
        cwd=folder,
        env=environment,
        capture_output=True,
        check=True,
    )
    total, seconds = time.perf_counter() - start, json.loads(ran.stdout)
    seconds[IMPORTS] = total - sum(seconds.values())
    return [seconds.get(owner, 0) for owner in OWNERS]


def lessons(rounds=3):
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(released := Path(folder, "released"), filter="data")
        old = sorted(released.glob("gallery/*/plot_*.py"))
        times = np.zeros((2, rounds, len(old), len(OWNERS)))  # the release's, and then today's
        for turn, (k, script) in product(range(rounds), enumerate(old)):
            times[0, turn, k] = profile(script, released, folder)
            for new in LESSONS:
                if new.name[:8] in TODAY.get(script.name[:8], [script.name[:8]]):
                    times[1, turn, k] += profile(new, ROOT, folder)

    is_real = np.array([script.name.startswith("plot_4") for script in old])
    reruns = times[..., 1:].sum(axis=3)
    ways = {
        "all, each in a new Python": times.sum(axis=(2, 3)),
        "all, without the imports": reruns.sum(axis=2),
        "chapters 1 to 3, without the imports": reruns[..., ~is_real].sum(axis=2),
        "chapter 4, without the imports": reruns[..., is_real].sum(axis=2),
    }
    rows = [[way, *medians(both), *span(both[0] / both[1])] for way, both in ways.items()]
    publish("lessons", ["lessons", *SECONDS, "ratio", "range"], rows)
    rows = [[owner, *medians(times[..., j].sum(axis=2))] for j, owner in enumerate(OWNERS)]
    publish("profile", ["spent in", *SECONDS], rows)


def medians(both):
    return [f"{seconds:.0f}" for seconds in np.median(both, axis=1)]
