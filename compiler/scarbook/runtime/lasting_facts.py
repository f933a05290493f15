"""A `while` or `ends_when` sees only facts that were `set`. This says so where it matters."""

from typing import NamedTuple

from scarbook.runtime.core.run import Frame, Run
from scarbook.runtime.core.state import Character
from scarbook.runtime.replies import LogEntry
from scarbook.table.conditions import Condition
from scarbook.table.formulas import Formula, Read
from scarbook.table.operators import Datum
from scarbook.table.root import RulesTable
from scarbook.table.walk import find


class _Test(NamedTuple):
    condition: Condition
    formula: Formula
    fact: str


class LastingFacts(dict[str, list[_Test]]):
    """The tests that read a fact, by `facts.ID` and by the key of each condition they are about."""

    def __init__(self, table: RulesTable) -> None:
        for id, condition in table.conditions.items():
            for formula in filter(None, (condition.lasts, condition.ends_when)):
                reads = find(formula, Read)
                about = [read.name for read in reads if read.op in ("has", "stage")]
                for fact in dict.fromkeys(read.name for read in reads if read.op == "fact"):
                    for key in (f"facts.{fact}", f"conditions.{id}", *about):
                        self.setdefault(key, []).append(_Test(condition, formula, fact))

    def caution(self, run: Run, named: str | list[str] | None, log: list[LogEntry]) -> None:
        """Of facts that came with the step, or that a condition which it gave goes by."""
        party = run.world.party
        names = [named] if isinstance(named, str) else named or party
        for fact, answer in run.facts.items():
            for test in self.get(f"facts.{fact}", ()):
                for name in (name for name in names if name in party):
                    _caution(run, party[name], test, answer)
        for entry in log:
            who = party.get(entry["who"] or "")
            if who and entry["kind"] == "gained":
                for test in self.get(f"conditions.{entry['data']['condition']}", ()):
                    if test.fact not in who.values:
                        _caution(run, who, test, True)


def _caution(run: Run, who: Character, test: _Test, answer: Datum) -> None:
    condition, source = test.condition, f"conditions.{test.condition.id}"
    with_it, unanswered = {test.fact: answer}, len(run.unanswered)
    frames = [Frame(run, who, source, it) for it in run.in_force(who).answering(source)]
    for frame in [Frame(run, who, source)] if test.formula is condition.lasts else frames:
        if frame.would_hold(test.formula, {}) != frame.would_hold(test.formula, with_it):
            advice = f"only once that is `set` on {who.title}"
            run.log.caution(f"{condition.name} goes by `{test.fact}`, but {advice}.")
    del run.unanswered[unanswered:]
