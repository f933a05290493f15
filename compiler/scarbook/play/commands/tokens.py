"""Splits a typed line into words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from scarbook.play.messages import NotDone
from scarbook.table.words import in_a_list

MAX_LINE = 10_000
_LONGEST_NAME = 8  # words, without quotes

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
_KINDS: dict[str, Literal["bare", "quoted", "mark"]] = {"bare": "bare", "mark": "mark"}
_PLUS_EQUALS = re.compile(r"""("[^"]*")|([-+])=""")
_CONTROL = re.compile("[\0-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


class Token(NamedTuple):
    text: str
    start: int
    kind: Literal["bare", "quoted", "mark"]

    def is_(self, *texts: str) -> bool:
        return self.kind != "quoted" and self.text.casefold() in texts


def split(line: str, unfinished: bool = False) -> list[Token]:
    """The words before any comment. `#3` is a word, since it names an instance."""
    if len(line) > MAX_LINE:
        raise NotDone(f"A line can have at most {MAX_LINE:,} characters.")
    if control := _CONTROL.search(line):
        raise NotDone(f"The line holds a control character, {control[0]!a}.")
    line = _PLUS_EQUALS.sub(lambda match: match[1] or " " + match[2], line.translate(_STRAIGHT))
    words = []
    indent = len(line) - len(line.lstrip())
    for match in _WORD.finditer(line[indent:]):
        kind, start = str(match.lastgroup), indent + match.start()
        if kind == "open" and not unfinished:
            raise NotDone(f"The quotation mark in `{match[0]:.40}` is never closed.")
        if kind != "comment":
            text = match[kind].removeprefix('"')
            words.append(Token(text, start, _KINDS.get(kind, "quoted")))
    return words


def phrases(words: list[Token], at: int, longest: bool = True) -> Iterator[tuple[str, int]]:
    """Each run of words from `at` that could be one name, with the place after it."""
    end = at
    while end < min(len(words), at + _LONGEST_NAME) and words[end].kind == "bare":
        end += 1
    if end == at and at < len(words) and words[at].kind == "quoted":
        end += 1
    for stop in range(end, at, -1) if longest else range(at + 1, end + 1):
        yield " ".join(word.text for word in words[at:stop]), stop


def typed(name: str) -> str:
    """A name as it must be typed to be one word."""
    if re.fullmatch(r"""[^\s,="'#][^\s,="]*""", name):
        return name
    return f"'{name}'" if '"' in name else f'"{name}"'


def either(items: list[str], limit: int = 12) -> str:
    """`a`, `b` or `c`."""
    shown = [f"`{item}`" for item in items[:limit]] + (["others"] if len(items) > limit else [])
    return in_a_list(shown, "or")
