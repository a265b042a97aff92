"""What a translation must keep from the English."""

import re
from collections import Counter

KEPT = {
    "maths": r":math:`[^`]*`|\$[^$]*\$",
    "code": r"``.+?``|(?<![:}`\w])`[^`]+`(?!`)",
    "link": r"(?::\w+:|\{\w+\})`[^`]*`|\]\([^)]*\)",
    "placeholder": r"\{[^{}]*\}",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KEPT.items()), re.ASCII)


def kept(message):
    """Its maths, code, placeholders and links' targets, in any order."""
    found = Counter()
    for token in TOKEN.finditer(message):
        text = token[0]
        if token.lastgroup == "link":
            text = re.sub(r"`[^`<]*<", "`<", text)  # a link's words are translated
        found[" ".join(text.split())] += 1
    return found


def fault(english, chinese, *, fuzzy=False):
    """Why this translation cannot stand, or None."""
    if not chinese:
        return "missing"
    if fuzzy:
        return "fuzzy"
    if (ours := kept(chinese)) != (theirs := kept(english)):
        return f"lacks {list(theirs - ours)} and adds {list(ours - theirs)}"
    is_citation = re.search(r"\(\d{4}\)|\d{4}\.$", english)
    words = re.findall(r"[A-Za-z]{2,}", TOKEN.sub("", english))
    is_sentence = len(words) > 4 and english.endswith((".", "?", ":"))
    if is_sentence and not is_citation and not re.search("[一-鿿]", chinese):
        return "still English"
    return None
