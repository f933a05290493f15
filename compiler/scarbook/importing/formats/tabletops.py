"""The tables of Foundry and Roll20, told apart from each other and from 5etools homebrew."""

import html
import json
import re

from scarbook.importing.formats import fivetools
from scarbook.importing.formats.objects import Object, decoded
from scarbook.importing.found import Document, FoundGrid, FoundRow
from scarbook.markdown import escaped

# `@UUID[…]{words}`, `&Reference[words]` and `[[/r 1d6]]{words}`
_ENRICHER = re.compile(
    r"(?:(?:@|&amp;|&)\w+\[(?P<target>[^\]\n]*)\]|\[\[(?P<command>/\w+ )?(?P<roll>[^\]\n]*)\]\]+)"
    r"(?:\{(?P<label>[^{}\n]*)\})?"
)
_NO_END = 999_999  # Foundry's ranges have two ends, so a far one stands for none


def read(text: str, document: Document) -> None:
    try:
        objects = decoded(text)
    except json.JSONDecodeError as error:
        problem = f"This is not JSON ({error.msg}, at column {error.colno}). Export it again."
        raise document.unreadable(error.lineno, problem) from None
    except (RecursionError, ValueError):
        raise document.unreadable(0, "This JSON is too deeply nested, or damaged.") from None
    for found in objects:
        inner = found.child("table")  # as Roll20's exporters wrap it
        if "results" in found:
            document.grids.append(_foundry(found))
        elif "items" in found or "items" in inner:
            document.grids.append(_roll20(inner or found))
        elif fivetools.is_homebrew(found):
            fivetools.read(found, document)
        else:
            problem = (
                "This is not a Foundry table (with `results`), a Roll20 table (with `items`) or "
                "5etools homebrew (with `table`, `condition`, `disease` or `status`)."
            )
            document.flag(found.line, problem)


def _foundry(table: Object) -> FoundGrid:
    rows: dict[str, FoundRow] = {}
    results = table.children("results")
    ranges = [_range(result) for result in results]
    is_weighted = not any(ranges) or (len(results) > 1 and len(set(ranges)) == 1)
    for place, (result, span) in enumerate(zip(results, ranges, strict=True)):
        name = escaped(result.text("name"))
        words = _from_html(result.text("description") or result.text("text"))
        number = (result.text("weight") or "1") if is_weighted else span
        key = span if span and not is_weighted else f"#{place}"
        row = rows.setdefault(key, FoundRow(result.line, [number, name, ""]))
        # Foundry draws every result that has the number, so those with one range are one row.
        further = name if name != row.cells[1] else ""
        row.cells[2] = "\n\n".join(filter(None, [row.cells[2], further, words]))
    is_newer = any("description" in result for result in results)
    headings = ["Weight" if is_weighted else "Roll", "Name", "Result" if is_newer else ""]
    title, description = escaped(table.text("name")), _from_html(table.text("description"))
    die = "" if is_weighted else escaped(table.text("formula"))
    return FoundGrid(title, table.line, headings, [*rows.values()], die, description)


def _range(result: Object) -> str:
    ends = list(map(str, result.many("range")))
    if len(ends) == 2 and ends[1].isdecimal() and int(ends[1][:9]) >= _NO_END:
        return f"{ends[0]}+"
    if len(ends) == 2 and ends[0] == str(-_NO_END):
        return f"up to {ends[1]}"
    return " to ".join(ends)


def _from_html(text: str) -> str:
    from markdownify import markdownify

    text = _ENRICHER.sub(_enriched_words, text)
    if "<" not in text:
        return escaped(html.unescape(text))
    return markdownify(text, heading_style="ATX", escape_misc=True, bullets="-").strip()


def _enriched_words(match: re.Match[str]) -> str:
    if match["label"]:
        return match["label"]
    if match["target"] is not None:
        return " ".join(word for word in match["target"].split() if not word.startswith("apply="))
    words = re.sub(r"\b\w+=", "", match["roll"].partition("#")[0]).strip()
    command = (match["command"] or "").strip("/ ")
    return f"{words} {command}" if command in ("save", "check") else words


def _roll20(table: Object) -> FoundGrid:
    items = table.children("items")
    rows = [FoundRow(item.line, [item.text("weight") or "1", item.text("name")]) for item in items]
    return FoundGrid(_title(table.text("name")), table.line, ["Weight", ""], rows)


def read_commands(text: str, document: Document) -> None:
    """The chat commands that Roll20's TableExport script writes."""
    grids: dict[str, FoundGrid] = {}
    for line, command in enumerate(text.split("\n"), 1):
        match re.split(r"\s+--", command.strip().removesuffix("--").strip()):
            case ["!import-table-item", table, words, *rest]:
                grid = grids.setdefault(table, FoundGrid(_title(table), line, ["Weight", ""], []))
                grid.rows.append(FoundRow(line, [rest[0] if rest else "1", words]))
            case [first, *_] if first not in ("", "!import-table"):
                document.flag(line, "This is not a whole `!import-table-item`, so it is left out.")
    document.grids += grids.values()


def _title(name: str) -> str:
    """Roll20 allows no space in the name of a table."""
    return escaped(name if " " in name else name.replace("-", " "))
