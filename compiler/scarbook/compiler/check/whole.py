"""Runs the checks in order."""

from typing import NamedTuple

from scarbook.compiler.check import causes, coverage
from scarbook.compiler.check.circles import check_circles
from scarbook.compiler.check.dependencies import dependencies_of
from scarbook.compiler.check.examples import read_examples
from scarbook.compiler.check.survey import Survey
from scarbook.compiler.check.totals import check_totals
from scarbook.compiler.check.trials import read_trial
from scarbook.compiler.check.warnings import warn
from scarbook.compiler.check.watches import with_watches
from scarbook.compiler.diagnostics.problems import Diagnostic
from scarbook.compiler.lower.scope import Context
from scarbook.table.nodes import replace
from scarbook.table.root import RulesTable


class Checked(NamedTuple):
    context: Context
    table: RulesTable  # with its indexes and examples
    left_out: dict[str, str]  # by example: why it is not in the table
    indexed: causes.CauseIndexer

    def diagnostics(self) -> list[Diagnostic]:
        """Warnings do not change the table, so most are looked for only here."""
        if not self.context.problems.errors:
            warn(Survey(self.context, self.table), self.indexed)
        return self.context.problems.sorted()


def check(context: Context, running: bool) -> Checked:
    """Unless the table is for `running`, other packs' examples are not read."""
    dependencies = dependencies_of(context)
    check_circles(context, dependencies)
    check_totals(context)
    coverage.check_coverage(context)
    coverage.check_table_fields(context)
    read_trial(context, [pack for pack in context.library.packs if not pack.bundled])
    indexed = causes.CauseIndexer(context)
    table = with_watches(indexed.added_to(context.table), dependencies)
    examples, left_out = read_examples(context, table, running)
    return Checked(context, replace(table, examples=examples), left_out, indexed)
