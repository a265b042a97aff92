"""While the site runs a lesson, its tables and observations are printed as data.

sphinx-gallery keeps what a cell prints, and `lesson_render` turns that into HTML.
"""

import contextlib
import io
import json
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from phrases import PLACEHOLDER
from solutions import solutions_of
from sphinx_gallery.py_source_parser import split_code_and_text_blocks

import mlref

MARKER = "@mlref "


def start(gallery_conf: dict[str, Any], script: str | None) -> None:
    """sphinx-gallery calls this before each script, in the process that will run it."""
    mlref.set_renderer(_record)


def _record(item: mlref.Observation | mlref.Table) -> str:
    if isinstance(item, mlref.Table):
        columns = [
            [as_data(heading), list(map(as_data, cells)), is_text]
            for heading, cells, is_text in item.cells()
        ]
        record = {"title": as_data(item.title), "columns": columns, "note": as_data(item.note)}
        return MARKER + json.dumps(record)
    if not item.holds:
        raise AssertionError(str(item))
    return MARKER + json.dumps({"parts": [_part(item.template, item.values)]})


def as_data(text: str) -> str | dict[str, Any]:
    """A string that remembers its templates becomes those, each with its values."""
    if hasattr(text, "parts"):
        return {"parts": [_part(*part) for part in text.parts]}
    return text


def _part(template: str, values: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Numbers are formatted here. Words are marked, as they need translating too."""
    filled = {}
    for placeholder in PLACEHOLDER.findall(template):
        value = values.get(placeholder[1:-1])
        filled[placeholder] = placeholder.format(**values)
        if isinstance(value, str):
            filled[placeholder] = {"words": as_data(value)}
    return template, filled


def solve(block: Any, variables: dict[str, Any], gallery_conf: dict[str, Any]) -> str:
    """A scraper. After a lesson's last cell, it runs the solutions, and saves each as reST."""
    lesson = Path(variables["src_file"])
    cells = [cell for cell in split_code_and_text_blocks(lesson)[1] if cell.type == "code"]
    if block.lineno == cells[-1].lineno:
        texts = []
        for solution in solutions_of(lesson):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                solution.run(variables["example_globals"])
            code, output = (textwrap.indent(t, "   ") for t in (solution.code, printed.getvalue()))
            texts.append(
                f"{solution.prose}\n.. code-block:: Python\n\n{code}\n\n"
                f".. code-block:: none\n   :class: sphx-glr-script-out\n\n{output}\n"
            )
        saved = Path(variables["target_file"]).with_suffix(".solutions")
        saved.write_text(json.dumps(texts), encoding="utf-8")
    return ""
