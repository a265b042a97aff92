"""A private module's page shows its derivation, and not its doctest, which needs private names."""

from typing import Any

from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _cut)
    return {"parallel_read_safe": True}


def _cut(app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]) -> None:
    starts = [k for k, line in enumerate(lines) if line.startswith(">>>")]
    if kind == "module" and starts:
        has_lead_in = lines[starts[0] - 2].endswith(":")
        del lines[starts[0] - 2 * has_lead_in :]
