"""A problem, its place in a file, and the list that the compiler fills."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from scarbook.compiler.diagnostics.codes import ERRORS, WARNINGS
from scarbook.table.words import in_a_list

if TYPE_CHECKING:
    from scarbook.compiler.read.nodes import Node

MAX_PROBLEMS = 1_000


class Source:
    """A file's text, under the name that messages give it."""

    def __init__(self, name: str, text: str = "") -> None:
        self.name, self.text = name, text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""


class Place(NamedTuple):
    """Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    width: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


class Edit(NamedTuple):
    """New text for what lies from one line and column up to, but not including, another."""

    source: Source
    start: tuple[int, int]
    end: tuple[int, int]
    text: str


class Fix(NamedTuple):
    """Help, and the edits that obey it. `fixes.py` builds them."""

    help: str
    edits: tuple[Edit, ...] = ()


class Diagnostic(NamedTuple):
    code: str
    place: Place
    message: str
    help: str
    also: Place | None = None  # the other half of a duplicate or a clash
    edits: tuple[Edit, ...] = ()  # together, they do what the help says

    @property
    def severity(self) -> str:
        return "warning" if self.code in WARNINGS else "error"


class Stopped(Exception):
    """Checking cannot go on. The reason is among the problems."""


class Problems:
    def __init__(self) -> None:
        self._found: dict[tuple[str, str, int, int, str], Diagnostic] = {}
        self.errors = 0
        # Names that are unknown only because of a problem already reported.
        self.excused: set[str] = set()
        self.excuse_all = False
        # Unknown keys, with their owners, that a sentence may say once the packs' words are known.
        self.unknown_effects: list[tuple[Node, Node]] = []

    def add(
        self, code: str, place: Place, message: str, help: str | Fix, also: Place | None = None
    ) -> None:
        assert code in ERRORS or code in WARNINGS, code
        self.errors += code in ERRORS
        key = code, place.source.name, place.line, place.column, message
        fix = Fix(help) if isinstance(help, str) else help
        self._found.setdefault(key, Diagnostic(code, place, message, fix.help, also, fix.edits))
        if code in ERRORS and self.errors == MAX_PROBLEMS:
            message = f"Checking stopped after {MAX_PROBLEMS:,} errors."
            self.stop(place, message, "Mend these, then check again.")

    def replace_help(self, place: Place, fix: Fix) -> None:
        for key, found in self._found.items():
            if found.place == place:
                self._found[key] = found._replace(help=fix.help, edits=fix.edits)

    def stop(self, place: Place, message: str, help: str) -> NoReturn:
        """Ends the run, at a limit past which going on would take too long."""
        self.add("too-big", place, message, help)
        raise Stopped

    def sorted(self) -> list[Diagnostic]:
        return [self._found[key] for key in sorted(self._found, key=lambda key: key[1:4])]


def listed(names: Iterable[object], joiner: str = "or", most: int = 20) -> str:
    """Names in backticks, as a phrase."""
    words = [f"`{name}`" for name in dict.fromkeys(names)]
    if len(words) > most:
        return ", ".join(words[:most]) + " and others"
    return in_a_list(words, joiner)
