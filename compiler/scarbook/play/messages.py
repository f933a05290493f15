"""What is said to the people at the table, before it is laid out."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

_LINK = re.compile(r"\[\[[^\]|]*\|([^\]]*)\]\]")
Style = Literal["plain", "strong", "faint", "aside", "prompt", "error"]


class Message(NamedTuple):
    """Messages that have a `label`, even an empty one, are set in two columns."""

    text: str
    style: Style = "plain"
    label: str | None = None
    who: str = ""  # whom it is about

    @property
    def on_one_line(self) -> str:
        return ": ".join(filter(None, [(self.label or "").strip(), self.text]))


class NotDone(Exception):
    """What was asked cannot be done, and nothing has changed. `field` is where the fault lies."""

    def __init__(self, reason: str, field: Sequence[str | int] = ()) -> None:
        super().__init__(reason)
        self.field = list(field)


def as_words(prose: str) -> str:
    """A pack's Markdown on one line, with each link as its words."""
    return " ".join(_LINK.sub(r"\1", prose).split())


def with_minus_signs(text: str) -> str:
    return re.sub(r"(?<!\w)-(?=[0-9])", "−", text)
