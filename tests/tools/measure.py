"""``make measure``: how often the intervals and the verdicts are right.

It rewrites the three tables that the page about the checks includes.
"""

import argparse

import numpy as np
from joblib import Parallel, delayed

from tests.tools.publish import publish
from tests.truths import problems, verdicts


def each(measure, cases, count):
    return Parallel(-1)(delayed(measure)(case, count, seed) for seed, case in enumerate(cases))


def intervals(count):
    usual, hard = (
        each(problems.coverage, s.values(), count) for s in (problems.USUAL, problems.HARD)
    )
    names = [*problems.USUAL, "**mean of those**", *(f"*hard:* {name}" for name in problems.HARD)]
    figures = [*usual, np.mean(usual, axis=0), *hard]
    rows = [
        [name, f"{naive:.0%}", f"{ours:.1%}", f"{width:.2f}"]
        for name, (naive, ours, width) in zip(names, figures, strict=True)
    ]
    publish("intervals", ["problem", "± 2 `std_error`", "`interval()`", "width"], rows)


def winners(count):
    cases = problems.TIES | problems.GAINS
    shares = each(problems.winners, cases.values(), count)
    rows = [[name, f"{a:.1%}", f"{b:.1%}"] for name, (a, b) in zip(cases, shares, strict=True)]
    publish("winners", ["comparison", "beyond 2 `std_error`", "`interval()` excludes 0"], rows)


def all_verdicts(count):
    cases = {
        (f"`{function}`", kind + name): case
        for function in verdicts.CLEAR
        for kind, table in (("", verdicts.CLEAR), ("*trap:* ", verdicts.TRAPS))
        for name, case in table.get(function, {}).items()
    }
    shares = each(verdicts.rates, cases.values(), count)
    rows = [[*key, *(f"{x:.1%}" for x in one)] for key, one in zip(cases, shares, strict=True)]
    publish("verdicts", ["function", "case", "right", "no verdict", "wrong"], rows, texts=2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-sets", type=int, default=1000, help="a verdict gets 2 in 5 of them")
    count = parser.parse_args().data_sets
    intervals(count)
    winners(count)
    all_verdicts(2 * count // 5)
