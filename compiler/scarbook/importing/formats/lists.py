"""Numbered lists, as they are typed or pasted. Markdown has no `2-3.`, so this reads by line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scarbook.importing.found import FoundGrid, FoundRow
from scarbook.importing.ranges import spans_in

_ONE = (
    r"(?:[<>≤≥]=? ?)?[0-9]{1,6}(?: ?(?:[-–—−]|to) ?[0-9]{1,6}\b|\+| or (?:more|less|higher|lower))?"
)
_ITEM = re.compile(
    rf"""(?P<indent>\s*)(?P<bullet>[-*+•]\s+)?(?P<bold>\*\*|__)?[(\[]?
    (?P<range>{_ONE.replace(" ", "[ ]")}(?:(?:,[ ]?|[ ](?:and|or|&)[ ]){_ONE.replace(" ", "[ ]")})*)
    (?P<stop>[.):\]]{{1,2}})?(?P<closed>\*\*|__)?(?P<dash>[.:]|\s+[-–—=:](?=\s))?
    (?P<text>(?:\s|(?<=[.):])(?=[^\W\d])).*|$)""",
    re.VERBOSE,
)
_LONGEST_NAME = 6  # words


class _Item(NamedTuple):
    line: int  # from 0
    indent: int
    range: str
    low: int
    high: int
    is_marked: bool  # by a stop, a dash or a tab, and so more than a number that starts a line
    text: str


@dataclass
class GridLines:
    """A table or list, and the lines that it takes up, counted from 0."""

    start: int
    end: int
    grid: FoundGrid


def numbered_lists(lines: Sequence[str], start: int, end: int) -> Iterator[GridLines]:
    """The lists between two lines, counted from 0."""
    found = [item for index in range(start, end) if (item := _item(index, lines[index]))]
    runs: list[list[_Item]] = []
    for item, following in zip(found, [*found[1:], None], strict=False):
        if runs and item.indent > runs[-1][0].indent + 2:
            continue
        if runs and _continues(runs[-1], item, following, lines):
            runs[-1].append(item)
        elif _can_start(item, following, runs[-1][-1] if runs else None):
            runs.append([item])
    runs = [run for run in runs if len(run) > 1]
    for run, limit in zip(runs, [*(run[0].line for run in runs[1:]), end], strict=False):
        ends = [*(item.line for item in run[1:]), _end_of(run[-1], limit, lines)]
        is_counted = len({item.range for item in run}) == 1  # Markdown allows `1.` for every item
        rows = []
        for place, (item, stop) in enumerate(zip(run, ends, strict=True)):
            numbers = str(item.low + place) if is_counted else item.range
            rows.append(_row(item, numbers, lines[item.line + 1 : stop]))
        yield GridLines(run[0].line, ends[-1], FoundGrid("", run[0].line + 1, [], rows))


def _item(index: int, line: str) -> _Item | None:
    match = _ITEM.fullmatch(line)
    if not match or not (spans := spans_in(match["range"])):
        return None
    low, high = spans[0]
    text = match["text"].strip(" ")
    is_marked = bool(match["stop"] or match["dash"] or match["closed"]) or text.startswith("\t")
    text = (match["bold"] if match["bold"] and not match["closed"] else "") + text.strip()
    low = (high or 0) if low is None else low
    indent = len(match["indent"].expandtabs(4))
    return _Item(index, indent, match["range"], low, low if high is None else high, is_marked, text)


def _continues(
    run: list[_Item], item: _Item, following: _Item | None, lines: Sequence[str]
) -> bool:
    last, next_low = run[-1], following and following.low
    if item.is_marked != last.is_marked:
        # Only if the next number is not the one that this would have been.
        is_next = item.low == last.high + 1 and next_low != item.low
        return is_next and not item.text[:1].islower() and _is_after_a_pause(item, lines)
    if item.low == last.high + 1:
        return item.is_marked or next_low != item.low
    if item.low <= run[0].low:
        return item.range == last.range and item.is_marked and next_low != item.high + 1
    # A gap or an overlap, unless it is a number that a wrapped line happens to start with.
    if next_low == last.high + 1:
        return False
    is_in_order = following is not None and following.low > item.low
    if not item.is_marked:
        return not item.text[:1].islower() and (is_in_order or _is_after_a_pause(item, lines))
    return is_in_order or _is_after_a_pause(item, lines) or last.line == item.line - 1


def _can_start(item: _Item, following: _Item | None, last: _Item | None) -> bool:
    if last and following and following.low == last.high + 1 and following.low != item.high + 1:
        return False
    return item.is_marked or (item.low <= 11 and not item.text[:1].islower())


def _is_after_a_pause(item: _Item, lines: Sequence[str]) -> bool:
    above = lines[item.line - 1].strip()
    return not above or above.endswith((".", "!", "?", ")", "*")) or _item(0, above) is not None


def _end_of(last: _Item, limit: int, lines: Sequence[str]) -> int:
    """The last item runs on through wrapped and indented lines."""
    end = last.line + 1
    for index in range(end, limit):
        line = lines[index]
        if not line.strip():
            continue
        is_next_title = index == limit - 1 and limit < len(lines) and _item(0, lines[limit])
        if is_next_title or (index > end and not line[0].isspace()):
            break
        end = index + 1
    return end


def _row(item: _Item, range: str, rest: Sequence[str]) -> FoundRow:
    lines = [item.text] if item.text or not rest else []
    first, *others = lines + [line.strip() for line in rest]
    if "\t" in first:
        *cells, last = (cell.strip() for cell in re.split("\t+", first))
        return FoundRow(item.line + 1, [range, *cells, "\n".join([last, *others]).strip()])
    below = next(filter(None, others), "")
    is_name = len(first.split()) <= _LONGEST_NAME and below[:1].isupper()
    if is_name and not re.search(r"[*_:]|[.,;] |[.,;]$| [-–—] ", first):
        first = f"**{first}**"
    # A wrapped line that starts with a number is not a list of its own.
    others = [re.sub(r"^([0-9]+)([.)])", r"\1\\\2", line) for line in others]
    return FoundRow(item.line + 1, [range, "\n".join([first, *others]).strip()])
