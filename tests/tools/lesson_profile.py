"""Run the script on standard input, and print whose code its seconds went to.

A timer looks at the stack every few milliseconds. Unlike a tracing profiler, it slows nothing.
"""

import contextlib
import io
import json
import signal
import sys
import time
from collections import Counter

OWNERS = {
    "sklearn": "scikit-learn and pandas",
    "pandas": "scikit-learn and pandas",
    "matplotlib": "matplotlib",
    "mlref": "mlref",
}
SCRIPT = "the lessons' own code"


def owner(frame):
    """The innermost package that is one of those. NumPy's time is its caller's."""
    while frame:
        if (package := frame.f_globals.get("__name__", "").partition(".")[0]) in OWNERS:
            return OWNERS[package]
        if package == "__main__":
            break
        frame = frame.f_back
    return SCRIPT


def profile(script):
    """The seconds after the script's imports, by their owner."""
    lines = script.splitlines()
    exec("\n".join(line for line in lines if line.startswith(("import ", "from "))), {})
    seconds, last = Counter(), time.perf_counter()

    def look(_, frame):
        nonlocal last
        seconds[owner(frame)] += (now := time.perf_counter()) - last
        last = now

    signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script, {"__name__": "__main__"})
    signal.setitimer(signal.ITIMER_REAL, 0)
    return seconds


if __name__ == "__main__":
    print(json.dumps(profile(sys.stdin.buffer.read().decode("utf-8"))))
