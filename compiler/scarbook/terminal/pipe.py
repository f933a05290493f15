"""Plays lines from a file or another program, and writes a plain transcript."""

import sys
from collections.abc import Iterable

from scarbook.play.commands import questions
from scarbook.play.commands.interpreter import Commands
from scarbook.play.messages import Message
from scarbook.printing import printable
from scarbook.terminal.plain_text import as_lines


def play(commands: Commands, opening: list[Message], lines: Iterable[str]) -> bool:
    """Whether every line was carried out. One that is not does not stop the rest."""
    _write(opening, 0)
    fine, number = True, 0
    for number, raw in enumerate(lines, 1):
        line = raw.removeprefix("\ufeff").strip()
        if "\ufffd" in line or "\0" in line:
            problem = "This is not UTF-8 text, so the rest is not played. Save it as UTF-8."
            return _write([Message(problem, "error")], number)
        if not line:
            continue
        print(f"> {printable(line):.1000}", flush=True)
        fine &= _write(commands.enter(line), number)
        if commands.over:
            break
        if (question := commands.session.question) and not line.startswith("#"):
            print(printable(questions.worded(question)), flush=True)
    return _write(commands.drop("error"), number) and fine


def _write(messages: list[Message], number: int) -> bool:
    for message, text in zip(messages, as_lines(messages), strict=True):
        if message.style == "error":
            print(f"Line {number}: {text}", file=sys.stderr, flush=True)
        else:
            print(text.rstrip(), flush=True)
    return all(message.style != "error" for message in messages)
