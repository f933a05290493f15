"""Builds help that carries its edit. Where the text is laid out unusually, the edit is left off."""

import json
from collections.abc import Sequence

from scarbook.compiler.diagnostics.problems import Edit, Fix, Place
from scarbook.compiler.read.nodes import Node


def replace(place: Place, old: str, new: str, help: str = "") -> Fix:
    """Puts `new` where `old` stands. The help is "Write `new`." unless it is given."""
    help = help or f"Write `{new}`."
    typed = place.source.line(place.line)[place.column - 1 :][: place.width]
    start = typed.casefold().find(old.casefold())
    if start < 0:
        return Fix(help)
    line, column = place.line, place.column + start
    return Fix(help, (Edit(place.source, (line, column), (line, column + len(old)), new),))


def did_you_mean(place: Place, old: str, guess: str) -> Fix:
    return replace(place, old, guess, f"Did you mean `{guess}`?")


def rewrite(node: Node, new: str, help: str = "") -> Fix:
    """Puts `new`, which is YAML, in place of a key or a value that is on one line."""
    return _rewrite(node, node, new, help)


def rewrite_pair(node: Node, new: str, help: str = "") -> Fix:
    """Puts `new` in place of a value and its key. Further lines are lined up under the first."""
    in_braces = node.source.line(node.key.line)[: node.key.column - 1].rstrip().endswith(("{", ","))
    help = help or "Write " + " with ".join(f"`{line}`" for line in new.splitlines()) + "."
    gap = ", " if in_braces else "\n" + " " * (node.key.column - 1)
    return _rewrite(node.key, node, new.replace("\n", gap), help)


def quote(node: Node, help: str = "Put the text in double quotes.") -> Fix:
    """For text that YAML read as something else, and that runs to the end of its line."""
    line = node.source.line(node.line)
    before, text = line[: node.column - 1], line[node.column - 1 :].rstrip()
    if "{" in before or "[" in before:
        return Fix(help)
    place = Place(node.source, node.line, node.column, len(text))
    return replace(place, text, json.dumps(text, ensure_ascii=False), help)


def add_key(owner: Node, pair: str, help: str) -> Fix:
    """Adds `key: value` to a mapping."""
    source, line, column = owner.source, owner.line, owner.column
    if source.line(line)[column - 1 :].startswith("{"):
        column, text = column + 1, f"{pair}, " if owner.pairs() else pair
    elif owner.pairs():
        text = f"{pair}\n{' ' * (column - 1)}"
    else:
        return Fix(help)
    return Fix(help, (Edit(source, (line, column), (line, column), text),))


def start_item(node: Node, help: str) -> Fix:
    """Puts a dash before a key, so that it starts the next item of its list."""
    source, line, column = node.source, node.key.line, node.key.column
    if source.line(line)[: column - 1].strip() or column < 3:
        return Fix(help)
    return Fix(help, (Edit(source, (line, column - 2), (line, column), "- "),))


def move(nodes: Sequence[Node], before: int, indent: int, help: str, heading: str = "") -> Fix:
    """Moves keys, with all that is under them, to just before a line, under an optional heading."""
    source, edits = nodes[0].source, []
    moved = [" " * (indent - 2) + heading] if heading else []
    for node in nodes:
        lines, margin = lines_of(node), node.key.column - 1
        if not lines:
            return Fix(help)
        moved += [(" " * indent + source.line(number)[margin:]).rstrip() for number in lines]
        edits.append(Edit(source, (lines.start, 1), (lines.stop, 1), ""))
    if before > len(source.lines):  # the file has no line break at its end
        moved.insert(0, "")
    return Fix(help, (Edit(source, (before, 1), (before, 1), "\n".join(moved) + "\n"), *edits))


def lines_of(node: Node) -> range:
    """The lines of a key and all that is under it. There are none if it shares its first line."""
    source, first, margin = node.source, node.key.line, node.key.column - 1
    before = source.line(first)[:margin]
    is_lone_item = before.strip() == "-" and not _is_level(source.line(first + 1), margin)
    if before.strip() and not is_lone_item:
        return range(0)
    last = first
    for number in range(first + 1, len(source.lines) + 1):
        line = source.line(number)
        if line.strip() and not line.lstrip().startswith("#"):
            if line[: margin + 1].strip() and not line.startswith(" " * margin + "- "):
                break
            last = number
    return range(first, last + 1)


def _is_level(line: str, margin: int) -> bool:
    return len(line) - len(line.lstrip()) == margin and bool(line.strip())


def _rewrite(first: Node, last: Node, new: str, help: str) -> Fix:
    help, end = help or f"Write `{new}`.", _end_of(last)
    if end is None or first.line != last.line:
        return Fix(help)
    return Fix(help, (Edit(first.source, (first.line, first.column), (last.line, end), new),))


def _end_of(node: Node) -> int | None:
    """The column just past a node, if it ends on the line where it starts."""
    line = node.source.line(node.line)
    typed = line[node.column - 1 :]
    if node.is_scalar:
        spellings = (node.raw, f"'{node.raw}'", f'"{node.raw}"')
        return next((node.column + len(s) for s in spellings if typed.startswith(s)), None)
    children = list(node.children())
    end = _end_of(children[-1]) if children and children[-1].line == node.line else None
    if end is None or not typed.startswith(("[", "{")):
        return None
    rest = line[end - 1 :].lstrip(", ")
    return len(line) - len(rest) + 2 if rest.startswith(("]", "}")) else None
