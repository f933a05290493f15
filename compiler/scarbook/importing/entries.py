"""Makes the entries of a pack from what a file holds, as the data of its YAML."""

from collections import ChainMap, Counter
from dataclasses import dataclass, field
from pathlib import Path

from scarbook.compiler.read import limits
from scarbook.importing.found import Document, FoundCondition, Remark
from scarbook.importing.parties import THE_TARGET, Bearer, bearer_of
from scarbook.importing.ranges import written
from scarbook.importing.row_sentences import PackKeys, RowReader
from scarbook.importing.sorting import Lasting, SortedRow
from scarbook.importing.tables import ImportedRow, ImportedTable
from scarbook.importing.text import as_page, as_prose, paragraphs, plain
from scarbook.naming import UniqueNames, id_from, title_from
from scarbook.table.names import fold

_QUOTED = 60  # characters of a sentence, in a remark


@dataclass
class Entries:
    """What one file comes to."""

    tables: dict[str, PackKeys] = field(default_factory=dict)
    conditions: dict[str, PackKeys] = field(default_factory=dict)
    events: dict[str, PackKeys] = field(default_factory=dict)
    pages: dict[str, PackKeys] = field(default_factory=dict)
    rows: int = 0
    sentences: int = 0
    running: int = 0
    unread: list[Remark] = field(default_factory=list)


class EntryMaker:
    def __init__(self, document: Document, reader: RowReader, ids: dict[str, UniqueNames]) -> None:
        self.document, self.reader, self.ids = document, reader, ids
        self.title = document.title or title_from(Path(document.file).stem)
        self.made = Entries()
        self.endless: list[Remark] = []  # the ends that are not understood

    def entries(self, tables: list[ImportedTable]) -> Entries:
        self.reader.tables = {}
        for condition in self.document.conditions:
            self._stated_condition(condition)
        names = [table.name or self.title for table in tables]
        ids = [self._id("tables", name) for name in names]
        counts = Counter(map(fold, names))
        by_name = {fold(it): id for it, id in zip(names, ids, strict=True) if counts[fold(it)] == 1}
        for table, name, id in zip(tables, names, ids, strict=True):
            # A row that rolled on its own table might never stop.
            self.reader.tables = ChainMap({fold(name): ""}, by_name)
            self._table(table, name, id)
        if self.endless:
            first, *others = self.endless
            rows = f"this and {len(others)} more like it" if others else "this"
            problem = f"“{_cut(first.text)}” is not understood, so {rows} must be ended by hand."
            self.document.remarks.append(first._replace(text=problem))
        if text := as_page(self.document.prose):
            for start in range(0, len(text), limits.TEXT_LENGTH):
                id = self._id("pages", f"about {self.title}")
                part = text[start : start + limits.TEXT_LENGTH]
                self.made.pages[id] = {"name": f"About {self.title}", "text": part}
        return self.made

    def _id(self, section: str, name: str) -> str:
        return self.ids[section].claim(id_from(name) or section.removesuffix("s"))

    def _stated_condition(self, stated: FoundCondition) -> None:
        name = plain(stated.name)
        found = SortedRow(self.reader, name, paragraphs(stated.text), is_condition=True)
        self._count(found, stated.line, "", name)
        keys = self.made.conditions[self._condition(name, found.conditions[0], found.description)]
        if stated.further:
            parts = (keys.get("description"), as_page(stated.further))
            keys["description"] = "\n\n".join(str(part) for part in parts if part)
            problem = f"{name}: its sections and tables are kept as description, and do not run."
            self.made.unread.append(self.document.remark(stated.line, problem))
        if stated.tag in self.ids["tags"].taken:
            keys["tags"] = stated.tag

    def _table(self, table: ImportedTable, name: str, id: str) -> None:
        bearer = bearer_of(paragraph for row in table.rows for paragraph in row.paragraphs)
        keys: PackKeys = {
            "name": name,
            "description": as_page(table.description),
            "roll": table.die,
            "columns": table.columns,
            "rows": [self._row(row, name, table.sheet, bearer) for row in table.rows],
        }
        self.made.tables[id] = _filled(keys)
        if bearer is THE_TARGET:
            advice = f"The rules of {name} fall on the target, so roll it for the one who is hit."
            self.document.flag(table.rows[0].line, advice, table.sheet)
        if table.is_added_to:  # rows past the dice are allowed only if some action adds to the roll
            self.made.events[self._id("events", f"roll {id}").replace("-", "_")] = {
                "name": f"Roll on {name}",
                "fields": {"plus": {"type": "number", "default": 0}},
                "do": {"table": id, "plus": "event.plus"},
            }

    def _row(self, row: ImportedRow, table: str, sheet: str, bearer: Bearer) -> PackKeys:
        if row.is_gap:
            return {"range": written(row.spans), "text": "The source has no row for this roll."}
        name = row.name or f"{table} {written(row.spans)}"
        found = SortedRow(self.reader, name, row.paragraphs, row.endings, row.table_time, bearer)
        self._count(found, row.line, sheet, row.name or f"Row {written(row.spans)}")
        self.made.rows += 1
        text = _as_prompt(" ".join(found.description))
        if len(text) > limits.PROMPT_LENGTH and not found.conditions:
            found.conditions.append(Lasting(endings={"duration": "instant"}, has_end=True))
        actions = list(found.actions)
        for place, lasting in enumerate(found.conditions):
            title = f"{name} ({place + 1})" if place else name
            id = self._condition(title, lasting, [] if place else found.description)
            actions.append({"inflict": id})
        keys: PackKeys = {
            "range": written(row.spans),
            "name": row.name,
            "text": "" if found.conditions else text,
            "cells": {heading: _as_prompt(words) for heading, words in row.cells.items()},
            "do": actions,
        }
        return _filled(keys)

    def _condition(self, name: str, lasting: Lasting, description: list[str]) -> str:
        id = self._id("conditions", name)
        keys: PackKeys = {
            "name": name,
            "description": "\n\n".join(map(as_prose, description)),
            "effects": lasting.effects,
            "notes": [as_prose(note) for note in lasting.notes],
            **lasting.endings,
            "intended": "" if lasting.has_end else "no-end",
        }
        self.made.conditions[id] = _filled(keys)
        return id

    def _count(self, found: SortedRow, line: int, sheet: str, name: str) -> None:
        self.made.sentences += found.sentences
        self.made.running += found.running
        if found.unread_end:
            self.endless.append(self.document.remark(line, found.unread_end, sheet))
        if found.unread:
            first, *others = found.unread
            more = f" and {len(others)} more" if others else ""
            quoted = f"{name}: “{_cut(first)}”{more}"
            self.made.unread.append(self.document.remark(line, quoted, sheet))


def _cut(words: str) -> str:
    return words if len(words) <= _QUOTED else f"{words[: _QUOTED - 1]}…"


def _as_prompt(words: str) -> str:
    """In a row's text, one brace would start a formula."""
    return as_prose(words).replace("\\{", "{").replace("{", "{{").replace("}", "}}")


def _filled(keys: PackKeys) -> PackKeys:
    return {key: value for key, value in keys.items() if value not in ("", [], {})}
