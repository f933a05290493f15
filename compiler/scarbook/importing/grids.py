"""Undoes what printing or saving did to a grid's shape, and finds what each column is for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from scarbook.importing.dice import die_in
from scarbook.importing.found import Document, FoundGrid, FoundRow
from scarbook.importing.headings import Role, names_roll, role_of
from scarbook.importing.lead_names import is_short
from scarbook.importing.ranges import is_range, spans_in
from scarbook.importing.text import plain
from scarbook.table.names import fold

_DITTO = ('"', "”", "〃")


def whole_grids(document: Document) -> list[FoundGrid]:
    for grid in document.grids:
        _mend_split_cells(grid, document)
    return _rejoined(map(_squared, document.grids))


def _mend_split_cells(grid: FoundGrid, document: Document) -> None:
    """A stray comma cuts a sentence in two, and half a rule must not run."""
    longer = [row for row in grid.rows if any(row.cells[len(grid.headings) :])]
    if not grid.headings or grid.sheet or len(longer) == len(grid.rows):
        return
    for line, cells in longer:
        while not cells[-1]:
            cells.pop()
        if not (cuts := _stray_cuts(cells, grid)):
            problem = (
                "This row has more cells than there are headings. If its text has a comma, put "
                "the text in quotes; if it has a `|`, write `\\|`. Or else add a heading."
            )
            raise document.unreadable(line, problem)
        for index in reversed(cuts):
            cells[index - 1 : index + 1] = [f"{cells[index - 1]}{grid.delimiter} {cells[index]}"]
        sign = grid.delimiter.strip()
        document.flag(line, f"This row has too many cells, so a `{sign}` is taken as its text.")


def _stray_cuts(cells: list[str], grid: FoundGrid) -> list[int]:
    """The cells that plainly carry on from the one before, if they account for the surplus."""
    width = len(grid.headings)
    if not grid.delimiter:
        return []
    lower = [index for index in range(2, len(cells)) if cells[index][:1].islower()]
    if len(lower) == len(cells) - width:
        return lower
    # A word or two might be the rest of a name, but a phrase has reached the last column.
    is_in_text = role_of(grid.headings[-1]) == "text" and len(cells[width - 1].split()) > 2
    has_one_text = list(map(role_of, grid.headings)).count("text") == 1
    is_last = (is_in_text and has_one_text) or (width == 2 and not is_range(cells[1]))
    return list(range(width, len(cells))) if is_last else []


def _squared(grid: FoundGrid) -> FoundGrid:
    """With no empty row, as many cells in each as there are headings, and one row a line."""
    width = max([len(grid.headings), *(len(row.cells) for row in grid.rows)])
    rows = [FoundRow(line, cells + [""] * (width - len(cells))) for line, cells in grid.rows]
    headings = grid.headings + [""] * (width - len(grid.headings))
    starts = [index for index, each in enumerate(headings) if each and each == headings[0]]
    halves = [headings[start : start + starts[1]] for start in starts] if starts[1:] else []
    if halves and starts[1] > 1 and all(half == halves[0][: len(half)] for half in halves):
        size = min(map(len, halves))  # printed side by side, to save room
        headings = headings[:size]
        rows = [
            FoundRow(line, cells[start : start + size]) for start in starts for line, cells in rows
        ]
    rows = [row for row in rows if any(row.cells)]
    for index in range(len(headings)):
        dittos = [pair for pair in pairwise(rows) if pair[1].cells[index] in _DITTO]
        for above, row in dittos if len(dittos) > 1 else ():
            row.cells[index] = above.cells[index]
    return replace(grid, headings=headings, rows=rows)


def _rejoined(grids: Iterator[FoundGrid]) -> list[FoundGrid]:
    """A table that a page break has cut in two is one."""
    whole: list[FoundGrid] = []
    for grid in grids:
        last = whole[-1] if whole else None
        if last and last.headings == grid.headings and _follows(last, grid):
            last.rows += grid.rows
            last.nearby = f"{last.nearby}\n\n{grid.nearby}"
            last.description = f"{last.description}\n\n{grid.description}"
        else:
            whole.append(grid)
    return whole


def _follows(first: FoundGrid, second: FoundGrid) -> bool:
    if not (first.rows and second.rows):
        return False
    end, start = spans_in(first.rows[-1].cells[0]), spans_in(second.rows[0].cells[0])
    return bool(
        end and start and start[0][0] not in (None, 1) and (end[-1][1] or 0) + 1 == start[0][0]
    )


def roles_in(grid: FoundGrid) -> list[Role | None]:
    """By their headings, and where those say nothing, by what they hold."""
    roles = [role_of(heading) for heading in grid.headings]
    filled = [
        [row.cells[index] for row in grid.rows if row.cells[index]] for index in range(len(roles))
    ]
    numeric = [i for i, cells in enumerate(filled) if 2 * sum(map(is_range, cells)) > len(cells)]
    has_ends = "low" in roles and "high" in roles
    numbers = None if has_ends else _range_column(grid, roles, filled, numeric)
    for index, role in enumerate(roles):
        is_spare = role == "range" or (role in ("low", "high") and not has_ends)
        if index == numbers:
            roles[index] = "range"
        elif is_spare or (role == "name" and "name" in roles[:index]):
            roles[index] = None
    worded = [i for i, role in enumerate(roles) if role in (None, "text") and filled[i]]
    worded = [index for index in worded if index not in numeric]
    if "name" not in roles and len(worded) > 1:
        # `Result` is often the name, and `Severity` repeats itself where names do not.
        headings = [plain(heading).lower() for heading in grid.headings]
        likely = [i for i in worded if roles[i] is None or headings[i] == "result"]
        likely = [
            i for i in likely if _are_short(filled[i]) and 2 * len(filled[i]) > len(grid.rows)
        ]
        varied = [i for i in likely if 2 * len(set(filled[i])) > len(filled[i])]
        if varied or likely[:1] == worded[:1]:
            roles[(varied or likely)[0]] = "name"
    unknown = [index for index in worded if roles[index] is None]
    longer = [index for index in unknown if not _are_short(filled[index])] or unknown
    if "text" not in roles and len(longer) == 1:
        roles[longer[0]] = "text"
    return roles


def _range_column(
    grid: FoundGrid, roles: list[Role | None], filled: list[list[str]], numeric: list[int]
) -> int | None:
    """One headed by a die, then by `Roll`, then by `#`; or else an unheaded one of numbers."""
    headed = [
        index
        for index, heading in enumerate(grid.headings)
        if names_roll(heading) and any(map(is_range, filled[index]))
    ]
    with_die = [index for index in headed if die_in(grid.headings[index])]
    rolled = [index for index in headed if "roll" in grid.headings[index].lower()]
    unheaded = [i for i in numeric if roles[i] != "weight" and (i == 0 or not any(grid.headings))]
    return next(iter(with_die + rolled + headed + unheaded), None)


def _are_short(cells: list[str]) -> bool:
    return 5 * sum(is_short(plain(cell)) for cell in cells) >= 4 * len(cells)


def further_columns(grid: FoundGrid, roles: list[Role | None]) -> dict[int, str]:
    """Their headings, each unlike the others."""
    columns: dict[int, str] = {}
    for index, role in enumerate(roles):
        is_further = role in (None, "duration", "cure") or (role == "weight" and "range" in roles)
        if is_further and any(row.cells[index] for row in grid.rows):
            heading = plain(grid.headings[index]) or f"Column {index + 1}"
            is_twin = fold(heading) in map(fold, columns.values())
            columns[index] = f"{heading} ({index + 1})" if is_twin else heading
    return columns
