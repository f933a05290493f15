"""What every export says: an article for each entry, in passages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scarbook.export.elements import Passage, heading
from scarbook.export.notation import notation
from scarbook.markdown import escaped
from scarbook.table.book import Option, PackDetails, Page
from scarbook.table.conditions import ConditionOrTag, Part
from scarbook.table.entries import Entry, Line, Mention
from scarbook.table.procedures import RollTable, Row, SlotList
from scarbook.table.queries import stage_word, variant_faces
from scarbook.table.root import RulesTable
from scarbook.table.words import capitalised

# Each entry of these sections stands by itself.
APART = ("pages", "conditions", "treatments", "tables", "slots", "rules")
# The entries of these are short, and are gathered under the section's name.
GATHERED = ("tags", "penalties", "options", "values", "events", "rolls", "facts", "types", "units")
_ONLY_IF_DESCRIBED = ("facts", "types", "units")


class GridRow(NamedTuple):
    labels: list[str]  # its range and, if any row has one, its name
    cells: list[list[Passage]]
    low: int | None = None
    high: int | None = None


class Grid(NamedTuple):
    headings: list[str]  # of the labels
    columns: list[str]
    rows: list[GridRow]
    dice: str | None = None  # set if another tool can roll on it


class Article(NamedTuple):
    section: str
    id: str
    name: str
    aliases: tuple[str, ...]
    passages: list[Passage]
    grid: Grid | None = None
    ruling: str = ""

    @property
    def key(self) -> str:
        return f"{self.section}.{self.id}"

    @property
    def with_aliases(self) -> list[Passage]:
        """Its passages, for a format that has no field for other names."""
        names = escaped(", ".join(self.aliases))
        return [f"*Also called {names}.*" if names else "", *self.passages]


def articles(table: RulesTable) -> list[Article]:
    """The last is the credits. A vocabulary's own terms are left out, but for rulings on them."""
    vocabularies = {pack.id for pack in table.packs if pack.vocabulary}

    def is_told(section: str, entry: Entry) -> bool:
        if section in APART or entry.ruling:
            return True
        has_rules = entry.text and section not in _ONLY_IF_DESCRIBED
        is_setting = section == "options"
        return entry.pack not in vocabularies and bool(entry.description or has_rules or is_setting)

    found = [
        _article(section, entry, table)
        for section in APART + GATHERED
        for entry in table.section(section).values()
        if not entry.hidden and is_told(section, entry)
    ]
    credits = [passage for pack in table.packs for passage in _credit(pack)]
    return [*found, Article("credits", "", "Credits", (), credits)]


def title_of(table: RulesTable) -> str:
    return " + ".join(pack.name for pack in named_packs(table))


def named_packs(table: RulesTable) -> list[PackDetails]:
    """Those that no other extends."""
    extended = {id for pack in table.packs for id in pack.extends}
    return [pack for pack in table.packs if pack.id not in extended]


def pages(found: list[Article]) -> dict[str, list[Article]]:
    """By an article's key, or by the name of a section whose entries are gathered."""
    groups = defaultdict(list)
    for article in found:
        groups[article.section if article.section in GATHERED else article.key].append(article)
    return groups


def _article(section: str, entry: Entry, table: RulesTable) -> Article:
    passages: list[Passage] = [entry.description, entry.mechanics]
    grid = None
    passages += _mentions("Options", "options", entry.options, table)
    match entry:
        case Page():
            passages.append(entry.markdown)
        case Option():
            passages += [f"Choices: {escaped(', '.join(entry.one_of))}."] if entry.one_of else []
        case ConditionOrTag():
            passages[:0] = _mentions("Tags", "tags", entry.tags, table)
            passages += _stages_and_variants(entry)
        case RollTable():
            grid = _rows(entry)
        case SlotList():
            grid = _sizes(entry)
    name = capitalised(" ".join(entry.name.split()))
    return Article(section, entry.id, name, entry.aliases, passages, grid, entry.ruling)


def _mentions(label: str, section: str, ids: Sequence[str], table: RulesTable) -> list[Passage]:
    spans: list[str | Mention] = []
    for id in ids:
        mention = Mention(section=section, id=id, text=table.section(section)[id].name)
        spans += [", " if spans else f"{label}: ", mention]
    return [(Line(kind="note", depth=0, spans=(*spans, ".")),)] if spans else []


def _stages_and_variants(condition: ConditionOrTag) -> Iterator[Passage]:
    def told(label: str, part: Part) -> list[Passage]:
        title = f"{label}: {part.name}" if part.name else label
        return [heading(title), part.description, part.mechanics]

    for number, stage in enumerate(condition.stages, 1):
        if stage.name or stage.description or stage.mechanics:
            yield from told(f"{stage_word(condition).capitalize()} {number}", stage)
    faces = variant_faces(condition)
    for number, (variant, own) in enumerate(zip(condition.variants, faces, strict=True), 1):
        shown = f"{own[0]}–{own[-1]}" if own[1:] else own[0]
        label = f"Variant {number}" if condition.question else f"{shown} on a d{faces[-1][-1]}"
        yield from told(label, variant)


def _rows(table: RollTable) -> Grid:
    results = [_result(row, table) for row in table.rows]
    has_results, has_names = any(results), any(row.name for row in table.rows)
    rows = []
    for row, result in zip(table.rows, results, strict=True):
        labels = [row.label, row.name] if has_names else [row.label]
        cells = [result] if has_results else []
        cells += [[cell] for cell in row.cells]
        rows.append(GridRow(labels, cells, row.low if isinstance(row.low, int) else None, row.high))
    is_fixed = all(isinstance(row.low, int | None) for row in table.rows) and not table.cumulative
    dice = notation(table.formula) if table.rolled and is_fixed else None
    first = table.formula_text if table.rolled else capitalised(table.formula_text)
    columns = ["Result", *table.columns] if has_results else list(table.columns)
    return Grid([first, "Name"] if has_names else [first], columns, rows, dice)


def _result(row: Row, table: RollTable) -> list[Passage]:
    # Text with formulas in it comes as a note among the mechanics, put into words.
    text = "" if any(line.kind == "note" for line in row.mechanics) else row.text
    passages: list[Passage] = [passage for passage in (text, row.mechanics) if passage]
    return passages if passages or row.name or table.columns else ["Nothing happens."]


def _sizes(slots: SlotList) -> Grid:
    if len(slots.chart) == 1:  # it is for everyone
        [row] = slots.chart
        return Grid(["Slots"], ["Die"], [GridRow([str(row.size)], [[f"d{row.die}"]])])
    rows = [GridRow([row.label], [[str(row.size)], [f"d{row.die}"]]) for row in slots.chart]
    return Grid([capitalised(slots.formula_text)], ["Slots", "Die"], rows)


def _credit(pack: PackDetails) -> list[Passage]:
    facts = {"By": ", ".join(pack.authors), "Version": pack.version, "Licence": pack.license}
    told = [pack.description, pack.credits]
    told += [f"{label}: {escaped(words)}" for label, words in facts.items() if words]
    told += [escaped(pack.notice or "")]
    return [heading(capitalised(pack.name)), *(told if any(told) else ["No credits are given."])]
