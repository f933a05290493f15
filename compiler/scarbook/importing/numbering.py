"""Gives each row of a grid its numbers, and the table its die. Whatever is mended is reported."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from scarbook.compiler.read.spelling import Span
from scarbook.importing.dice import USUAL_SIDES, die_in, even_die, implied_die
from scarbook.importing.found import Document, FoundGrid, Unreadable
from scarbook.importing.ranges import dated_range, spans_in, written
from scarbook.importing.text import plain

# Every result of a roll, in order, if that can be known.
Results = Callable[[str], Sequence[int] | None]
_MOST_OVERLAPS = 10


@dataclass
class NumberedRow:
    line: int
    spans: tuple[Span, ...]
    cells: list[str]


class Numbering:
    def __init__(self, grid: FoundGrid, document: Document) -> None:
        self.grid = grid
        self.rows: list[NumberedRow] = []
        self.asides: list[str] = []  # the words of rows that no roll picks
        self.flag = partial(document.flag, sheet=grid.sheet)
        self.remark = partial(document.remark, sheet=grid.sheet)

    def by_weight(self, column: int | None) -> None:
        """With no column of weights, each row has one number."""
        total = 0
        for line, cells in self.grid.rows:
            weight = "1" if column is None else plain(cells[column]).removesuffix(".0") or "1"
            if not (weight.isascii() and weight.isdigit() and len(weight) < 7):
                problem = f"`{weight:.40}` is not a weight. Write a whole number."
                raise Unreadable(self.remark(line, problem))
            if int(weight):
                self.rows.append(NumberedRow(line, ((total + 1, total + int(weight)),), cells))
            else:
                self._set_aside(line, [cell for index, cell in enumerate(cells) if index != column])
            total += int(weight)

    def by_range(self, column: int, name_column: int | None) -> None:
        written_spans = [spans_in(row.cells[column]) for row in self.grid.rows]
        for place, (line, cells) in enumerate(self.grid.rows):
            cell, spans = cells[column], written_spans[place]
            low = (self.rows[-1].spans[-1][1] or 0) + 1 if self.rows else 1
            after = written_spans[place + 1] if place + 1 < len(written_spans) else None
            following = after[0][0] if after else None
            is_named = name_column is not None and bool(cells[name_column])
            if dated := dated_range(cell, low, following):
                spans, read = (dated,), written((dated,))
                self.flag(line, f"`{cell}` is a spreadsheet's date, and is read as {read}.")
            elif following is not None and _is_mistyped(cell, spans, low, following - 1):
                spans = ((low, following - 1),)
                self.flag(line, f"`{plain(cell)}` is taken as {written(spans)}, which is free.")
            elif not cell and is_named and following is not None and low < following:
                spans = ((low, following - 1),)
                self.flag(
                    line, f"This row has no number, so it is given the free {written(spans)}."
                )
            if spans:
                self.rows.append(NumberedRow(line, spans, cells))
            elif cells == self.grid.headings:
                continue
            elif not cell and self.rows and not is_named:
                self.flag(line, "This row has no number, so it is joined to the one above.")
                above = self.rows[-1].cells
                above[:] = (f"{a}\n\n{b}".strip() for a, b in zip(above, cells, strict=True))
            elif any(map(str.isdigit, cell)) and sum(map(bool, cells)) > 1:
                advice = "Write it as `4`, `1-3` or `20+`, and in a spreadsheet as text."
                raise Unreadable(self.remark(line, f"`{plain(cell):.40}` is not a range. {advice}"))
            else:
                self._set_aside(line, cells)
        self._mend_typing()
        self._mend_overlaps()

    def _set_aside(self, line: int, cells: list[str]) -> None:
        self.flag(line, "No roll picks this row, so its words are in the table's description.")
        self.asides.append(": ".join(filter(None, cells)))

    def _mend_typing(self) -> None:
        for place, row in enumerate(self.rows):
            low, high = row.spans[-1]
            reached = self.rows[place - 1].spans[-1][1] if place else None
            after = self.rows[place + 1].spans[0][0] if place + 1 < len(self.rows) else None
            ends_in_zero = high == 0 and after is None and (low or reached in (9, 99))
            if ends_in_zero and reached and reached > 0:
                top = 10 if reached < 10 else 100  # the 0 of a ten-sided die
                row.spans = (*row.spans[:-1], (low or top, top))
            elif low is not None and high is not None and low > high == (reached or 0) + 1:
                row.spans = (*row.spans[:-1], (high, low))
                self.flag(row.line, f"{low}-{high} runs backwards, and is taken as {high}-{low}.")
            elif low is not None and high is not None and low > high:
                problem = f"The range {low}-{high} runs backwards. Put the lower number first."
                raise Unreadable(self.remark(row.line, problem))
            elif reached is not None and after == reached + 2 and row.spans == ((reached,) * 2,):
                row.spans = ((reached + 1, reached + 1),)
                self.flag(row.line, f"{reached} comes twice, so this is taken as {reached + 1}.")

    def _mend_overlaps(self) -> None:
        rows: list[NumberedRow] = []
        for row in self.rows:
            if rows and row.cells == rows[-1].cells:
                self.flag(row.line, "This row is the same as the one above, so it is left out.")
                continue
            if rows and (parted := _parted(rows[-1].spans[-1], row.spans[0])):
                above = rows[-1]
                above.spans, row.spans = (*above.spans[:-1], parted[0]), (parted[1], *row.spans[1:])
                taken = f"{written(above.spans)} and {written(row.spans)}"
                self.flag(
                    row.line, f"This row and the one above overlap, and are taken as {taken}."
                )
            rows.append(row)
        self.rows = rows

    def die(self, results_of: Results, is_weighted: bool, heading: str) -> tuple[str, bool]:
        """The roll, and whether something is added to it. Rows are added for any gaps."""
        grid, spans = self.grid, self._in_order()
        mentions = (die_in(text) for text in (heading, grid.title, grid.die))
        named = die_in(grid.die, alone=True) or next(filter(None, mentions), None)
        ends = [int(end) for low, high, _ in spans for end in (low, high) if math.isfinite(end)]
        if named is None or is_weighted:
            die = even_die(1, max(ends)) if is_weighted else implied_die(ends)
            if not is_weighted:
                self.flag(grid.line, f"No die is named, so the rows are taken to be for {die}.")
        else:
            die = self._fitted(named.formula, results_of(named.formula), spans)
            if named.added:
                self.asides.append(f"Roll {named.formula} {named.added}.")
                self.flag(grid.line, f"Only {die} is rolled. Give “{named.added}” as `plus`.")
        results = results_of(die)
        self._fill_gaps(spans, results or range(min(ends), max(ends) + 1))
        is_beyond = results is not None and (
            min(ends) < results[0]
            or max(ends) > results[-1]
            or any(not _between(results, low, high) for low, high, _ in spans)
        )
        if is_beyond and not (named and named.added):
            self.flag(grid.line, f"{die} cannot reach every row. Roll it with a `plus`.")
        return die, is_beyond or bool(named and named.added)

    def _in_order(self) -> list[tuple[float, float, int]]:
        spans = sorted(
            (-math.inf if low is None else low, math.inf if high is None else high, row.line)
            for row in self.rows
            for low, high in row.spans
        )
        problem = "This row and the one at line {} overlap. Give each number to one row."
        problems = [
            self.remark(line, problem.format(other))
            for (_, reach, other), (low, _, line) in pairwise(spans)
            if low <= reach
        ]
        if problems:
            raise Unreadable(*problems[:_MOST_OVERLAPS])
        return spans

    def _fitted(
        self, die: str, results: Sequence[int] | None, spans: list[tuple[float, float, int]]
    ) -> str:
        """Another die, where the rows are whole and it is plainly the die that is wrong."""
        low, high = spans[0][0], spans[-1][1]
        is_whole = all(above[1] + 1 == below[0] for above, below in pairwise(spans))
        sides = die.removeprefix("1").removeprefix("d")
        if not (results and is_whole and sides.isdigit() and math.isfinite(low + high)):
            return die
        count = high - low + 1
        is_from_zero = low == 0 and count == int(sides)
        is_plain_66 = low == 1 and count == int(sides) == 66
        is_near = low == 1 and int(sides) not in USUAL_SIDES and 0 < abs(count - int(sides)) < 3
        is_smaller = low == 1 and count < int(sides) and count in USUAL_SIDES[2:]
        if not (is_from_zero or is_plain_66 or is_near or is_smaller):
            return die
        fitted = even_die(int(low), int(high))
        rows = f"the rows run from {low} to {high}"
        self.flag(self.grid.line, f"The die is {die}, but {rows}, so it is taken as {fitted}.")
        return fitted

    def _fill_gaps(self, spans: list[tuple[float, float, int]], results: Sequence[int]) -> None:
        edges = [(0, -math.inf, 0), *spans, (math.inf, 0, spans[-1][2])]
        for (_, reach, _), (low, _, line) in pairwise(edges):
            if missed := _between(results, reach + 1, low - 1):
                gap = ((missed[0], missed[-1]),)
                self.flag(line, f"No row covers {written(gap)}, so one is added that says so.")
                self.rows.append(NumberedRow(line, gap, []))
        self.rows.sort(key=lambda row: -math.inf if row.spans[0][0] is None else row.spans[0][0])


def _is_mistyped(cell: str, spans: tuple[Span, ...] | None, low: int, high: int) -> bool:
    """Whether it is no range, like `6-1O` or `21-3`, but has one end of the range that is free."""
    match = re.fullmatch(r"(\w{1,4}) ?[-–—_=]+ ?(\w{0,4})", plain(cell[:40]))
    is_sound = spans and all(a is None or b is None or a <= b for a, b in spans)
    if is_sound or not match or low >= high:
        return False
    return match[1].lstrip("0") == str(low) or match[2].lstrip("0") == str(high)


def _parted(first: Span, second: Span) -> tuple[Span, Span] | None:
    """For ranges that share a number, as `1-5` and `5-10`, or an end, as `1-20` and `20`."""
    (low, high), (next_low, next_high) = first, second
    if high is None or next_low is None or high < next_low or first == second:
        return None
    if high == next_high and (low is None or low < next_low):
        return (low, next_low - 1), second
    if next_low in (high, low) and (next_high is None or high < next_high):
        return first, (high + 1, next_high)
    return None


def _between(results: Sequence[int], low: float, high: float) -> Sequence[int]:
    return results[bisect_left(results, low) : bisect_right(results, high)]
