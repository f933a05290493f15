"""A table as a 5etools homebrew file: conditions, tables, variant rules and credits."""

import re
from collections import defaultdict

from scarbook.export import articles
from scarbook.export.articles import GATHERED, Article, Grid, GridRow
from scarbook.export.elements import JsonObject
from scarbook.export.fivetools_entries import Content, Converter, inert, one_entry, section
from scarbook.export.notation import as_printed
from scarbook.naming import UniqueNames
from scarbook.table.root import RulesTable

START = re.compile(rb'\{\s*"_meta": \{\s*"sources": \[\s*\{\s*"json": "Scarbook-')
_KINDS = {"conditions": "condition", "tables": "table", "slots": "table"}
_NO_END = 2**53 - 1


def homebrew(table: RulesTable, now: int) -> JsonObject:
    """`now` is in seconds since 1970."""
    source = _source(table)
    dates = {"dateAdded": now, "dateLastModified": now}
    *found, credits = articles.articles(table)
    pages = articles.pages([*found, credits])
    # 5etools finds an entity by its name, whatever the case, so no two may share one.
    names: dict[str, UniqueNames] = defaultdict(lambda: UniqueNames("{} ({})"))
    titles, links = {}, dict[str, str]()
    for page in (credits.key, *articles.pages(found)):
        first = pages[page][0]
        kind = _KINDS.get(first.section, "variantrule")
        name = names[kind].claim(inert(page.title() if page in GATHERED else first.name, True))
        titles[page] = kind, name
        links |= {each.key: f"{kind} {name}|{source['json']}" for each in pages[page]}
    converter, entities = Converter(links), defaultdict(list)
    for page, members in pages.items():
        kind, name = titles[page]
        body = _body(converter, name, members)
        entities[kind].append({"name": name, "source": source["json"], **body})
    return {"_meta": {"sources": [source], "edition": "classic", **dates}, **entities}


def _source(table: RulesTable) -> JsonObject:
    named = articles.named_packs(table)
    ids = "+".join(pack.id for pack in named)
    words = [word for pack in named for word in pack.id.split("-")]
    authors = dict.fromkeys(inert(author) for pack in table.packs for author in pack.authors)
    return {
        # An id is ASCII, has six characters or more, and must not be an official one.
        "json": "Scarbook-" + (ids if ids.isascii() else ids.encode("punycode").decode()),
        "abbreviation": ("".join(word[0] for word in words) if words[1:] else ids)[:6].upper(),
        "full": inert(articles.title_of(table)),
        "version": inert(named[-1].version or "1"),
        **({"authors": list(authors)} if authors else {}),
    }


def _body(converter: Converter, name: str, members: list[Article]) -> JsonObject:
    def told(article: Article) -> list[Content]:
        passages = article.passages if article.section == "conditions" else article.with_aliases
        ruling = converter.entries([article.ruling]) if article.ruling else []
        return converter.entries(passages) + section("Ruling", ruling, "inset")

    article = members[0]
    if article.section in GATHERED:
        parts = [part for each in members for part in section(inert(each.name), told(each))]
        return {"ruleType": "V", "entries": parts}
    entries = told(article)
    if article.grid:
        intro = {"intro": entries} if entries else {}
        return {"caption": name, **intro, **_grid(converter, article.grid)}
    head: JsonObject = {}
    if article.section not in ("conditions", "credits"):
        head["ruleType"] = "V"
    elif article.aliases:
        head["alias"] = list(dict.fromkeys(map(inert, article.aliases)))
    return head | {"entries": entries or ["It has no rules of its own."]}


def _grid(converter: Converter, grid: Grid) -> JsonObject:
    # 5etools takes a row that ends at 0 to end at 100, so such a roll is raised past it.
    ends = [end for row in grid.rows for end in (row.low, row.high) if end is not None]
    raised = 1 - min(ends) if 0 in ends else 0
    labels = [inert(each) for each in (*grid.headings, *grid.columns)]
    if grid.dice:
        rolled = f"{grid.dice} + {raised}" if raised else grid.dice
        labels[0] = f"{{@dice {rolled}|{as_printed(grid.dice)}}}"
    rows = [
        [
            _roll_cell(row, raised) if grid.dice else inert(row.labels[0]),
            *map(inert, row.labels[1:]),
            *(one_entry(converter.entries(cell)) for cell in row.cells),
        ]
        for row in grid.rows
    ]
    styles = {"colStyles": ["col-2 text-center", "col-10"]} if len(labels) == 2 else {}
    return {"colLabels": labels, **styles, "rows": rows}


def _roll_cell(row: GridRow, raised: int) -> JsonObject:
    low = -_NO_END if row.low is None else row.low + raised
    high = _NO_END if row.high is None else row.high + raised
    return {"type": "cell", "roll": {"min": low, "max": high}, "entry": inert(row.labels[0])}
