"""Keeps parsed files from one compile for the next."""

from scarbook.compiler.diagnostics.problems import Source
from scarbook.compiler.read.nodes import Node


class ParsedFiles:
    """The documents of files that had no problem, each until the file's text changes.

    Later stages change nodes in place, so only copies go in and out.
    """

    def __init__(self) -> None:
        self._files: dict[str, tuple[str, list[Node]]] = {}

    def keep(self, source: Source, roots: list[Node]) -> None:
        self._files[source.name] = source.text, [root.copy() for root in roots]

    def recall(self, source: Source) -> list[Node] | None:
        text, roots = self._files.get(source.name, (None, []))
        return [root.copy() for root in roots] if text == source.text else None
