"""Reads a file of any format that can be imported."""

import re
from pathlib import Path

from scarbook.compiler.diagnostics.problems import Problems
from scarbook.compiler.read import files
from scarbook.importing.formats import markdown, sheets, tabletops
from scarbook.importing.found import Document, Unreadable
from scarbook.importing.text import plain

_SAVE_AS = {
    ".xls .ods .numbers": "Save it as .xlsx or .csv.",
    ".doc .docx .odt .rtf .pdf .htm .html": "Copy the table, and paste it into a .txt file.",
    ".yaml .yml": "If it is a pack's file, copy it into the pack's folder.",
}
_CREDIT = re.compile(r"(?i)(author|by|licen[cs]e|source|credit)s? ?: *(\S.{0,200})")
_FENCED = re.compile(r"(\s*)(?:```|~~~).*(\n(?:(?!```|~~~).*\n)*)(?:```|~~~)\s*")
_COLOUR_CODE = re.compile(r"(?:\x1b|\\u001[bB])\[[0-9;]*m")  # of a terminal, also as JSON has it
_LICENCE = re.compile(r"\bCC[- ]?(?:0|BY(?:[- ](?:NC|SA|ND))*(?:[- ][1-4]\.0)?)\b")


def read(path: Path) -> Document:
    document, suffix = Document(files.shown(path)), path.suffix.lower()
    for suffixes, advice in _SAVE_AS.items():
        if suffix in suffixes.split():
            raise document.unreadable(0, f"A {suffix} file cannot be imported. {advice}")
    if suffix in (".xlsx", ".xlsm"):
        sheets.read_workbook(path, document)
    elif suffix in (".csv", ".tsv", ".tab"):
        sheets.read_delimited(_text(path, document), document)
    elif suffix in (".json", ".jsonl", ".db"):
        tabletops.read(_text(path, document), document)
    elif (text := _text(path, document)).lstrip().startswith("!import-table"):
        tabletops.read_commands(text, document)
    elif sheets.is_pasted_sheet(text):
        sheets.read_delimited(text, document)
    else:
        markdown.read(text, document)
    if not document.grids and not document.conditions:
        nothing = (
            "No table was found. A table has a row for each roll, as in `| 1-2 | Torn ear |`, "
            "or is a numbered list."
        )
        raise Unreadable(*document.remarks, document.remark(0, nothing))
    _find_credit(document)
    return document


def _text(path: Path, document: Document) -> str:
    source = files.read(path, problems := Problems())
    if source is None:
        [found] = problems.sorted()
        raise document.unreadable(found.place.line, f"{found.message} {found.help}")
    if "\0" in source.text:
        raise document.unreadable(0, "This is not a text file. Save it as .csv or .txt.")
    text = _COLOUR_CODE.sub("", "\n".join(source.lines)).replace("\xa0", " ")
    fenced = _FENCED.fullmatch(text)  # as when it is copied from a chat or a README
    return fenced[1] + fenced[2] if fenced else text


def _find_credit(document: Document) -> None:
    """In lines such as `Author: …`, where the file has no field for it."""
    prose = "\n".join([document.prose, *(grid.description for grid in document.grids)])
    for line in prose.split("\n"):
        if ":" in line and (credit := _CREDIT.fullmatch(plain(line).lstrip("-#> "))):
            match credit[1].lower():
                case "author" | "by":
                    document.authors = document.authors or [credit[2]]
                case "source" | "credit":
                    document.source = document.source or credit[2]
                case _:
                    document.license = document.license or credit[2]
    if not document.license and (licence := _LICENCE.search(prose)):
        document.license = licence[0]
