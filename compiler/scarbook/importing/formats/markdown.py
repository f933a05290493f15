"""Markdown and pasted text: its tables and numbered lists, their titles, and the prose around."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from scarbook.importing.dice import die_in
from scarbook.importing.formats.lists import GridLines, numbered_lists
from scarbook.importing.found import Document, FoundGrid, FoundRow
from scarbook.importing.headings import is_rolled, role_of
from scarbook.importing.ranges import is_range
from scarbook.importing.text import plain, tidy

# Pasted text is often indented, and a line of dashes under an item makes no heading of it.
_PARSER = MarkdownIt("js-default").disable(["code", "inline", "list", "reference"])
_FRONT_MATTER = re.compile(r"\s*---+ *\n((?:.*\n){0,200}?)(?:---+|\.\.\.) *$", re.MULTILINE)
_HIDDEN = re.compile(
    r"(?s)<!--.*?-->|<style\b.*?</style>|```(?:css|metadata)\n.*?```|\[//\]: # [^\n]*"
)
_BAR = re.compile(r"(?<!\\)\|")
_UNREAD_TABLE = re.compile(r"(?i)\s*(?:<table\b|\|? *:?--+:? *\|[-:| ]*$|\| *[0-9][^|]*\|.*\|)")
_CAPTION = re.compile(r"(?i)[*_]*(?:table ?[0-9.-]* ?[:.–—-]|: )[*_]* *(.+)|([*_]+[^*_.]+[*_]+)")
_CALLOUT = re.compile(r"^[> ]*(?:\[!\w+\][-+]?)?")
_BULLET = re.compile(r" ?[-*+•] +(?=[^\W\d]|[*_])")
_LONGEST_TITLE = 70


def read(text: str, document: Document) -> None:
    text = _HIDDEN.sub(_blank_lines, _without_front_matter(text, document))
    lines = [tidy(line) for line in text.split("\n")]
    tokens = _PARSER.parse("\n".join(lines))
    headings = dict(_headings(tokens))
    blocks = list(_tables(tokens, lines))
    taken_up = [(block.start, block.end) for block in blocks]
    taken_up += [(t.map[0], t.map[1]) for t in tokens if t.map and t.type == "fence"]
    taken_up += [(index, index + 1) for index in headings]
    start = 0
    for stop, resume in sorted([*taken_up, (len(lines), len(lines))]):
        blocks += numbered_lists(lines, start, stop)
        start = resume
    blocks += _bullet_lists(lines, headings)
    blocks.sort(key=lambda block: block.start)
    _name(blocks, lines, headings)
    _find_nearby(blocks, lines, headings)
    sure = [block for block in blocks if is_rolled(block.grid)]
    numbered = [block for block in blocks if any(is_range(row.cells[0]) for row in block.grid.rows)]
    taken = sure or [block for block in numbered if block.grid.headings] or numbered or blocks
    for block in taken:
        lines[block.start : block.end] = [""] * (block.end - block.start)
        document.grids.append(block.grid)
    for block in numbered:
        if any(lines[block.start : block.end]):
            problem = "This names no die, so it is kept as prose, not a table."
            document.flag(block.grid.line, problem)
    _flag_unread(lines, blocks, document)
    _keep_prose(lines, headings, document)


def _blank_lines(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _without_front_matter(text: str, document: Document) -> str:
    match, fields = _FRONT_MATTER.match(text), None
    if match:
        with suppress(YAMLError, RecursionError):
            fields = YAML(typ="base").load(match[1])
    if not match or not isinstance(fields, dict):
        return text

    def field(*keys: str) -> list[str]:
        values = (value for key, value in fields.items() if str(key).lower() in keys)
        items = (item for it in values for item in (it if isinstance(it, list) else [it]))
        return [plain(item) for item in items if isinstance(item, str) and item]

    document.title = "".join(field("title")[:1])
    document.authors = field("author", "authors", "creator")
    document.license = ", ".join(field("license", "licence"))
    document.source = ", ".join(field("source", "url", "credit", "credits"))
    document.prose = "\n\n".join(field("description", "summary"))
    return _blank_lines(match) + text[match.end() :]


def _headings(tokens: list[Token]) -> Iterator[tuple[int, str]]:
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open" and opening.map and "\n" not in inline.content:
            yield opening.map[0], inline.content


def _tables(tokens: list[Token], lines: list[str]) -> Iterator[GridLines]:
    rows: list[FoundRow] = []
    for token in tokens:
        if token.type == "tr_open" and token.map:
            rows.append(FoundRow(token.map[0] + 1, []))
        elif token.type == "inline" and rows:
            rows[-1].cells.append(token.content)
        elif token.type == "table_close":
            # The parser takes a line of prose just below for a row, and drops surplus cells.
            while "|" not in lines[rows[-1].line - 1]:
                rows.pop()
            for line, cells in rows:
                typed = _BAR.split(lines[line - 1].strip("> \t").removeprefix("|"))
                cells += filter(None, map(str.strip, typed[len(cells) :]))
            if rows[1:]:
                headings = [] if is_range(rows[0].cells[0]) else rows[0].cells
                body = rows[1:] if headings else rows
                grid = FoundGrid("", rows[0].line, headings, body, delimiter=" |")
                yield GridLines(rows[0].line - 1, rows[-1].line, grid)
            rows = []


def _bullet_lists(lines: list[str], headings: dict[int, str]) -> Iterator[GridLines]:
    """Those that have a bullet for each side of the die that their heading names."""
    for start, end in pairwise([*headings, len(lines)]):
        filled = [index for index in range(start + 1, end) if lines[index].strip()]
        die = die_in(headings[start])
        is_one_each = die and die.formula.removeprefix("1") == f"d{len(filled)}"
        if is_one_each and all(_BULLET.match(lines[index]) for index in filled):
            rows = [
                FoundRow(index + 1, [str(number), _BULLET.sub("", lines[index], 1)])
                for number, index in enumerate(filled, 1)
            ]
            yield GridLines(filled[0], filled[-1] + 1, FoundGrid("", filled[0] + 1, [], rows))


def _with_limits(blocks: list[GridLines], lines: list[str]) -> Iterator[tuple[GridLines, int]]:
    """Each, and the line at which the next starts."""
    return zip(blocks, [*(block.start for block in blocks[1:]), len(lines)], strict=False)


def _name(blocks: list[GridLines], lines: list[str], headings: dict[int, str]) -> None:
    """By a caption below, if the last table has one; or else by the title or heading above."""
    captions = [_caption(lines, block.end, limit) for block, limit in _with_limits(blocks, lines)]
    start = 0
    for block, caption in zip(blocks, captions, strict=True):
        above = [index for index in range(start, block.start) if re.search(r"\w", lines[index])]
        start, grid = block.end, block.grid
        may_be_headings = above and above[-1] not in headings and not grid.headings
        if may_be_headings and _take_headings(lines[above[-1]], grid):
            block.start = above.pop()
        heading = next((index for index in reversed(above) if index in headings), None)
        nearby = [lines[index] for index in above[-2:] if heading is None or index > heading]
        grid.die = next((line for line in reversed(nearby) if _asks_for_die(line)), "")
        # Under a lone table with a heading, a line in italics is only a remark.
        is_remark = caption and caption[1][0] in "*_" and heading is not None and len(blocks) == 1
        if caption and captions[-1] and not is_remark:
            block.end, grid.title = caption
            start = block.end
        elif above and above[-1] != heading and _is_title(lines, above[-1], heading, above):
            named = _CAPTION.fullmatch(lines[above[-1]].strip())
            grid.title = (named and named[1]) or _CALLOUT.sub("", lines[above[-1]])
        elif heading is not None:
            grid.title = headings[heading]
        elif above and _is_title(lines, above[0], None, above):
            grid.title = lines[above[0]]


def _find_nearby(blocks: list[GridLines], lines: list[str], headings: dict[int, str]) -> None:
    """The prose that leads up to each table, and that below the last one of a section."""
    end = 0
    for block, limit in _with_limits(blocks, lines):
        first = max((at + 1 for at in range(end, block.start) if at in headings), default=end)
        none_below = block.end if limit < len(lines) else limit
        last = next((index for index in range(block.end, limit) if index in headings), none_below)
        block.grid.nearby = "\n".join([*lines[first : block.start], "", *lines[block.end : last]])
        end = block.end


def _take_headings(line: str, grid: FoundGrid) -> bool:
    """From a line such as `d20 Injury`, or `d20` alone, over a pasted table."""
    cells = re.split(r"\t+| {2,}", line.strip())
    if len(cells) == 1:
        cells = line.split(maxsplit=1)
    is_headed_roll = role_of(cells[0]) == "range" and not die_in(line)
    is_about_roll = is_headed_roll or die_in(cells[0], alone=True)
    if not is_about_roll or len(line) > _LONGEST_TITLE or line.rstrip().endswith((".", ":")):
        return False
    grid.headings = cells
    return True


def _asks_for_die(line: str) -> bool:
    return bool(
        die_in(line, alone=True) or re.search(r"(?i)\broll (?:an? )?[*(]*[0-9]*d[0-9%]", line)
    )


def _caption(lines: list[str], start: int, limit: int) -> tuple[int, str] | None:
    index = next((index for index in range(start, limit) if lines[index].strip()), None)
    if index is None or len(lines[index]) > _LONGEST_TITLE:
        return None
    match = _CAPTION.fullmatch(lines[index].strip())
    return (index + 1, match[1] or match[2]) if match else None


def _is_title(lines: list[str], index: int, heading: int | None, prose: list[int]) -> bool:
    line = lines[index].strip()
    stands_alone = index - 1 not in prose or index - 1 == heading
    if heading is not None and not _CAPTION.fullmatch(line):
        return False
    is_short = 0 < len(plain(line)) <= _LONGEST_TITLE and not plain(line).endswith((".", "!"))
    return stands_alone and is_short and not re.match(r"(?i)roll\b", plain(line))


def _flag_unread(lines: list[str], blocks: list[GridLines], document: Document) -> None:
    read = {index for block in blocks for index in range(block.start, block.end)}
    last = -2
    for index, line in enumerate(lines):
        if index not in read and _UNREAD_TABLE.match(line):
            if index > last + 1:
                advice = "A Markdown table has headings, then a line of `|---|` for each column."
                document.flag(index + 1, f"This is not read as a table. {advice}")
            last = index


def _keep_prose(lines: list[str], headings: dict[int, str], document: Document) -> None:
    """Unless all that is left is the tables' titles."""
    titles = {plain(grid.title) for grid in document.grids}
    first = next((index for index, line in enumerate(lines) if line.strip()), None)
    if first in headings and first is not None and plain(headings[first]) not in titles:
        document.title = document.title or plain(headings[first])
    titles.add(document.title)
    said = (headings.get(index, line) for index, line in enumerate(lines))
    if any(
        re.search(r"\w", line) and plain(line) not in titles and not die_in(line, alone=True)
        for line in said
    ):
        document.prose = "\n".join([document.prose, "", *lines]).strip("\n")
