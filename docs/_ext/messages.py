"""The ``messages`` directive lists mlref's errors and warnings, read from its source."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from docutils import nodes
from phrases import translated
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import mlref

PACKAGE, GAP = Path(mlref.__file__).parent, "…"
ERRORS = {"ValueError", "RowError", "NotRecorded", "ImportError", "RuntimeError"}


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("messages", type("Messages", (Messages,), {"app": app}))
    return {"parallel_read_safe": True}


def messages(folders: str = "*") -> list[tuple[str, str]]:
    """Each message's kind and words. What changes from case to case is a gap."""
    found = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        if folders == "*" or path.parent.name in folders.split():
            tree = ast.parse(path.read_text(encoding="utf-8"))
            for function in ast.walk(tree):
                if isinstance(function, ast.FunctionDef):
                    found |= {text: kind for kind, text in _in_function(function)}
    return [(kind, text) for text, kind in found.items() if len(re.findall(r"\w+", text)) > 3]


def _in_function(function: ast.FunctionDef) -> Iterator[tuple[str, str]]:
    for call in ast.walk(function):
        match call:  # a helper that builds a message around its cause
            case ast.Raise(ast.Call(ast.Name(helper), [cause])) if helper.islower():
                yield "Error", f"{GAP}: {_texts(cause, function, call.lineno)[0]}. {GAP}"
        name = ast.unparse(call.func).split(".")[-1] if isinstance(call, ast.Call) else ""
        if name in ERRORS or name == "warn":
            arguments = call.args if name == "RowError" else call.args[:1]
            choices = [_texts(argument, function, call.lineno) for argument in arguments]
            if name == "RowError":
                choices[1] = [f"row {GAP}"]
            for parts in product(*choices):
                text = re.sub(f"{GAP}+", GAP, "".join(parts))
                yield "Warning" if name == "warn" else "Error", text


def _texts(node: ast.expr, function: ast.FunctionDef, line: int) -> list[str]:
    """What an expression can say, following the function's own variables."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return list(map("".join, product(*(_texts(part, function, line) for part in parts))))
        case ast.FormattedValue(value) | ast.Call(ast.Attribute(ast.Name("message") as value)):
            return _texts(value, function, line)
        case ast.IfExp(_, first, second):
            return _texts(first, function, line) + _texts(second, function, line)
        case ast.Name(name):
            values = [
                one.value
                for one in ast.walk(function)
                if isinstance(one, ast.Assign)
                and one.lineno < line
                and ast.unparse(one.targets[0]) == name
            ]
            return [text for value in values for text in _texts(value, function, value.lineno)] or [
                GAP
            ]
    return [GAP]


def anchor(text: str) -> str:
    return nodes.make_id(f"message {text}")


class Messages(SphinxDirective):
    """Takes the names of some of the package's folders."""

    app: Sphinx
    required_arguments, final_argument_whitespace = 1, True

    def run(self) -> list[nodes.Node]:
        app, items = self.app, nodes.bullet_list(classes=["messages"])
        for kind, text in messages(self.arguments[0]):
            label = nodes.strong(text=translated(app, kind) + ": ")
            words = nodes.paragraph("", "", label, nodes.Text(text), translatable=False)
            words["support_smartquotes"] = False
            if (meaning := translated(app, text)) != text:
                words += nodes.inline(text=meaning, classes=["translation"])
            items += nodes.list_item("", words, ids=[anchor(text)])
        return [items]
