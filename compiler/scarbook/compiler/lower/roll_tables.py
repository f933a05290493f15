"""Tables, and the ranges of rows, which slot lists have too."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from scarbook.compiler.lower import literals, members, prose
from scarbook.compiler.lower.bookkeeping import keep, kept
from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.formulas import formula, infer, optional, word_as
from scarbook.compiler.lower.kinds import ANY, FLAG, NUMBER, POOL, Typed
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.lower.selectors import selectors, with_self
from scarbook.compiler.lower.verbs import actions
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Actions, Consult, If, Tell
from scarbook.table.formulas import Formula, both, call
from scarbook.table.names import fold
from scarbook.table.nodes import replace
from scarbook.table.procedures import Cell, ListSize, RollTable, Row

R = TypeVar("R", Row, ListSize)
_ACROSS = kept("column")


class _Column(NamedTuple):
    heading: str
    test: Formula  # whether it is the one that applies, in a table with a second axis


def roll_table(scope: Scope, about: About) -> RollTable:
    node = scope.entry.node
    scope = scope.in_any_event(dice=True)
    subject = selectors(node["self"], scope) if "self" in node else ()
    if "self" in node:
        scope = with_self(subject, scope)
    key = scope.one_of(node, ("roll", "lookup"), "A table")
    looked_up = formula(node[key], scope, NUMBER)
    across = infer(node["across"], scope) if "across" in node else None
    scope.needs(node, "across", "columns")
    columns = each(node.many("columns"), _column, across, scope)
    inner = scope._replace(lets=members.roll_lets("total"))
    pick = across.formula if across else None
    if across and across.kind == POOL:
        pick = call("sum", pick)
    rows = each(node.many("rows"), _rows, columns, pick, inner)
    is_whole = len(rows) == len(node.many("rows"))
    return RollTable(
        **about,
        formula=looked_up,
        rolled=key == "roll",
        cumulative=node.flag("cumulative"),
        rows=in_order(node["rows"], scope, tuple(_with_pairs_as_ends(rows)), is_whole),
        columns=tuple(column.heading for column in columns),
        across=pick,
        subject=subject,
    )


def _column(node: Node, across: Typed | None, scope: Scope) -> _Column:
    heading = " ".join(node.raw.split())
    if across is None or across.kind == ANY:
        return _Column(heading, None)
    if across.kind in (NUMBER, POOL):
        low, high = literals.span(node, scope)
        above = low is None or call(">=", _ACROSS, low)
        test = both(above, high is None or call("<=", _ACROSS, high))
        return _Column(heading, both(call("!=", _ACROSS, None), test))
    if across.kind == FLAG:
        return _Column(heading, call("==", _ACROSS, formula(node, literals.fixed(scope), FLAG)))
    word = word_as(heading, across.kind, node, scope).formula
    return _Column(heading, call("==", call("fold", _ACROSS), call("fold", word)))


def _rows(
    node: Node, columns: tuple[_Column, ...], across: Formula, scope: Scope
) -> list[tuple[Row, Node]]:
    """A row for each of its ranges."""
    row = _row(node, columns, across, scope)
    if scope.one_of(node, ("range", "from"), "A row") == "from":
        start = formula(node["from"], scope._replace(lets={}, dice=False), NUMBER)
        return [(replace(row, low=start), node["from"])]
    written = node["range"]
    ranges = ((item, piece) for item in written.many() for piece in spelling.each_range(item.raw))
    spans = spelling.joined(literals.span(item.holding(it, it), scope) for item, it in ranges)
    return [(replace(row, low=low, high=high), written) for low, high in spans]


def _with_pairs_as_ends(rows: Sequence[list[tuple[Row, Node]]]) -> Iterator[tuple[Row, Node]]:
    """`[1, 3]` is 1 to 3, as Foundry writes it, unless another row has what lies between."""
    starts = sorted(row.low for row, _ in chain.from_iterable(rows) if isinstance(row.low, int))
    for parts in rows:
        match [item.value for _, written in parts[1:2] for item in written.many()]:
            case [int(low), int(high)] if low < high == starts[bisect_right(starts, low)]:
                yield replace(parts[0][0], high=high), parts[0][1]
            case _:
                yield from parts


def _row(node: Node, columns: tuple[_Column, ...], across: Formula, scope: Scope) -> Row:
    own, cells = actions(node, "do", scope), _written_cells(node, columns, scope)
    prompt = prose.template(node["text"], scope) if "text" in node else None
    name = " ".join((node.text("name") or "").split())
    own_cells = tuple(_cell(cell, across is not None, scope) for cell in cells)
    parts: list[Formula] = [_as_sentence(name), prompt]
    if across is None:
        for column, cell in zip(columns, own_cells, strict=True):
            parts += [_headed(column.heading, cell.prompt)]
    do: Actions = (*_telling(parts), *own)
    if across is not None:
        do += (keep(_ACROSS, across),)
        for column, cell in zip(columns, own_cells, strict=True):
            do += (If(test=column.test, then=(*_telling([cell.prompt]), *cell.own)),)
    reroll = optional(node, "reroll_when", scope, FLAG)
    if reroll is not None:
        do = (If(test=reroll, then=(Consult(table=scope.entry.id),), otherwise=do),)
    return Row(
        low=None,
        high=None,
        name=name,
        text=prose.markdown(node.get("text"), scope),
        cells=tuple(prose.markdown(_words(cell), scope) for cell in cells),
        rerolls=reroll is not None,
        do=do,
        reroll_when=reroll,
        prompt=prompt,
        own=own,
        own_cells=own_cells,
        do_text=prose.markdown(node.get("do_text"), scope),
    )


def _written_cells(row: Node, columns: tuple[_Column, ...], scope: Scope) -> list[Node]:
    """The row's cell in each column. One that it lacks is empty."""
    headings = [fold(column.heading) for column in columns]
    cells = [row.holding(None)] * len(columns)
    for key, cell in row.pairs("cells").items():
        if fold(key) in headings:
            cells[headings.index(fold(key))] = cell
        elif len(columns) == len(scope.entry.node.many("columns")):
            message = f"This table has no column `{key}`."
            help = "Add it to the table's `columns:`."
            scope.library.unknown(cell.key.place, key, message, [c.heading for c in columns], help)
    return cells


def _words(cell: Node) -> Node | None:
    return cell if cell.is_scalar and cell.value is not None else cell.get("text")


def _cell(node: Node, may_act: bool, scope: Scope) -> Cell:
    if "do" in node and not may_act:
        message = "Every column of this table applies, so a cell is only words."
        help = "Move this to the row's `do`, or say under `across` what picks the column."
        scope.error("conflicting-keys", node["do"].key, message, help)
    words = _words(node)
    prompt = None if words is None else prose.template(words, scope)
    return Cell(prompt=prompt, own=actions(node, "do", scope))


def _as_sentence(text: str) -> str:
    return text if text[-1:] in ".!?" else f"{text}."


def _headed(heading: str, prompt: Formula) -> Formula:
    if isinstance(prompt, str):
        return _as_sentence(f"{heading}: {prompt}") if prompt.strip("-–— ") else None
    return prompt and call("join", f"{heading}: ", prompt)


def _telling(parts: list[Formula]) -> Actions:
    said = [part for part in parts if part]
    if len(said) > 1:
        spaced = chain.from_iterable((part, " ") for part in said)
        return (Tell(text=call("join", *spaced)),)
    return tuple(Tell(text=part) for part in said)


def in_order(
    written: Node, scope: Scope, rows: tuple[tuple[R, Node], ...], is_whole: bool
) -> tuple[R, ...]:
    """Sorts rows and, if none is faulty, hands their ranges to the check of coverage.

    Each comes with the place of its range. Where one starts at a formula, they stay as written.
    """
    if not written.many() and not written.damaged:
        scope.error("missing-key", written, "There are no rows.", "Add at least one.")
    fixed = [(row.low, row, node) for row, node in rows if isinstance(row.low, int | None)]
    if len(fixed) < len(rows):
        return tuple(row for row, _ in rows)
    fixed.sort(key=lambda each: (each[0] is not None, each[0]))
    ordered, ranges = [], []
    for position, (low, row, node) in enumerate(fixed):
        following = fixed[position + 1][0] if position + 1 < len(fixed) else None
        if node.key.raw == "from" and low is not None and following is not None:
            row = replace(row, high=max(low, following - 1))
        ordered.append(row)
        ranges.append((low, row.high, node))
    if is_whole and not written.damaged:
        scope.context.rows[scope.entry] = ranges
    return tuple(ordered)
