"""How people type the scalars, formulas, ranges and times of day in a pack."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scarbook.table.dice import ONE_DIE, read_pool
from scarbook.table.names import fold
from scarbook.table.numerals import VULGAR_FRACTIONS, read_number

Scalar = str | int | float | bool | None
Span = tuple[int | None, int | None]  # the ends of a range, with None for an open one
_TYPESET = {"-": "−–—‑‐‒", "*": "×", "/": "÷⁄", ">=": "≥", "<=": "≤", "!=": "≠"}
_TYPESET |= {"'": "‘’", '"': "“”", " ": "\xa0\u202f"}
_SIGNS = {ord(sign): plain for plain, signs in _TYPESET.items() for sign in signs}
_CONSTANTS: dict[str, Scalar] = {
    spell(word): value
    for word, value in (("", None), ("~", None), ("null", None), ("true", True), ("false", False))
    for spell in (str.lower, str.title, str.upper)
}
YES, NO = ("true", "yes"), ("false", "no")


@lru_cache(maxsize=4096)
def scalar(text: str) -> Scalar:
    """What unquoted text stands for."""
    number = None if text[:1].isalpha() else read_number(text)
    return _CONSTANTS.get(text, text) if number is None else number


def with_plain_gaps(text: str) -> str:
    """Text pasted from a web page is often indented with no-break spaces, and files that were
    joined have a byte order mark in the middle."""
    text = text.replace("\ufeff", "")
    if "\xa0" not in text:
        return text
    gaps = r"(?m)^[ \xa0-]*(?:[\w.-]+:[ \xa0]+)?"
    return re.sub(gaps, lambda gap: gap[0].replace("\xa0", " "), text)


def snake(name: str) -> str:
    return fold(name).replace("-", "_")


KEYWORD_MARK = "_word_"
OPERATOR_WORDS = ("and", "or", "not", "in", "if", "else")
DICE = re.compile(r"d([0-9]+)(x?)(?:k([hl]?)([0-9]*))?")
_TOKEN = re.compile(
    rf"""(?P<quoted>'[^']*'|"[^"]*")
    | (?P<dice>(?:(?<![\w.])[0-9]*|(?<=\))){ONE_DIE}(?!\w))
    | (?:(?P<whole>[0-9]+)\ ?)?(?P<vulgar>[{VULGAR_FRACTIONS}])
    | (?P<number>[0-9]*\.?[0-9]+)(?P<percent>\ ?%(?!\s*[\w(]))?
    | (?P<word>[^\W\d]\w*)""",
    re.VERBOSE | re.IGNORECASE,
)


def as_python(formula: str) -> str:
    """Rewrites a formula so that Python's parser reads it. `2d6` becomes `(2).d6`, and so does
    the German `2W6`."""
    text = _in_plain_signs(unicodedata.normalize("NFC", formula))
    if " x " in text:
        text = re.sub(r"(?<=[0-9)]) x (?=[0-9(]|d[0-9])", " * ", text)
    if ";" in text:
        text = re.sub(r"(?i)\A1?d6 ?; ?1?d6\Z", "d66", text)
    return _TOKEN.sub(_token, text)


def _in_plain_signs(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_SIGNS)).split())


def _token(match: re.Match[str]) -> str:
    if word := match["word"]:
        word = word.lower()
        is_reserved = keyword.iskeyword(word) and word not in OPERATOR_WORDS
        return word + KEYWORD_MARK if is_reserved else word
    if match["quoted"]:
        return repr(match["quoted"][1:-1])
    if match["dice"] and (pool := read_pool(match["dice"])):
        follows = match["dice"][0].isalpha() and match.string[: match.start()].endswith(")")
        if pool.is_d66 and not follows:
            return "d66()"
        count = "" if follows else f"({pool.number})"
        return f"{count}.d{pool.sides}{'x' if pool.explodes else ''}{pool.keep}"
    if match["vulgar"]:
        part = unicodedata.normalize("NFKC", match["vulgar"]).translate(_SIGNS)
        return f"({int(match['whole'] or 0)}+{part})"
    whole, _, decimals = match["number"].partition(".")
    scale = 10 ** len(decimals) * (100 if match["percent"] else 1)
    return str(int(whole)) if scale == 1 else f"({int(whole + decimals)}/{scale})"


_BOUND = r"([-+]?[0-9]{1,15})"
_UPWARDS = "(?:more|higher|greater|above|over|up)"
_DOWNWARDS = "(?:less|lower|fewer|below|under)"
_RANGES = (
    (_BOUND, lambda n: (int(n), int(n))),
    (rf"{_BOUND} ?(?:-|to|\.\.) ?{_BOUND}", lambda low, high: (int(low), int(high))),
    (rf"{_BOUND} ?(?:\+|(?:or|and) {_UPWARDS})", lambda low: (int(low), None)),
    (rf">= ?{_BOUND}", lambda low: (int(low), None)),
    (rf"> ?{_BOUND}", lambda below: (int(below) + 1, None)),
    (rf"{_BOUND} (?:or|and) {_DOWNWARDS}", lambda high: (None, int(high))),
    (rf"(?:up to|<=) ?{_BOUND}", lambda high: (None, int(high))),
    (rf"< ?{_BOUND}", lambda above: (None, int(above) - 1)),
)
_BETWEEN_RANGES = r" ?, ?(?:and |or )?| (?:and|or|&) (?=[-+<>0-9])"


def span(text: str) -> Span | None:
    """Percentile dice write 100 as 00, and a numbered list ends its numbers with a stop."""
    text = _in_plain_signs(text).lower()
    text = re.sub(r"(?<![0-9])00$", "100", text.removesuffix("."))
    for pattern, ends in _RANGES:
        if match := re.fullmatch(pattern, text):
            found: Span = ends(*match.groups())
            return found
    return None


def each_range(text: str) -> list[str]:
    """The parts of `1-3, 21-23` or `4 and 8-10`."""
    return re.split(_BETWEEN_RANGES, _in_plain_signs(text))


def joined(spans: Iterable[Span]) -> list[Span]:
    """With those that follow on from one another made one, as `11,12` is `11-12`."""
    whole: list[Span] = []
    for low, high in spans:
        if whole and low is not None and whole[-1][1] == low - 1:
            low = whole.pop()[0]
        whole.append((low, high))
    return whole


_HOURS = {"midnight": "0:00", "dawn": "6:00", "noon": "12:00", "dusk": "18:00"}
_TIME_OF_DAY = r"([0-9]{1,2})(?:[:.]([0-9]{2}))? ?(?:([ap])\.?m\.?)?"


def time_of_day(text: str) -> tuple[int, int] | None:
    """The hour and minute in `18:00`, `6pm`, `noon`, `midnight`, `dawn` or `dusk`."""
    text = text.strip().lower()
    match = re.fullmatch(_TIME_OF_DAY, _HOURS.get(text, text))
    if not match or not (match[2] or match[3]):
        return None
    hour, minute = int(match[1]), int(match[2] or 0)
    if minute > 59 or hour > (12 if match[3] else 24):
        return None
    return (hour % 12 + 12 * (match[3] == "p") if match[3] else hour % 24), minute
