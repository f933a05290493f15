"""Builds nodes from the events of ruamel.yaml's parser, which carry line and column."""

import re
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from scarbook.compiler.diagnostics.problems import Place, Problems, Source
from scarbook.compiler.read import limits, parsers, spelling, traps
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.names import fold

_MENDS = 25
_REREAD = 2**21  # characters: each mend means reading the file again


def parse(source: Source, problems: Problems) -> list[Node] | None:
    """The file's documents, or None if it cannot be read."""
    text = source.text = spelling.with_plain_gaps(source.text)
    lines = None
    for _ in range(1 + min(_MENDS, _REREAD // (len(text) + 1))):
        try:
            return _Builder(source, text, problems).documents()
        except MarkedYAMLError as error:
            lines = lines or source.lines.copy()
            if not traps.explain(error, source, lines, problems):
                break
            text = "\n".join(lines)
        except ReaderError as error:
            before = Source("", text[: text.find(chr(error.character))]).lines
            place = Place(source, len(before), len(before[-1]) + 1)
            message = "There is an invisible control character here."
            problems.add("unreadable", place, message, "Delete it, and save the file as UTF-8.")
            break
        except Broken:
            break
    keys = re.findall(r"\b([^\W\d][\w.\- ]{0,80}):", text[:_REREAD])
    problems.excused.update(map(fold, keys))
    return None


class _Builder:
    def __init__(self, source: Source, text: str, problems: Problems) -> None:
        self.source, self.problems = source, problems
        self.next = parsers.event_reader(text)
        self.has_comments = "#" in text
        # Whether it could have a tag or an anchor, or be past a limit.
        self.needs_care = "!" in text or "&" in text or len(text) > limits.TEXT_LENGTH
        self.anchors: dict[str, Node] = {}
        self.count = self.aliased = 0

    def documents(self) -> list[Node]:
        found = []
        while type(event := self.next()) is not events.StreamEndEvent:
            if type(event) is events.DocumentStartEvent:
                found.append(self.node(self.next(), "", 0))
        return found

    def node(self, event: Any, key: str, depth: int) -> Node:
        mark = event.start_mark
        if type(event) is events.ScalarEvent:
            raw = event.value
            if not raw.isascii():
                raw = parsers.scalar_text(event)
            value = raw if event.style else spelling.scalar(raw)
            node = Node(value, self.source, mark.line + 1, mark.column + 1, raw)
            if self.has_comments and key in traps.TEXT_KEYS and not event.style:
                traps.warn_if_cut(node, key, event.end_mark, self.problems)
        else:
            node = Node(None, self.source, mark.line + 1, mark.column + 1)
            if depth >= limits.NESTING:
                self.refuse(node, f"This is nested more than {limits.NESTING} levels deep.")
            if type(event) is events.MappingStartEvent:
                self.mapping(node, event.flow_style, depth + 1)
            elif type(event) is events.SequenceStartEvent:
                self.sequence(node, key, depth + 1)
            else:
                return self.alias(node, event.anchor, depth)
        if self.needs_care:
            self.look_closer(node, event)
        return node

    def look_closer(self, node: Node, event: Any) -> None:
        self.count += 1
        if self.count > limits.NODES_IN_FILE:
            self.refuse(node, f"This file has more than {limits.NODES_IN_FILE:,} keys and values.")
        if len(node.raw) > limits.TEXT_LENGTH:
            self.refuse(node, f"This text is longer than {limits.TEXT_LENGTH:,} characters.")
        if event.tag is not None:
            self.needs_quotes(node, "!")
            node.value, node.raw, node.damaged = None, "", True
        if event.anchor is not None:
            self.anchors[event.anchor] = node

    def sequence(self, node: Node, key: str, depth: int) -> None:
        items: list[Node] = []
        node.value = items
        while type(item := self.next()) is not events.SequenceEndEvent:
            items.append(self.node(item, key, depth))
        if len(items) > limits.ITEMS_IN_LIST:
            self.refuse(node, f"This list has more than {limits.ITEMS_IN_LIST:,} items.")

    def alias(self, node: Node, anchor: str, depth: int) -> Node:
        if anchor in self.anchors:
            self.weigh(self.anchors[anchor], node, depth)
            return self.anchors[anchor].copy()
        self.needs_quotes(node, "*")
        node.damaged = True
        return node

    def mapping(self, node: Node, in_braces: bool, depth: int) -> None:
        pairs: dict[str, Node] = {}
        node.value = pairs
        merged, last, next_event = [], None, self.next
        while type(event := next_event()) is not events.MappingEndEvent:
            name, mark = event.value if type(event) is events.ScalarEvent else "", event.start_mark
            if self.needs_care or not name or not name.isascii():
                name = self.node(event, "", depth).raw
            if not name or (in_braces and ":" in name):
                parsers.check_key(event, name, in_braces)
            child = self.node(next_event(), name, depth)
            child.label = name, mark.line + 1, mark.column + 1
            if not name and type(event) is not events.ScalarEvent:
                self.needs_quotes(child.key, self.source.line(mark.line + 1)[mark.column :][:1])
                node.damaged = True
            elif in_braces and last and last.raw and not child.raw and self.is_bare(event, child):
                self.rejoin(last, child.key)
            elif name == "<<":
                merged += child.many()
            elif name in pairs:
                first = pairs[name].key.place
                message = f"`{name}` is written twice here. The first is at {first}."
                help = "Keep one, or join the two under one key."
                self.problems.add("duplicate-key", child.key.place, message, help, first)
                self.problems.excused.update(map(fold, child.pairs()))
            else:
                last = pairs[name] = child
        for other in merged:
            for name, child in other.pairs().items():
                pairs.setdefault(name, child)

    def is_bare(self, key: events.Event, child: Node) -> bool:
        """Whether a key in braces has no colon, and so is the rest of the value before it."""
        rest = self.source.line(key.end_mark.line + 1)[key.end_mark.column :]
        return child.value is None and not rest.lstrip().startswith(":")

    def rejoin(self, first: Node, rest: Node) -> None:
        if not first.damaged:
            self.problems.add(
                "yaml-comma",
                rest.place,
                f"Inside `{{…}}` a comma ends the value, so `{rest.raw}` is cut off from it.",
                "Put the whole value in quotes, or drop the braces and give each key its own line.",
            )
        first.value = first.raw = f"{first.raw}, {rest.raw}"
        first.damaged = True

    def weigh(self, original: Node, alias: Node, depth: int) -> None:
        self.aliased += 1 + len(original.raw) // 100
        if self.aliased > limits.ALIASED_NODES or depth > limits.NESTING:
            self.refuse(alias, "The `*` references in this file repeat too much of it.")
        for child in original.children():
            self.weigh(child, alias, depth + 1)

    def needs_quotes(self, node: Node, sign: str) -> None:
        message = f"Text cannot start with `{sign}` unless it is in quotes."
        help = "Put the text in double quotes."
        if sign == "!":
            help += " In a formula, write `not`."
        self.problems.add("yaml-bracket", node.place, message, help)

    def refuse(self, node: Node, message: str) -> None:
        self.problems.add("too-big", node.place, message, "Split it up, or write it more simply.")
        raise Broken
