"""A rules table that is ready to run, and the form in which the public API gives one."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property
from os import PathLike

from scarbook.runtime.core.actions import perform
from scarbook.runtime.core.run import Interpreter
from scarbook.runtime.glossary import Glossary
from scarbook.runtime.lasting_facts import LastingFacts
from scarbook.runtime.omissions import Omissions
from scarbook.runtime.shortcuts import IndexedProgram, evaluator
from scarbook.table.codec import TableError, decode
from scarbook.table.conditions import Condition, Effect
from scarbook.table.nodes import Json
from scarbook.table.root import RulesTable


def load(path: str | PathLike[str]) -> Table:
    """Reads a compiled table, and raises `TableError` if it is damaged or too new."""
    return Table(read_table(path))


def read_table(path: str | PathLike[str]) -> Json:
    with open(path, "rb") as file:
        try:
            return json.load(file)
        except (ValueError, RecursionError) as error:
            raise TableError(f"{path} is not a rules table: it is not JSON ({error}).") from None


class Ruleset:
    """Games that share one share the work of making it ready.

    `typed` may lack its English. `whole` has it all, and `printable` all but that of conditions.
    """

    def __init__(self, typed: RulesTable) -> None:
        self.typed = typed
        self.glossary, self.omissions = Glossary(typed), Omissions(typed)

    @cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(IndexedProgram(self.typed, self), perform, evaluator, {})

    @cached_property
    def lasting_facts(self) -> LastingFacts:
        return LastingFacts(self.typed)

    def condition(self, id: str) -> Condition:
        return self.typed.conditions[id]

    def effect_text(self, id: str, effect: Effect) -> str:
        return effect.text

    @cached_property
    def printable(self) -> RulesTable:
        return self.typed

    @cached_property
    def whole(self) -> RulesTable:
        return self.typed

    def find(self, section: str, name: str) -> str | None:
        """The id that a name, alias or other spelling stands for."""
        return self.glossary.find(section, name)


class Table(dict[str, Json], Ruleset):
    """A ruleset that is also its table's JSON data."""

    def __init__(self, data: Mapping[str, object], typed: RulesTable | None = None) -> None:
        dict.__init__(self, data)
        Ruleset.__init__(self, typed or decode(data))
