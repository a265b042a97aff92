"""The look of links that lead to the API pages."""

from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _as_prose)
    return {"parallel_read_safe": True}


def _as_prose(app: Sphinx, doctree: nodes.document) -> None:
    """A link that has words of its own is set as prose, and not as code."""
    for link in doctree.findall(pending_xref):
        if link.get("refdomain") == "py" and link.get("refexplicit"):
            link[:] = [nodes.inline(text=link.astext())]
