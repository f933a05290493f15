"""The numbers that pick a row, as they are typed or as a spreadsheet has mangled them."""

import re
from datetime import date, timedelta
from functools import lru_cache

from scarbook.compiler.read import spelling
from scarbook.compiler.read.spelling import Span
from scarbook.importing.text import plain

_LONGEST = 80
_REWRITTEN = (
    (re.compile(r"""^(?:=?["']|nat(?:ural)?\.? ?|#)|["*†%):]+$""", re.IGNORECASE), ""),
    (re.compile(r"^\[ ?(-?[0-9]+), ?(-?[0-9]+) ?\]$"), r"\1 to \2"),  # Foundry's
    (re.compile(r"^[(\[]|\]$|(?<=[0-9])\.0+$"), ""),
    (re.compile(r"\b([1-6]) ?; ?([1-6])\b"), r"\1\2"),  # two dice, read as digits
    (re.compile(r"(?<=[0-9]) ?(?:--|~) ?(?=[0-9])"), "-"),
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_DATE = re.compile(
    r"""(?: [0-9]{1,4}(?:[-/.][0-9]{1,4}){2} | [0-9]{1,2}/[0-9]{1,4}
    | [0-9]{1,2}\.?[-/\ ][a-z]{3,9}\.?(?:[-/\ ][0-9]{2,4})?
    | [a-z]{3,9}\.?[-/\ ][0-9]{1,4}(?:,?\ [0-9]{4})? ) (?:[\ t][0:]+(?:\ am)?)?""",
    re.VERBOSE,
)
_SERIAL_DAYS = range(18_000, 60_000)  # how a spreadsheet stores the dates from 1950 on


@lru_cache(maxsize=4096)
def spans_in(cell: str) -> tuple[Span, ...] | None:
    if len(cell) > _LONGEST:
        return None
    text = plain(cell)
    for pattern, instead in _REWRITTEN:
        text = pattern.sub(instead, text)
    spans = [spelling.span(part) for part in spelling.each_range(text)]
    found = [span for span in spans if span]
    return tuple(spelling.joined(found)) if len(found) == len(spans) else None


def is_range(cell: str) -> bool:
    return bool(spans_in(cell) or _numbers_of_date(cell))


def dated_range(cell: str, low: int, following: int | None) -> Span | None:
    """What a spreadsheet took for a date, given where the row and the next must start."""
    numbers = _numbers_of_date(cell)
    higher = [number for number in numbers if number > low]
    if low not in numbers or not higher:
        return None
    return low, following - 1 if following and following - 1 in higher else higher[0]


def _numbers_of_date(cell: str) -> list[int]:
    """Its day and month, then its year of the century."""
    text = cell.strip().lower()
    if len(text) == 5 and text.isascii() and text.isdigit() and int(text) in _SERIAL_DAYS:
        text = str(date(1899, 12, 30) + timedelta(int(text)))
    if len(text) > _LONGEST or not (match := _DATE.fullmatch(text)):
        return []
    parts = re.findall(r"[0-9]+|[a-z]{3,}", match[0])[:3]
    if any(part.isalpha() and part[:3] not in _MONTHS for part in parts):
        return []
    parts.sort(key=lambda part: part.isdigit() and len(part) == 4)
    return [_MONTHS.index(part[:3]) + 1 if part.isalpha() else int(part) % 100 for part in parts]


def written(spans: tuple[Span, ...]) -> str | int:
    """As a person would type them."""
    parts = []
    for low, high in spans:
        if low is None:
            parts.append(f"{high} or less")
        elif high is None:
            parts.append(f"{low}+")
        elif low == high:
            parts.append(str(low))
        else:
            parts.append(f"{low}-{high}" if low >= 0 else f"{low} to {high}")
    text = ", ".join(parts)
    return int(text) if text.isdigit() else text
