"""5etools homebrew: conditions, diseases, statuses and tables."""

import re
from collections.abc import Iterator

from scarbook.importing.dice import die_in
from scarbook.importing.formats.objects import Object
from scarbook.importing.found import Document, FoundCondition, FoundGrid, FoundRow
from scarbook.importing.headings import is_rolled
from scarbook.markdown import as_table, escaped

_CONDITIONS = ("condition", "disease", "status")
_INNERMOST_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_STYLES = {"b": "**", "bold": "**", "i": "*", "italic": "*"}
# Which of a tag's parts, between `|`, is shown if it is there. For most it is the third.
_SHOWN_PART = dict.fromkeys(("dice", "damage", "d20", "hit", "chance", "dc"), 1)
_SHOWN_PART |= dict.fromkeys(("filter", "book", "adventure", "footnote", "color"), 0)
_SHOWN_PART |= dict.fromkeys(("help", "5etools", "area", "note"), 0)
_SHOWN_PART |= {"quickref": 4, "deity": 3, "card": 3, "classFeature": 5, "subclassFeature": 7}
_NARROW = str.maketrans("｛｜｝", "{|}")  # the export widens them, as they would break a tag
_FAR = 10**6  # past this, a row's end stands for "or more"


def is_homebrew(found: Object) -> bool:
    return "rows" in found or any(found.children(kind) for kind in (*_CONDITIONS, "table"))


def read(brew: Object, document: Document) -> None:
    for source in brew.child("_meta").children("sources"):
        document.title = document.title or source.text("full")
        document.authors += [name for name in source.many("authors") if isinstance(name, str)]
        document.source = document.source or source.text("url")
        document.license = document.license or source.text("license")
    reader = _Reader(document)
    for kind in _CONDITIONS:
        for entity in brew.children(kind):
            reader.condition(entity, kind)
    for table in [brew] if "rows" in brew else brew.children("table"):
        grid = reader.grid(table, "")
        if is_rolled(grid):
            document.grids.append(grid)
        else:
            document.flag(table.line, f"“{grid.title}” names no die, so it is kept as prose.")
            document.prose += f"\n\n## {grid.title}\n\n{_as_table(grid)}"
    known = (*_CONDITIONS, "table", "rows", "colLabels", "colStyles")
    others = [key for key in brew if brew.children(key) and key[:1] != "_" and key not in known]
    if others:
        document.flag(0, f"Only conditions and tables are read, not its {', '.join(others)}.")


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document

    def condition(self, entity: Object, kind: str) -> None:
        name, entries = entity.text("name") or kind.title(), entity.many("entries")
        if "_copy" in entity:
            original = entity.child("_copy").text("name")
            self.document.flag(
                entity.line, f"“{name}” is a copy of “{original}”, whose text is elsewhere."
            )
        count = next((i for i, entry in enumerate(entries) if not _is_plain(entry)), len(entries))
        text, further = (self.blocks(part, name) for part in (entries[:count], entries[count:]))
        tag = kind if kind == "disease" else ""
        self.document.conditions.append(
            FoundCondition(_inline(name), entity.line, text, further, tag)
        )

    def grid(self, table: Object, owner: str) -> FoundGrid:
        title = _inline((table.text("name") or table.text("caption") or owner).translate(_NARROW))
        rows = []
        for row in table.many("rows"):
            cells = row.many("row") if isinstance(row, Object) else row
            cells = cells if isinstance(cells, list) else [cells]
            rows.append(FoundRow(table.line, [self.cell(cell, title) for cell in cells]))
        told = [*table.many("intro"), *table.many("footnotes"), *table.many("outro")]
        if table.text("caption") not in ("", table.text("name")) and table.text("name"):
            told.insert(0, table.text("caption"))
        headings = [self.cell(label, title) for label in table.many("colLabels")]
        rolled = re.search(r"\{@dice ([^|{}]*)", str(table.many("colLabels")[:1]))
        is_shown = headings and die_in(headings[0], alone=True)
        die = escaped(rolled[1]) if rolled and not is_shown else ""
        return FoundGrid(title, table.line, headings, rows, die, self.blocks(told, title))

    def cell(self, cell: object, owner: str) -> str:
        if not isinstance(cell, Object) or not (roll := cell.child("roll")):
            return self.blocks([cell], owner)
        if cell.text("entry"):
            return _inline(cell.text("entry"))
        low, high = roll.get("exact", roll.get("min")), roll.get("exact", roll.get("max"))
        if isinstance(high, int | float) and high > _FAR:
            return f"{low}+"
        return f"{low} to {high or 100}" if low != high else f"{low or 100}"

    def blocks(self, entries: list[object], owner: str) -> str:
        return "\n\n".join(
            filter(None, (part for entry in entries for part in self._block(entry, owner)))
        )

    def _block(self, entry: object, owner: str) -> Iterator[str]:
        if not isinstance(entry, Object):
            yield "" if entry is None else _inline(str(entry))
            return
        match entry.text("type"):
            case "table":
                grid = self.grid(entry, owner)
                if is_rolled(grid):
                    self.document.grids.append(grid)
                yield f"See the table {grid.title}." if is_rolled(grid) else _as_table(grid)
            case "list":
                items = (self.blocks([item], owner) for item in entry.many("items"))
                yield "\n".join("- " + item.replace("\n", "\n  ") for item in items)
            case _:
                listed = [*entry.many("entries"), *entry.many("tables")]
                name = _inline(entry.text("name") or entry.text("title")).rstrip(".:")
                text = self.blocks([entry.get("entry"), *listed, entry.get("by")], owner)
                gap = "\n\n" if text.startswith(("-", "|")) else " "
                yield f"**{name}.**{gap}{text}" if name else text


def _is_plain(entry: object) -> bool:
    """A paragraph, or a list of them."""
    if not isinstance(entry, Object):
        return isinstance(entry, str)
    is_group = entry.text("type") in ("list", "entries") and not entry.text("name")
    return is_group and all(map(_is_plain, entry.many("items") + entry.many("entries")))


def _as_table(grid: FoundGrid) -> str:
    rows = [[" ".join(cell.split()) for cell in row.cells] for row in grid.rows]
    return f"{as_table([grid.headings, *rows])}\n\n{grid.description}"


def _inline(text: str) -> str:
    text, count = escaped(text), 1
    while count:
        text, count = _INNERMOST_TAG.subn(_tag, text)
    return text


def _tag(match: re.Match[str]) -> str:
    tag, parts = match[1], match[2].split("\\|")  # the text has been escaped
    if tag in _STYLES:
        return f"{_STYLES[tag]}{match[2].strip()}{_STYLES[tag]}"
    if tag == "link" and parts[1:]:
        return f"[{parts[0]}]({parts[1]})"
    index = _SHOWN_PART.get(tag, 2)
    words = parts[index] if index < len(parts) and parts[index] else parts[0]
    if tag == "dc":
        return f"DC {words}"
    if tag in ("hit", "d20") and words.isdigit():
        return f"+{words}"
    return f"{words} percent" if tag == "chance" and words.isdigit() else words
