"""``make replicate``: rerun the lessons under other seeds, and count how often each claim holds."""

import argparse
import sys
import textwrap
from collections import Counter
from itertools import product

from joblib import Parallel, delayed
from tqdm import tqdm

import mlref
from tests.lessons import LESSONS, run_lesson


def count(lessons, seeds):
    """How many times each observation held, by its lesson, its place there and its sentence."""
    runs = list(product(lessons, seeds))
    results = Parallel(-1, return_as="generator")(delayed(run_lesson)(*run) for run in runs)
    held = Counter()
    for (lesson, _), observations in zip(runs, tqdm(results, total=len(runs)), strict=True):
        for place, observation in enumerate(observations, 1):
            held[lesson.stem, place, observation.template] += observation.holds
    return held


def passes(counts, seeds):
    """Each claim holds 19 times in 20, and all together 99 times in 100.

    The allowance for each claim is rounded up. With two seeds, one miss is no evidence against a
    claim that holds 19 times in 20, but two are.
    """
    return min(counts) >= max(1, 19 * seeds // 20) and sum(counts) >= 0.99 * seeds * len(counts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="how many seeds")
    parser.add_argument("--first", type=int, default=1, help="the first of them, 1 or more")
    parser.add_argument("--only", default="", help="part of a lesson's file name")
    options = parser.parse_args()

    lessons = [lesson for lesson in LESSONS if options.only in lesson.name]
    held = count(lessons, range(options.first, options.first + options.seeds))
    counts, runs = list(held.values()), options.seeds * len(held)
    columns = {
        "lesson": [".".join(name.split("_")[1:3]) for name, _, _ in held],
        "number": [place for _, place, _ in held],
        "observation": [textwrap.shorten(template, 62, placeholder="…") for _, _, template in held],
        f"held, of {options.seeds}": counts,
    }
    note = f"{len(held)} observations held in {sum(counts):,} of {runs:,} runs"
    print(mlref.Table(columns, note=f"{note} ({sum(counts) / runs:.2%})."))
    if not passes(counts, options.seeds):
        sys.exit("That is too few. Add repetitions, or claim less.")


if __name__ == "__main__":
    main()
