"""Splits a typed line into words."""

from __future__ import annotations

import re
from typing import NamedTuple

MAX_LINE = 10_000

_STRAIGHT = str.maketrans("“”„‘’\ufeff\u200b", '"""\'\'  ')
_WORD = re.compile(
    r"""(?P<comment>\#(?![0-9]+\b).*|^\#.*)
    | "(?P<double>[^"]*)"
    | '(?P<single>[^']*)'(?![^\s,=])
    | (?P<mark>[,=])
    | (?P<bare>[^\s,="]+)
    | (?P<open>".*)""",
    re.VERBOSE,
)
_CONTROL = re.compile("[\0-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


class Slip(Exception):
    """The line cannot be carried out as it was typed."""


class Word(NamedTuple):
    text: str
    start: int
    kind: str  # bare, quoted or mark

    def is_(self, *texts: str) -> bool:
        return self.kind != "quoted" and self.text.casefold() in texts


def split(line: str, unfinished: bool = False) -> list[Word]:
    """The words before any comment. `#3` is a word, since it names an instance."""
    if len(line) > MAX_LINE:
        raise Slip(f"A line can have at most {MAX_LINE:,} characters.")
    if control := _CONTROL.search(line):
        raise Slip(f"The line holds a control character, {control[0]!a}.")
    line = line.translate(_STRAIGHT)
    words = []
    indent = len(line) - len(line.lstrip())
    for match in _WORD.finditer(line[indent:]):
        kind, start = str(match.lastgroup), indent + match.start()
        if kind == "open" and not unfinished:
            raise Slip(f"The quotation mark in `{match[0]:.40}` is never closed.")
        if kind != "comment":
            text = match[kind].removeprefix('"')
            words.append(Word(text, start, kind if kind in ("bare", "mark") else "quoted"))
    return words


def typed(name: str) -> str:
    """A name as it must be typed to be one word."""
    if re.fullmatch(r"""[^\s,="'#][^\s,="]*""", name):
        return name
    return f"'{name}'" if '"' in name else f'"{name}"'


def either(items: list[str], limit: int = 12) -> str:
    """`a`, `b` or `c`."""
    shown = [f"`{item}`" for item in items[:limit]] + ["others"] * (len(items) > limit)
    return " or ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
