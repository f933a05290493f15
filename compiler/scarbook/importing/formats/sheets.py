"""CSV, TSV and xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from scarbook.compiler.read import limits
from scarbook.importing.dice import die_in
from scarbook.importing.found import Document, FoundGrid, FoundRow, Unreadable
from scarbook.importing.headings import role_of
from scarbook.importing.ranges import is_range
from scarbook.markdown import escaped
from scarbook.naming import id_from

_DECLARED = re.compile(r'"?sep=(.)"?$', re.MULTILINE)
_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|blad|book|mappe|untitled.*)? ?[0-9]*")
_TABLE = re.compile(r"(?i)\b(?:table|chart)\b")
_UNPACKED_BYTES = 8 * limits.FILE_BYTES
_MOST_CELLS = 4 * limits.NODES_IN_FILE
_SAMPLE_ROWS = 50


def is_pasted_sheet(text: str) -> bool:
    """Whether every line, but for a title, has the same three or more cells between tabs."""
    tabs = [line.count("\t") for line in text.split("\n") if line.strip()][1:]
    return len(set(tabs)) == 1 and tabs[0] > 1


def read_delimited(text: str, document: Document) -> None:
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max("\t;,|", key=lambda each: _fit(text, each))
    try:
        rows = list(_rows(text, delimiter, document, is_quoted=True))
    except Unreadable:
        if delimiter != "\t":
            raise
        # Text that is pasted with tabs has quotation marks that are only its own.
        rows = list(_rows(text, delimiter, document, is_quoted=False))
    add_grids(rows, document)
    for grid in document.grids:
        grid.delimiter = delimiter.strip()


def _rows(text: str, delimiter: str, document: Document, is_quoted: bool) -> Iterator[FoundRow]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=delimiter != " ",
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield FoundRow(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        problem = (
            "A quotation mark in this row is never closed, or has more after it. "
            "Put the whole cell in quotes, and write any inside it twice."
        )
        raise document.unreadable(line, problem) from None


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it splits into the same number of cells, and how many of all have a range."""
    rows = []
    with suppress(csv.Error):
        for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
            rows += [cells] if len(cells) > 1 else []
            if len(rows) == _SAMPLE_ROWS:
                break
    ranged = sum(any(map(is_range, cells)) for cells in rows)
    return ranged, max(Counter(map(len, rows)).values(), default=0)


def read_workbook(path: Path, document: Document) -> None:
    try:
        sheets = list(_sheets(path, document))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes
        problem = f"This cannot be read as a workbook ({error}). Open it, and save it as .xlsx."
        raise document.unreadable(0, problem) from None
    for name, rows in sheets:
        add_grids(rows, document, name)


def _sheets(path: Path, document: Document) -> Iterator[tuple[str, list[FoundRow]]]:
    import openpyxl

    too_big = document.unreadable(0, "This workbook is too large. Split it into several.")
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(each.file_size for each in archive.infolist())
    if path.stat().st_size > limits.FILE_BYTES or unpacked > _UNPACKED_BYTES:
        raise too_big
    with (
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as workbook,
        closing(openpyxl.load_workbook(path, read_only=True)) as formulas,
    ):
        cells = 0
        for sheet, as_typed in zip(workbook.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                document.flag(0, "This sheet is hidden, so it is left out.", sheet.title)
                continue
            sheet.reset_dimensions()  # some programs record them wrongly
            as_typed.reset_dimensions()
            rows = []
            for line, values, typed in zip(count(1), sheet.values, as_typed.values):
                if (cells := cells + len(values)) > _MOST_CELLS:
                    raise too_big
                if any(own is None and formula for own, formula in zip(values, typed, strict=True)):
                    problem = "A formula here has no result yet. Open the workbook and save it."
                    raise document.unreadable(line, problem, sheet.title)
                rows.append(FoundRow(line, [_cell(value) for value in values]))
            yield sheet.title, rows


def _cell(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).strip()


def add_grids(rows: Iterable[FoundRow], document: Document, sheet: str = "") -> None:
    """A lone table is named for its sheet or file, unless the row above it is plainly its title."""
    first = len(document.grids)
    _find_grids(rows, document, sheet)
    grids = document.grids[first:]
    label = "" if _UNNAMED.fullmatch(sheet) else escaped(sheet)
    has_name = label or not _UNNAMED.fullmatch(Path(document.file).stem)
    for grid in grids:
        is_plain = die_in(grid.title) or _TABLE.search(grid.title)
        is_same = id_from(grid.title) == id_from(label or Path(document.file).stem)
        if grid.title and has_name and not (grids[1:] or is_plain or is_same):
            problem = f"“{grid.title}” may not be the table's name, so it is in its description."
            document.flag(grid.line, problem, sheet)
            grid.title, grid.description = "", f"{grid.title}\n\n{grid.description}".strip()
        grid.title = grid.title or label


def _find_grids(rows: Iterable[FoundRow], document: Document, sheet: str) -> None:
    """A sheet may have titles and notes around its table, and further tables below it."""
    filled = _without_empty_columns([row for row in rows if any(row.cells)])
    grid, between = None, []
    for row in filled:
        if not _is_numbered(row):
            between.append(row)
            continue
        if grid is None or any(map(_is_headings, between)):
            grid = _start(between, row, document, sheet)
        else:
            grid.rows += between
        grid.rows.append(row)
        between = []
    if grid:
        grid.rows += between
    else:
        _add_unnumbered(filled, document, sheet)


def _without_empty_columns(rows: list[FoundRow]) -> list[FoundRow]:
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    return [FoundRow(line, [cells[i] for i in used if i < len(cells)]) for line, cells in rows]


def _is_numbered(row: FoundRow) -> bool:
    return not _is_headings(row) and _width(row) > 1 and any(map(is_range, row.cells))


def _width(row: FoundRow) -> int:
    return sum(map(bool, row.cells))


def _is_headings(row: FoundRow) -> bool:
    first = row.cells[0]
    return _width(row) > 1 and bool(die_in(first, alone=True) or role_of(first) == "range")


def _start(above: list[FoundRow], first: FoundRow, document: Document, sheet: str) -> FoundGrid:
    """The headings are the last row above that has several cells, or a known word."""
    wide = [index for index, row in enumerate(above) if _width(row) > 1]
    named = [index for index in wide if any(map(role_of, above[index].cells))]
    start = (named or wide or [len(above)])[0 if named else -1]
    headings = above[start].cells if wide else []
    lines = [" ".join(filter(None, row.cells)) for row in above[:start]]
    is_titled = lines and len(lines[0]) < 80 and not re.match(r"#|\w+:", lines[0])
    title = lines.pop(0) if is_titled else ""
    line = above[start].line if wide else first.line
    grid = FoundGrid(title, line, headings, above[start + 1 :], "", "\n\n".join(lines), sheet)
    document.grids.append(grid)
    return grid


def _add_unnumbered(rows: list[FoundRow], document: Document, sheet: str) -> None:
    named = [index for index, row in enumerate(rows[:10]) if any(map(role_of, row.cells))]
    if named and rows[named[0] + 1 :]:
        _start(rows[: named[0] + 1], rows[0], document, sheet).rows = rows[named[0] + 1 :]
        document.grids[-1].headings = rows[named[0]].cells
    elif sheet:
        lines = (" ".join(filter(None, row.cells)) for row in rows)
        document.prose = "\n\n".join([document.prose, *lines]).strip()
    elif len(rows) > 1:
        document.grids.append(FoundGrid("", rows[0].line, [], rows))
