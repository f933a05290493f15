"""Proves that a table's rows cover its dice exactly once, and that its events have its fields."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from scarbook.compiler.lower.dice_results import outcomes
from scarbook.compiler.lower.scope import Context
from scarbook.compiler.read.nodes import Node
from scarbook.table.formulas import Read
from scarbook.table.procedures import RollTable
from scarbook.table.walk import operations_in

_Row = tuple[float, float, Node]


def check_coverage(context: Context) -> None:
    table = context.table
    rounded = math.ceil if table.rounding == "up" else math.floor
    for declared, ranges in context.rows.items():
        entry = table.section(declared.section).get(declared.id)
        if not entry or not ranges:
            continue
        rows = [
            (-math.inf if low is None else low, math.inf if high is None else high, node)
            for low, high, node in ranges
        ]
        found = outcomes(entry.formula) if isinstance(entry, RollTable) and entry.rolled else None
        results: Sequence[int] | None
        if found is None or isinstance(found, range):
            results = found
        else:
            results = sorted({rounded(result) for result in found})
        _check_gaps(context, rows, results, isinstance(entry, RollTable) and entry.cumulative)
        if results and entry.id not in context.shifted_tables:
            _check_reach(context, rows, results)


def _possible(results: Sequence[int] | None, low: float, high: float) -> Sequence[float]:
    if results is None:
        return [low, high] if low <= high and math.isfinite(low + high) else []
    return results[bisect_left(results, low) : bisect_right(results, high)]


def _check_gaps(
    context: Context, rows: list[_Row], results: Sequence[int] | None, cumulative: bool
) -> None:
    problems = context.problems

    def gap(low: float, high: float, node: Node) -> None:
        if missed := _possible(results, low, high):
            message = f"No row covers {_span(missed[0], missed[-1])}."
            problems.add("table-gap", node.place, message, "Widen a row, or add one.")

    gap(-math.inf, rows[0][0] - 1, rows[0][2])
    reach = rows[0]
    for row in () if cumulative else rows[1:]:
        low, high, node = row
        if low <= reach[1]:
            message = f"Two rows cover {_span(low, min(high, reach[1]))}."
            problems.add("table-overlap", node.place, message, "Narrow one.", reach[2].place)
        gap(reach[1] + 1, low - 1, node)
        reach = max(reach, row, key=lambda r: r[1])
    if not cumulative:
        gap(reach[1] + 1, math.inf, reach[2])


def _check_reach(context: Context, rows: list[_Row], results: Sequence[int]) -> None:
    problems, least, most = context.problems, results[0], results[-1]
    for low, high, node in rows:
        ends = filter(math.isfinite, (low, high))
        beyond = [end for end in ends if not least <= end <= most]
        if beyond or not _possible(results, low, high):
            missing = _span(*beyond[:1], *beyond[-1:]) if beyond else _span(low, high)
            help = f"Its results run from {least} to {most}. Change the row or the dice."
            problems.add("unreachable-row", node.place, f"The roll can never give {missing}.", help)


def _span(low: float, high: float) -> str:
    if math.isinf(low):
        return "every number" if math.isinf(high) else f"up to {high}"
    if math.isinf(high):
        return f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def check_table_fields(context: Context) -> None:
    """A row may read a field that only some events give. The number looked up may not."""
    for id, uses in context.table_uses.items():
        read, given = context.table_fields.get(id, ()), context.fields_given_to(id)
        entry = context.table.tables.get(id)
        operations = operations_in(entry.formula if entry else None)
        looked_up = {name for name in read if Read("event", name) in operations}
        never_given = set(read) - looked_up - given
        for action, node, scope in uses:
            needed = looked_up if action.value is None else set()
            lacking = never_given | needed.difference(scope.fields or ())
            if name := next((name for name in read if name in lacking), None):
                where = f"{scope.event} has no such field" if scope.fields else "there is no event"
                message = f"`{id}` reads `event.{name}`, and here {where}."
                help = "Use it in an event that has the field, or give it a number under `with`."
                scope.error("no-such-field", node, message, help)
