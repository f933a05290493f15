"""What is said to the game master, before it is laid out."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

# Control characters, and those that reorder the text around them.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINK = re.compile(r"\[\[[^\]|]*\|([^\]]*)\]\]")
Style = Literal["plain", "strong", "faint", "aside", "prompt", "error"]
SIGNS = {"prompt": "!! ", "aside": "? "}


class Line(NamedTuple):
    """Lines that have a `label`, even an empty one, are set in two columns."""

    text: str
    style: Style = "plain"
    label: str | None = None


def safe(text: str) -> str:
    """One line of text that a terminal will only display."""
    return _UNSAFE.sub(lambda m: " " if m[0] in "\t\n\r" else ascii(m[0])[1:-1], text)


def as_words(prose: str) -> str:
    """A pack's Markdown on one line, with each link as its words."""
    return " ".join(_LINK.sub(r"\1", prose).split())


def as_text(lines: list[Line]) -> list[str]:
    width = max((len(safe(line.label or "")) for line in lines), default=0)
    return [
        ("" if line.label is None else safe(line.label).ljust(width + 2))
        + SIGNS.get(line.style, "")
        + safe(line.text)
        for line in lines
    ]
