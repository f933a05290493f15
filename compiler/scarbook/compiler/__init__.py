"""The compiler's stages, in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from scarbook.compiler.check.examples import CHANGED, is_own
from scarbook.compiler.check.trials import read_trial
from scarbook.compiler.check.whole import Checked, check
from scarbook.compiler.diagnostics.problems import Diagnostic, Problems, Source, Stopped
from scarbook.compiler.link.gather import gather
from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.lower.fields import worked_out
from scarbook.compiler.lower.scope import Context, Scope
from scarbook.compiler.lower.table import lower
from scarbook.compiler.read.memory import ParsedFiles
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.packs import load
from scarbook.compiler.sentences import rewrite_sentences
from scarbook.compiler.validate import validate
from scarbook.table.formulas import Formula
from scarbook.table.trials import Trial

if TYPE_CHECKING:
    from scarbook.compiler.sentences.asking import SentenceReader
    from scarbook.runtime import Ruleset, Table

T = TypeVar("T")
PackName = str | os.PathLike[str]


class PackError(ValueError):
    """The packs have errors. `diagnostics` holds them all, and any warnings."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(
            "\n".join(f"{found.place}: {found.message} {found.help}" for found in diagnostics)
        )
        self.diagnostics = diagnostics


class Compiled:
    def __init__(self, checked: Checked) -> None:
        from scarbook.compiler.rules import CompiledRules
        from scarbook.examples import passes
        from scarbook.table.derived import with_derived_fields

        self._checked, self.context = checked, checked.context
        self.rules: Ruleset = CompiledRules(with_derived_fields(checked.table))
        examples, declared = self.rules.typed.examples, self.context.library["examples"]
        self.own_examples = [id for id in examples if is_own(declared[id], self.context)]
        broken = [id for id in examples.keys() - self.own_examples if not passes(self.rules, id)]
        for id in broken:
            del examples[id]
        self.left_out = dict(sorted((checked.left_out | dict.fromkeys(broken, CHANGED)).items()))

    @cached_property
    def warnings(self) -> list[Diagnostic]:
        return self._checked.diagnostics()

    @property
    def failing_examples(self) -> list[str]:
        from scarbook.examples import passes

        return [id for id in self.own_examples if not passes(self.rules, id)]

    @cached_property
    def table(self) -> Table:
        """The rules as JSON data, which running or printing them does not need."""
        from scarbook.runtime import Table
        from scarbook.table.codec import encode

        return Table(encode(self.rules.whole), self.rules.whole)

    @property
    def folders(self) -> dict[str, Path]:
        """By pack: where its images and style sheet are."""
        return {pack.id: pack.folder for pack in self.context.library.packs}

    def formula(self, text: str, dice: bool = False) -> Formula:
        """A formula about one character. Raises `PackError` if it is faulty."""
        node = Node(text, Source("formula", text), 1, 1, text)
        entry = Declaration("formulas", "", self.context.library.packs[-1], node)
        return self._or_raise(lambda: worked_out(node, Scope(self.context, entry, dice=dice))[0])

    def trial(self) -> Trial:
        """The packs' `odds` settings. Raises `PackError` if they no longer fit the rules."""
        return self._or_raise(lambda: read_trial(self.context, self.context.library.packs))

    def _or_raise(self, lower_more: Callable[[], T]) -> T:
        context, of_the_packs = self.context, self.context.problems
        problems = context.problems = context.library.problems = Problems()
        try:
            lowered = lower_more()
        finally:
            context.problems = context.library.problems = of_the_packs
        if problems.errors:
            raise PackError(problems.sorted())
        return lowered

    def json(self) -> bytes:
        """The contents of `rules.json`, the same byte for byte from the same packs."""
        from scarbook.table.codec import to_bytes

        return to_bytes(self.rules.whole)


def check_packs(*packs: PackName) -> list[Diagnostic]:
    """Every problem in these packs: folders, YAML files or bundled ids."""
    problems = Problems()
    with suppress(Stopped):
        library = _linked(packs, problems, checking=True)
        return check(_lowered(library), running=False).diagnostics()
    return problems.sorted()


def compile_packs(*packs: PackName, memory: ParsedFiles | None = None) -> Compiled:
    """The table for these packs. Raises `PackError` if they have any error.

    Calls that share a `memory` parse only the files that have changed.
    """
    problems = Problems()
    with suppress(Stopped):
        checked = check(_lowered(_linked(packs, problems, memory)), running=True)
    if problems.errors:
        raise PackError(problems.sorted())
    return Compiled(checked)


def sentence_reader(*packs: PackName) -> SentenceReader:
    """Tells which sentences would run in a pack that extends these. Raises `PackError`."""
    from scarbook.compiler.sentences.asking import SentenceReader

    problems = Problems()
    with suppress(Stopped):
        library = _linked(packs, problems)
    if problems.errors:
        raise PackError(problems.sorted())
    return SentenceReader(library)


def _lowered(library: Library) -> Context:
    rewrite_sentences(library)
    return lower(library)


def _linked(
    packs: Iterable[PackName],
    problems: Problems,
    memory: ParsedFiles | None = None,
    checking: bool = False,
) -> Library:
    return gather(load(packs, problems, validate, memory, checking), problems)
