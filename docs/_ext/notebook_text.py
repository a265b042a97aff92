"""A downloaded notebook says what to install, and keeps just the words of a cross-reference."""

import json
import re
from typing import Any

from sphinx.application import Sphinx

INSTALL = """\
**Before you run this:** install mlref where the notebook's kernel can find it. In a new cell, with
the path of your clone of mlref:

    %pip install "path/to/mlref[plot]"{others}
"""


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _rewrite, priority=600)  # after sphinx-gallery has written them
    return {"parallel_read_safe": True}


def _rewrite(app: Sphinx) -> None:
    for path in app.srcdir.glob("lessons/*/*.ipynb"):
        notebook = json.loads(path.read_text(encoding="utf-8"))
        if any("%pip install" in cell["source"] for cell in notebook["cells"]):
            continue  # another language's build has been here
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                text = re.sub(r"(?::\w+:)?`([^`<]+?)\s<[\w.-]+>`", r"\1", "".join(cell["source"]))
                cell["source"] = re.sub(r":\w+:`~?", "`", text)
        others = " scikit-learn pandas" * ("sklearn" in json.dumps(notebook))
        note = {"cell_type": "markdown", "metadata": {}, "source": INSTALL.format(others=others)}
        notebook["cells"].insert(1, note)
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
