"""The Chinese is complete and current. ``make messages`` lists what the English says today."""

import pytest
from babel.messages.pofile import read_po

from tests.lessons import ROOT
from tests.translations.invariants import fault

TEMPLATES = sorted((ROOT / "_build/messages").glob("*.pot"))
assert TEMPLATES, "Run make messages first."


def catalogue(path):
    with path.open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.stem)
def test_every_message_is_translated(template):
    chinese = catalogue(ROOT / f"docs/locale/zh_CN/LC_MESSAGES/{template.stem}.po")
    faults = {
        english: fault(english, chinese[english].string, fuzzy=chinese[english].fuzzy)
        if english in chinese
        else "missing: run make translations"
        for english in catalogue(template)
    }
    assert {english: why for english, why in faults.items() if why} == {}


@pytest.mark.parametrize(
    "english, right, wrong",
    [
        ("The gap is {gap:.2f}.", "差距为 {gap:.2f}。", "差距为 {gap:.1f}。"),
        ("So :math:`a + b`.", "所以 :math:`a + b`。", "所以 :math:`a - b`。"),
        ("So $a + b$.", "所以 $a + b$。", "所以 $a$。"),
        ("See :ref:`this <one>`.", "见\\ :ref:`此处 <one>`。", "见 :ref:`此处 <two>`。"),
        ("See {func}`~mlref.select`.", "见{func}`~mlref.select`。", "见 select。"),
        ("See [this](one.md).", "见[此处](one.md)。", "见[此处](two.md)。"),
        ("Pass ``l2`` or `X`.", "传入`X`或 ``l2``。", "传入 ``l1`` 或 `X`。"),
        ("This is a whole new sentence.", "这是新句子。", "This is a whole new sentence."),
        ("Rows", "行", ""),
    ],
)
def test_a_bad_translation_would_be_noticed(english, right, wrong):
    assert not fault(english, right)
    assert fault(english, wrong) and fault(english, right, fuzzy=True)
