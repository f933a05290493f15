"""The rules as plain Markdown with no HTML: one file, or a note for each entry."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from scarbook.export.articles import Article, Grid, articles, title_of
from scarbook.export.elements import Element, Span, blocks, key_of
from scarbook.export.notation import as_printed
from scarbook.markdown import as_table, escaped
from scarbook.naming import UniqueNames, file_name_for
from scarbook.table.root import RulesTable

# A link's definition shows nothing, so it serves as a comment.
_SIGNATURE = "[//]: # (Written by scarbook export markdown)"
START = re.compile(re.escape(_SIGNATURE).encode())
_MARKS = {"strong": "**", "em": "*", "s": "~~"}


def one_file(table: RulesTable) -> bytes:
    found, anchors, links = articles(table), UniqueNames("{}-{}", second=1), {}
    parsed = {article.key: blocks(article.with_aliases) for article in found}

    def anchor(heading: str) -> str:
        """Names each heading in turn, as GitHub and most wikis do."""
        return anchors.claim(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-"))

    anchor(title_of(table))
    for section, members in groupby(found, lambda article: article.section):
        anchor(section)
        for article in members:
            if article.id:
                links[article.key] = f"#{quote(anchor(article.name))}"
            for node in (node for block in parsed[article.key] for node in block.walk()):
                if node.type == "heading":
                    anchor(node.words)
    writer, parts = _Writer(links.get), [_SIGNATURE, f"# {escaped(title_of(table))}"]
    for section, members in groupby(found, lambda article: article.section):
        parts.append(f"## {section.title()}")
        for article in members:
            parts += [f"### {escaped(article.name)}"] if article.id else []
            parts += writer.article(article, parsed[article.key], 3 if article.id else 2)
    return ("\n\n".join(parts) + "\n").encode()


def notes(table: RulesTable) -> dict[str, bytes]:
    """By their paths. Each has a name of its own, since Obsidian finds a note by its name."""
    found, names = articles(table), UniqueNames("{} ({})")
    index = f"{names.claim('Index')}.md"
    paths = {
        it.key: posixpath.join(
            it.section.title() if it.id else "", f"{names.claim(file_name_for(it.name))}.md"
        )
        for it in found
    }

    def link_from(folder: str) -> Callable[[str], str | None]:
        up = "../" if folder else ""
        return lambda key: (
            quote(f"{up}{paths[key]}".removeprefix(f"../{folder}/")) if key in paths else None
        )

    files, contents = {}, [f"# {escaped(title_of(table))}"]
    for section, members in groupby(found, lambda article: article.section):
        links = []
        for article in members:
            writer = _Writer(link_from(posixpath.dirname(paths[article.key])))
            parts = writer.article(article, blocks(article.with_aliases), 1)
            files[paths[article.key]] = [f"# {escaped(article.name)}", *parts]
            links.append(f"- [{escaped(article.name)}]({quote(paths[article.key])})")
        contents += [f"## {section.title()}", "\n".join(links)]
    files[index] = contents
    return {path: ("\n\n".join(parts) + "\n").encode() for path, parts in files.items()}


class _Writer:
    """Writes parsed Markdown out again, so that whatever was only text is escaped."""

    def __init__(self, address_of: Callable[[str], str | None]) -> None:
        self.address_of = address_of
        self.deeper = 0  # how many levels headings move down

    def article(self, article: Article, nodes: list[Element], level: int) -> Iterator[str]:
        """All but its heading, which is at `level`."""
        top = min((int(node.tag[1]) for node in nodes if node.type == "heading"), default=1)
        self.deeper = level + 1 - top
        yield from map(self._block, nodes)
        if article.grid:
            yield self._grid(article.grid)
        if article.ruling:
            yield _prefixed(f"**Ruling**\n\n{self._blocks(blocks([article.ruling]))}", "> ", "> ")

    def _grid(self, grid: Grid) -> str:
        headings = grid.headings + grid.columns
        headings[0] = as_printed(grid.dice) if grid.dice else headings[0]
        rows = [
            [*map(escaped, row.labels), *(self._one_line(blocks(cell)) for cell in row.cells)]
            for row in grid.rows
        ]
        return as_table([list(map(escaped, headings)), *rows])

    def _one_line(self, nodes: Iterable[Element]) -> str:
        """A cell or a heading has room for no more."""
        return " ".join(
            re.sub(r"\\?\n", " ", self._inline(node))
            if node.type in ("paragraph", "heading", "th", "td")
            else self._one_line(node.children) or escaped(node.text)
            for node in nodes
        )

    def _blocks(self, nodes: Iterable[Element]) -> str:
        return "\n\n".join(map(self._block, nodes))

    def _block(self, node: Element) -> str:
        match node.type:
            case "paragraph":
                return self._inline(node)
            case "heading":
                level = min(max(int(node.tag[1]) + self.deeper, 1), 6)
                return f"{'#' * level} {self._one_line([node])}"
            case "bullet_list" | "ordered_list":
                start = int(str(node.attrs.get("start", 1)))
                items = []
                for number, item in enumerate(node.children, start):
                    marker = "- " if node.type == "bullet_list" else f"{number}. "
                    text = self._blocks(item.children).replace("\n\n- ", "\n- ", 1)
                    items.append(_prefixed(text, marker, " " * len(marker)))
                return "\n".join(items)
            case "blockquote":
                return _prefixed(self._blocks(node.children), "> ", "> ")
            case "table":
                rows = (row.children for row in node.children)
                return as_table([[self._one_line([cell]) for cell in row] for row in rows])
            case "hr":
                return "---"
        fence = _ticks_around(node.text, 3)
        return f"{fence}\n{node.text.rstrip()}\n{fence}"

    def _inline(self, node: Element) -> str:
        match node.type:
            case _ if node.spans:
                return "".join(map(self._span, node.spans))
            case "code_inline":
                ticks = _ticks_around(node.text, 1)
                gap = " " if "`" in node.text else ""
                return f"{ticks}{gap}{node.text}{gap}{ticks}"
            case "softbreak":
                return " "
            case "hardbreak":
                return "\\\n"
        inside, mark = "".join(map(self._inline, node.children)), _MARKS.get(node.type, "")
        if not node.address:
            return f"{mark}{inside}{mark}"
        target = node.address.replace("(", "%28").replace(")", "%29")
        return f"{'!' if node.type == 'image' else ''}[{inside}]({target})"

    def _span(self, span: Span) -> str:
        if isinstance(span, str):
            return escaped(span)
        address = self.address_of(key_of(span))
        return f"[{escaped(span.text)}]({address})" if address else escaped(span.text)


def _prefixed(text: str, first: str, others: str) -> str:
    lines = text.split("\n")
    return "\n".join([first + lines[0], *((others + line).rstrip() for line in lines[1:])])


def _ticks_around(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])
