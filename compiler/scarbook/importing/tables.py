"""Makes a table of named, numbered rows from a grid."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarbook.compiler.read import limits
from scarbook.compiler.read.spelling import Span
from scarbook.importing import times
from scarbook.importing.dice import die_in, without_die
from scarbook.importing.found import Document, FoundGrid, Unreadable
from scarbook.importing.grids import further_columns, roles_in, whole_grids
from scarbook.importing.headings import Role, aside_in, names_roll, role_of
from scarbook.importing.lead_names import split_names
from scarbook.importing.numbering import NumberedRow, Numbering, Results
from scarbook.importing.text import paragraphs, plain

_WORDED = ("text", "name")
_BLANK = re.compile(r"(?i)[-–—−/]*|n/?a")


class EndingCell(NamedTuple):
    """What a column says of how long a row lasts, or of what cures it."""

    heading: str
    words: str


class ImportedRow(NamedTuple):
    line: int
    spans: tuple[Span, ...]
    name: str
    paragraphs: list[str]
    is_gap: bool  # the source has no row for these numbers
    endings: list[EndingCell]
    cells: dict[str, str]
    table_time: str  # how long it lasts, unless its own words say


class ImportedTable(NamedTuple):
    name: str
    sheet: str
    description: str
    die: str
    is_added_to: bool
    columns: list[str]
    rows: list[ImportedRow]


def tables_in(document: Document, results_of: Results) -> Iterator[ImportedTable]:
    for grid in whole_grids(document):
        if len(grid.rows) > limits.ITEMS_IN_LIST:
            problem = f"A table can have at most {limits.ITEMS_IN_LIST:,} rows. Split it up."
            raise document.unreadable(grid.line, problem, grid.sheet)
        yield _table(grid, document, results_of)


def _table(grid: FoundGrid, document: Document, results_of: Results) -> ImportedTable:
    roles = roles_in(grid)
    if "low" in roles and "high" in roles:
        for _, cells in grid.rows:
            low, high = cells[roles.index("low")], cells[roles.index("high")]
            cells[roles.index("low")] = f"{low} to {high}" if low and high else low or high
        roles[roles.index("low")] = "range"
    numbering = Numbering(grid, document)
    weights = roles.index("weight") if "weight" in roles else None
    if "range" in roles:
        numbering.by_range(roles.index("range"), roles.index("name") if "name" in roles else None)
    else:
        numbering.by_weight(weights)
    if not numbering.rows:
        raise Unreadable(numbering.remark(grid.line, "This table has no rows. Add some."))
    heading = grid.headings[roles.index("range") if "range" in roles else 0]
    is_weighted = "range" not in roles and weights is not None
    die, is_added_to = numbering.die(results_of, is_weighted, heading)
    columns = further_columns(grid, roles)
    if "text" not in roles and len(columns) > 1:
        problem = "No column is plainly the effect, so none runs. Head it “Effect”."
        numbering.flag(grid.line, problem)
    headings = [it for it, role in zip(grid.headings, roles, strict=True) if role in _WORDED]
    duration = _duration(grid, headings, numbering)
    about = [grid.description, *numbering.asides]
    if "range" in roles and heading and not names_roll(heading):
        about.append(f"Rolled as: {heading}")
    about += [each for each in headings if aside_in(each) or times.in_heading(each)]
    return ImportedTable(
        name=_name(grid, heading) or _subject(grid, roles),
        sheet=grid.sheet,
        description="\n\n".join(filter(None, about)),
        die=die,
        is_added_to=is_added_to,
        columns=list(columns.values()),
        rows=list(_rows(numbering.rows, grid.headings, roles, columns, duration)),
    )


def _duration(grid: FoundGrid, headings: list[str], numbering: Numbering) -> str:
    """How long every row lasts, if a heading, the title or the prose around says so."""
    if headed := next(filter(None, map(times.in_heading, [*headings, grid.title])), ""):
        return headed
    said = times.mentioned_in("\n\n".join([grid.description, grid.nearby, *numbering.asides]))
    of_rows = [each for each in said if times.is_of_the_rows(each, without_die(plain(grid.title)))]
    if time := times.shared_by(of_rows):
        taken = f"Rows with no time of their own are given “{time}”, from “{of_rows[0]}”"
        numbering.flag(grid.line, taken)
    elif said:
        advice = "If it is meant for them, add a column headed “Duration”."
        numbering.flag(grid.line, f"No row is given the time in “{(of_rows or said)[0]}” {advice}")
    return time


def _subject(grid: FoundGrid, roles: list[Role | None]) -> str:
    """With no title, a heading of several words says what a table is about."""
    heading = plain(grid.headings[roles.index("text")]) if "text" in roles else ""
    return heading if " " in heading and role_of(heading) is None else ""


def _name(grid: FoundGrid, heading: str) -> str:
    title = plain(grid.title)
    if title and die_in(title, alone=True):
        return ""
    is_named_elsewhere = die_in(heading) or die_in(grid.die, alone=True)
    return (title if is_named_elsewhere else without_die(title)).rstrip(":")


def _name_in(cell: str) -> str:
    """`**Torn Ear.**` loses the stop that only set it off."""
    name = plain(cell)
    return name.rstrip(".:") if cell.startswith("*") else name


def _rows(
    numbered: list[NumberedRow],
    headings: list[str],
    roles: list[Role | None],
    columns: dict[int, str],
    duration: str,
) -> Iterator[ImportedRow]:
    cells = [row.cells or [""] * len(roles) for row in numbered]
    worded = [index for index, role in enumerate(roles) if role == "text"]
    names = [_name_in(row[roles.index("name")]) if "name" in roles else "" for row in cells]
    if worded and not any(names):
        could_be_name = len(worded) == 1 and role_of(headings[worded[0]]) is None
        split = split_names([row[worded[0]] for row in cells], could_be_name)
        names = [name for name, _ in split]
        for own, (_, rest) in zip(cells, split, strict=True):
            own[worded[0]] = rest
    for row, own, name in zip(numbered, cells, names, strict=True):
        further = {index: " ".join(paragraphs(own[index])) for index in columns}
        endings = [
            EndingCell(columns[index], words)
            for index, words in further.items()
            if roles[index] in ("duration", "cure") and not _BLANK.fullmatch(words)
        ]
        words = [
            it for index in worded for it in paragraphs(own[index]) if not _BLANK.fullmatch(it)
        ]
        has_time = any(role_of(ending.heading) == "duration" for ending in endings)
        kept = {columns[index]: words for index, words in further.items() if words}
        time = "" if has_time else duration
        yield ImportedRow(row.line, row.spans, name, words, not row.cells, endings, kept, time)
