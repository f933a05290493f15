"""The rules as documents for Foundry's Import Data: a journal, and each table that it can roll."""

import html
import json
from collections.abc import Iterable, Mapping
from hashlib import sha256

from scarbook.export.articles import GATHERED, Article, Grid, GridRow, articles, pages, title_of
from scarbook.export.elements import Element, JsonObject, Passage, Span, blocks, key_of
from scarbook.naming import UniqueNames, file_name_for
from scarbook.table.root import RulesTable

NO_END = 999_999  # Foundry's ranges have two ends
_STATS = {"coreVersion": "13.344"}
_SORT_STEP = 100_000
_WIDE_BRACES = str.maketrans("{}", "｛｝")


def documents(table: RulesTable) -> dict[str, bytes]:
    """By their paths."""
    found, title, names = articles(table), title_of(table), UniqueNames("{} ({})")
    conditions = {it.name: it for it in found if it.section == "conditions"}
    made = {"journal.json": _journal(title, found)}
    for article in found:
        if article.grid and article.grid.dice:
            path = f"tables/{names.claim(file_name_for(article.name))}.json"
            made[path] = _roll_table(_id(title, article.key), article, article.grid, conditions)
    return {
        path: json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"
        for path, document in made.items()
    }


def _id(*parts: object) -> str:
    """The same in every export, so that links to a page outlive importing it again."""
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _journal(title: str, found: list[Article]) -> JsonObject:
    groups = pages(found)
    links = {it.key: _id(group) for group, members in groups.items() for it in members}
    id, made = _id(title), []
    for place, (group, members) in enumerate(groups.items(), 1):
        is_gathered = group in GATHERED
        parts = (
            (f"<h2>{_text(it.name)}</h2>" if is_gathered else "") + _article(it, links)
            for it in members
        )
        made.append(
            {
                "_id": _id(group),
                "name": group.title() if is_gathered else members[0].name,
                "type": "text",
                "title": {"show": True, "level": 1},
                "text": {"format": 1, "content": "".join(parts)},
                "sort": place * _SORT_STEP,
                "_key": f"!journal.pages!{id}.{_id(group)}",
            }
        )
    return {
        "_id": id,
        "name": title,
        "pages": made,
        "categories": [],
        "_stats": _STATS,
        "_key": f"!journal!{id}",
    }


def _article(article: Article, links: Mapping[str, str]) -> str:
    grid = _grid(article.grid, links) if article.grid else ""
    ruling = _html(["**Ruling**", article.ruling], links) if article.ruling else ""
    ruling = ruling and f"<blockquote>{ruling}</blockquote>"
    return _html(article.with_aliases, links) + grid + ruling


def _grid(grid: Grid, links: Mapping[str, str]) -> str:
    rows = []
    for row in grid.rows:
        cells = [*map(_text, row.labels), *(_html(cell, links) for cell in row.cells)]
        rows.append(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>")
    head = f"<tr><th>{'</th><th>'.join(map(_text, grid.headings + grid.columns))}</th></tr>"
    return f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"


def _roll_table(
    id: str, article: Article, grid: Grid, conditions: Mapping[str, Article]
) -> JsonObject:
    """Import Data gives the journal another id, so a table cannot link to it."""
    results = [
        {
            "_id": _id(id, place),
            "type": "text",
            "name": "".join(row.labels[1:]),
            "description": _result(row, grid.columns, conditions),
            "range": [
                -NO_END if row.low is None else row.low,
                NO_END if row.high is None else row.high,
            ],
            "weight": 1 if row.low is None or row.high is None else row.high - row.low + 1,
            "drawn": False,
            "_key": f"!tables.results!{id}.{_id(id, place)}",
        }
        for place, row in enumerate(grid.rows)
    ]
    return {
        "_id": id,
        "name": article.name,
        "description": _article(article._replace(grid=None), {}),
        "formula": grid.dice,
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "_stats": _STATS,
        "_key": f"!tables!{id}",
    }


def _result(row: GridRow, columns: list[str], conditions: Mapping[str, Article]) -> str:
    """With the rules of the condition that the row gives and is named for."""
    parts = []
    for place, (heading, cell) in enumerate(zip(columns, row.cells, strict=True)):
        label = "" if (place, heading) == (0, "Result") else f"<strong>{_text(heading)}:</strong> "
        parts.append(_html(cell, {}).replace("<p>", f"<p>{label}", 1))
    condition = conditions.get("".join(row.labels[1:]))
    nodes = (node for cell in row.cells for block in blocks(cell) for node in block.walk())
    named = (key_of(span) for node in nodes for span in node.spans if not isinstance(span, str))
    if condition and condition.key in named:
        parts.append(_article(condition, {}))
    return "".join(parts)


def _text(words: str) -> str:
    """Foundry acts on `[[…]]`, `@Word[…]` and `&Word[…]`. An invisible word joiner breaks each."""
    return html.escape(words.replace("[", "\u2060["), quote=False)


def _html(passages: Iterable[Passage], links: Mapping[str, str]) -> str:
    return "".join(_element(block, links) for block in blocks(passages))


def _element(node: Element, links: Mapping[str, str]) -> str:
    """markdown-it's renderer takes only tokens, and the table's own lines never become any."""
    text = _text(node.text)
    match node.type:
        case "softbreak":
            return "\n"
        case "fence" | "code_block":
            return f"<pre><code>{text}</code></pre>"
    attrs = {**node.attrs, "alt": node.text} if node.type == "image" else node.attrs
    written = {name: _text(str(item)).replace('"', "&quot;") for name, item in attrs.items()}
    opening = node.tag + "".join(f' {name}="{item}"' for name, item in written.items())
    if node.tag in ("img", "br", "hr"):
        return f"<{opening}>"
    inside = text + "".join([_span(span, links) for span in node.spans])
    inside += "".join([_element(child, links) for child in node.children])
    return f"<{opening}>{inside}</{node.tag}>" if node.tag else inside


def _span(span: Span, links: Mapping[str, str]) -> str:
    if isinstance(span, str):
        return _text(span)
    text, page = _text(span.text), links.get(key_of(span))
    return f"@UUID[.{page}]{{{text.translate(_WIDE_BRACES)}}}" if page else text
