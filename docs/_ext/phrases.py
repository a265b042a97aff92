"""Translate text that is not markup: what the lessons print, captions, and the error messages.

Sphinx translates a page before our extensions add these, so they have a catalogue of their own,
``phrases.po``. A message there has placeholders where the numbers go, so it outlasts any one run.
"""

import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from babel.messages.pofile import read_po
from docutils import nodes
from sphinx.application import Sphinx

import mlref

LOCALE = Path(__file__).parents[1] / "locale"
NUMBER = re.compile(r"(?<![A-Za-z_0-9])\d+(?:[.,]\d+)*(?:e[-+]?\d+)?")
PLACEHOLDER = re.compile(r"\{[^{}]*\}")
NOT_WORDS = re.compile(
    r"``.*?``|:py:obj:`.*?`|:math:`.*?`|\$.*?\$"  # code and mathematics
    r"|(?::\w+:|\{\w+\})?`[^`<]*`|(?::\w+:|\{\w+\})(?=`)|<[^ ]*>"  # names, and links' targets
)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _spare_the_wordless, priority=900)
    return {"parallel_read_safe": True}


def translated(app: Sphinx, phrase: str | dict[str, Any]) -> str:
    """A plain string, or a `lesson_capture.as_data` record, in the language that is being built."""
    if isinstance(phrase, str):
        numbers = NUMBER.findall(phrase)
        places = (f"{{{k}}}" for k in range(len(numbers)))
        template = NUMBER.sub(lambda _: next(places), phrase)
        return _filled(app, template, {f"{{{k}}}": one for k, one in enumerate(numbers)})
    space = " " * (app.config.language == "en")
    return space.join(_filled(app, *part) for part in phrase["parts"])


def _filled(app: Sphinx, template: str, values: dict[str, Any]) -> str:
    if _has_words(PLACEHOLDER.sub("", template)):
        if app.builder.name == "gettext":
            place = SimpleNamespace(uid="", source=app.env.docname, line=0)
            app.builder.catalogs["phrases"].add(template, place)
        template = _catalogue(app.config.language).get(template, template)

    def value(placeholder: re.Match[str]) -> str:
        found = values.get(placeholder[0], placeholder[0])
        return found if isinstance(found, str) else translated(app, found["words"])

    return PLACEHOLDER.sub(value, template)


@cache
def _catalogue(language: str) -> dict[str, str]:
    if not (path := LOCALE / language / "LC_MESSAGES/phrases.po").exists():
        return {}
    with path.open("rb") as file:
        return {one.id: one.string for one in read_po(file) if one.string and not one.fuzzy}


def _has_words(text: str) -> bool:
    return bool(re.search("[A-Za-z]{2}", text))


def _spare_the_wordless(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a cell or a heading that is only numbers, code or mathematics out of the catalogues."""
    for node in doctree.findall(nodes.TextElement):
        text = NOT_WORDS.sub("", node.rawsource.replace("\n", " "))
        is_a_name = isinstance(node, nodes.title) and node.astext() in mlref.__all__
        is_wordless = is_a_name or isinstance(node, nodes.math_block) or not _has_words(text)
        if is_wordless and not isinstance(node, nodes.Inline):
            node["translatable"] = False
