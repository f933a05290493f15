"""A piece of YAML and where it was written."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import TypeAlias

from scarbook.compiler.diagnostics.problems import Place, Source
from scarbook.compiler.read.spelling import YES, Scalar
from scarbook.table.nodes import Json

_SEARCHED_LINES = 400
Content: TypeAlias = "Scalar | list[Node] | dict[str, Node]"


class Broken(Exception):
    """Gives up on a piece whose problem has been reported."""


class Node:
    """`value` is a scalar, a list of nodes, or a dict of nodes that each know their `key`.

    The look-ups repeat one test, since a call from one to another would double what they cost.
    """

    __slots__ = ("column", "damaged", "label", "line", "raw", "source", "value")

    def __init__(
        self, value: Content, source: Source, line: int, column: int, raw: str = ""
    ) -> None:
        self.value = value
        self.source = source
        self.line = line
        self.column = column
        self.raw = raw  # a scalar as it was typed
        self.label: tuple[str, int, int] | None = None  # its key's text, line and column
        self.damaged = False  # a faulty child was taken out, so nothing here counts as missing

    @property
    def key(self) -> Node:
        """The key that it is under, or else itself. Few are asked for, so none is kept."""
        if self.label is None:
            return self
        name, line, column = self.label
        return Node(name, self.source, line, column, name)

    def __contains__(self, key: str) -> bool:
        pairs = self.value
        return type(pairs) is dict and key in pairs and pairs[key].value is not None

    def __getitem__(self, key: str) -> Node:
        """A key that the schema requires."""
        pairs = self.value
        if type(pairs) is dict and key in pairs and pairs[key].value is not None:
            return pairs[key]
        raise Broken

    def get(self, key: str) -> Node | None:
        """The child under a key, unless it is absent or left empty."""
        pairs = self.value
        if type(pairs) is dict and key in pairs and pairs[key].value is not None:
            return pairs[key]
        return None

    def many(self, key: str | None = None) -> list[Node]:
        """A list, where one item may stand for a list of one."""
        node = self
        if key is not None:
            if type(self.value) is not dict or key not in self.value:
                return []
            node = self.value[key]
        if type(node.value) is list:
            return node.value
        return [] if node.value is None else [node]

    def pairs(self, key: str | None = None) -> dict[str, Node]:
        value = self.value
        if key is not None:
            value = value[key].value if type(value) is dict and key in value else None
        return value if type(value) is dict else {}

    def text(self, key: str) -> str | None:
        pairs = self.value
        if type(pairs) is dict and key in pairs and pairs[key].value is not None:
            return pairs[key].raw.strip()
        return None

    def flag(self, key: str, default: bool = False) -> bool:
        pairs = self.value
        if type(pairs) is dict and key in pairs and pairs[key].value is not None:
            return pairs[key].raw.strip().lower() in YES
        return default

    def children(self) -> Collection[Node]:
        return self.value if type(self.value) is list else self.pairs().values()

    def rename(self, key: str, new: str) -> None:
        """Keeps its place among the others, and still shows where it was written."""
        self.value = {new if name == key else name: child for name, child in self.pairs().items()}

    @property
    def is_scalar(self) -> bool:
        return type(self.value) is not dict and type(self.value) is not list

    def plain(self) -> Json:
        value = self.value
        if type(value) is dict:
            pairs = {}
            for key, child in value.items():
                pairs[key] = child.value if type(child.value) is str else child.plain()
            return pairs
        if type(value) is list:
            return [it.value if type(it.value) is str else it.plain() for it in value]
        return value

    def holding(self, value: Content, raw: str = "") -> Node:
        """Another value at the same place."""
        node = Node(value, self.source, self.line, self.column, raw)
        node.label = self.label
        return node

    def copy(self) -> Node:
        """With copies of all that it holds."""
        value = self.value
        if type(value) is dict:
            value = {key: child.copy() for key, child in value.items()}
        elif type(value) is list:
            value = [child.copy() for child in value]
        return self.holding(value, self.raw)

    @property
    def place(self) -> Place:
        if not self.raw and self.label:
            return self.key.place
        quoted = self.source.line(self.line)[self.column - 1 :].startswith(("'", '"'))
        width = len(self.raw) + 2 if quoted else len(self.raw)
        return Place(self.source, self.line, self.column, width or 1)

    def find(self, word: str) -> Place:
        """Where a word of this scalar stands in the file."""
        word = word[:200]
        before = r"(?<!\w)" if word[:1].isalnum() else ""
        after = r"(?!\w)" if word[-1:].isalnum() else ""
        pattern = re.compile(before + re.escape(word) + after, re.IGNORECASE)
        if pattern.search(self.raw):
            for line in range(self.line, self.line + _SEARCHED_LINES + self.raw.count("\n")):
                start = self.column - 1 if line == self.line else 0
                if match := pattern.search(self.source.line(line), start):
                    return Place(self.source, line, match.start() + 1, len(word))
        return self.place
