"""What ``make docs`` has built."""

import ast

from tests.lessons import ROOT

SITE = ROOT / "_build" / "html"
PAGES = sorted(
    path.relative_to(SITE).as_posix()
    for path in SITE.rglob("*.html")
    if "_static" not in path.parts
)
ENGLISH = [name for name in PAGES if not name.startswith("zh/")]
assert PAGES, "Run make docs first."


def same_code(code, lesson):
    """Is this the lesson's script, but for its text?"""
    theirs = ast.parse(lesson.read_bytes()).body[1:]
    return list(map(ast.dump, ast.parse(code).body)) == list(map(ast.dump, theirs))
