"""What a file holds, whatever its format. All text in it is Markdown."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Remark(NamedTuple):
    """Something to tell the user about a place in a file. Line 0 is the whole file."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}" if self.line else f"{self.file}: {self.text}"


class Unreadable(Exception):
    """Nothing can be imported until these are mended."""

    def __init__(self, *remarks: Remark) -> None:
        super().__init__("\n".join(map(str, remarks)))
        self.remarks = remarks


class FoundRow(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class FoundGrid:
    """Rows and columns, before it is known what each column is for."""

    title: str
    line: int
    headings: list[str]  # empty if it has none
    rows: list[FoundRow]
    die: str = ""  # text that may name the die, besides the title and the headings
    description: str = ""
    sheet: str = ""  # the part of a workbook that it is on
    nearby: str = ""  # prose in the same section, which is kept elsewhere
    delimiter: str = ""  # what splits its cells, if that may also be typed within one


class FoundCondition(NamedTuple):
    """A condition that a file sets out by itself."""

    name: str
    line: int
    text: str
    further: str  # sections and tables, whose sentences hold only in part of it
    tag: str


@dataclass
class Document:
    file: str
    title: str = ""
    grids: list[FoundGrid] = field(default_factory=list)
    conditions: list[FoundCondition] = field(default_factory=list)
    prose: str = ""  # whatever is in neither
    authors: list[str] = field(default_factory=list)
    license: str = ""
    source: str = ""
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, line: int, text: str, sheet: str = "") -> Remark:
        return Remark(f"{self.file} [{sheet}]" if sheet else self.file, line, text)

    def flag(self, line: int, text: str, sheet: str = "") -> None:
        self.remarks.append(self.remark(line, text, sheet))

    def unreadable(self, line: int, text: str, sheet: str = "") -> Unreadable:
        return Unreadable(self.remark(line, text, sheet))
