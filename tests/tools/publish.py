"""Measured tables, which the guide's pages include."""

import numpy as np

from tests.lessons import ROOT


def publish(name, headings, rows, texts=1):
    """The first `texts` columns are words, and the rest numbers."""
    rule = ["---"] * texts + ["--:"] * (len(headings) - texts)
    table = "".join(f"| {' | '.join(row)} |\n" for row in [headings, rule, *rows])
    (ROOT / f"docs/guide/measured/{name}.md").write_text(table, encoding="utf-8")
    print(table, flush=True)


def span(ratios):
    """Two cells: the median, and the range."""
    spec = ",.0f" if min(ratios) > 30 else ".1f"
    return f"**{np.median(ratios):{spec}}**", f"{min(ratios):{spec}}–{max(ratios):{spec}}"
