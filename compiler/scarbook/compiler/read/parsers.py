"""Makes ruamel.yaml's two parsers read alike. The one in C is installed only where it has a wheel.

It knows YAML 1.1, and the one in Python knows 1.2, which allows `{at: 18:00}`, `{tell: Ready?}`
and more. So neither is shown the signs on which they differ: noncharacters, which no real text
has, stand in for those while they read.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import ruamel.yaml
from ruamel.yaml import events
from ruamel.yaml.error import FileMark, MarkedYAMLError

_NO_ANCHOR = r"(?![0-9A-Za-z_-]+(?:[\s,\]}]|\Z))"
# Each sign, and where it is disputed. A search for one sign is much quicker than for any of them.
_DISPUTED = {
    ":": r""":(?=\S)(?<!["']:)""",
    "?": r"\?(?:(?<=\S\?)|(?=\S))",
    "*": r"\*" + _NO_ANCHOR,
    "&": "&" + _NO_ANCHOR,
    **{sign: sign for sign in "\x85\u2028\u2029"},
}
_STAND_INS = {sign: chr(0xFDD0 + number) for number, sign in enumerate(_DISPUTED)}
_RESTORED = str.maketrans({stand_in: sign for sign, stand_in in _STAND_INS.items()})


@cache
def _c_parser() -> Any:
    return ruamel.yaml.YAML(typ="safe").Parser


def event_reader(text: str) -> Callable[[], Any]:
    """A function that gives the next event."""
    if "\t" in text:  # the parser in Python takes none between words
        text = re.sub(r"[^ \t\r\n][^\r\n]*", lambda line: line[0].replace("\t", " "), text)
    for sign, pattern in _DISPUTED.items():
        if sign in text:
            text = re.sub("(?a)" + pattern, _STAND_INS[sign], text)
    # `YAML.parse` would pick the C parser too, but takes twice as long over a small file.
    if ruamel.yaml.__with_libyaml__:
        next_event: Callable[[], Any] = _c_parser()(text).get_event
        return next_event
    parsed: Iterator[Any] = ruamel.yaml.YAML(typ="safe", pure=True).parse(text)
    return parsed.__next__


def scalar_text(event: events.ScalarEvent) -> str:
    text: str = event.value.translate(_RESTORED)
    if not event.style and text.startswith(("*", "&")):
        raise MarkedYAMLError(problem="this cannot start text", problem_mark=event.start_mark)
    return text


def check_key(event: events.Event, text: str, in_braces: bool) -> None:
    """Refuses a key that is missing, or that has run into its value, as in `{add:2}`."""
    if not isinstance(event, events.ScalarEvent) or event.style:
        return
    colon = re.search(r"(?<![0-9]):(?!//)|:(?![0-9/])", text)
    if colon or not text:
        line, column = event.start_mark.line, event.start_mark.column
        column += colon.start() if colon else -1  # a missing key is placed after its colon
        mark = FileMark("", 0, line, max(column, 0))
        raise MarkedYAMLError("in a flow mapping" if in_braces else "", None, "found ':'", mark)
