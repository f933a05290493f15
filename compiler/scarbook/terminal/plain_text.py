"""Messages as plain text, which both the keyboard and the pipe build on."""

from rich.cells import cell_len, set_cell_size

from scarbook.play.messages import Message
from scarbook.printing import printable

SIGNS = {"prompt": "!! ", "aside": "? "}


def label_width(messages: list[Message]) -> int:
    return max((cell_len(printable(message.label or "")) for message in messages), default=0)


def as_lines(messages: list[Message]) -> list[str]:
    width = label_width(messages)
    return [
        ("" if message.label is None else set_cell_size(printable(message.label), width + 2))
        + SIGNS.get(message.style, "")
        + printable(message.text)
        for message in messages
    ]
