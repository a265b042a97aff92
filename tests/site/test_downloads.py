"""What a lesson's page offers to download."""

import os
import re
import shlex
import subprocess
import sys
from functools import partial

import nbformat
import pytest

from tests.lessons import LESSONS, ROOT
from tests.site.built import SITE, same_code


def notebook_of(lesson):
    (path,) = SITE.glob(f"_downloads/*/{lesson.stem}.ipynb")
    return nbformat.read(path, as_version=4)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_script_and_the_notebook_are_the_lesson(lesson):
    (script,) = SITE.glob(f"_downloads/*/{lesson.name}")
    assert script.read_bytes() == lesson.read_bytes()
    cells = notebook_of(lesson).cells
    assert same_code("\n".join(cell.source for cell in cells if cell.cell_type == "code"), lesson)
    assert not any(re.search(r":\w+:`|<lesson-", cell.source) for cell in cells)


def test_a_notebook_runs_in_a_new_environment_after_its_own_instructions(tmp_path):
    lesson = next(path for path in LESSONS if "4_3" in path.name)
    nbformat.write(notebook := notebook_of(lesson), tmp_path / "lesson.ipynb")
    (line,) = re.findall(r"%pip (.*)", notebook.cells[1].source)
    run = partial(subprocess.run, cwd=tmp_path, check=True)
    run([sys.executable, "-m", "venv", "env"])
    python = tmp_path / "env/bin/python"
    run(
        [
            python,
            "-m",
            "pip",
            *shlex.split(line.replace("path/to/mlref", str(ROOT))),
            "nbclient",
            "ipykernel",
        ]
    )
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    run([python.with_name("jupyter-execute"), "lesson.ipynb", "--inplace"], env=environment)
    cells = nbformat.read(tmp_path / "lesson.ipynb", as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not any("does not hold" in output.get("text", "") for output in outputs)
