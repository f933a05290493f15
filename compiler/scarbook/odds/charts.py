"""The numbers behind the site's charts. Each is exact, or left out."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from scarbook.odds.exact import Spread, TooMany
from scarbook.odds.scenarios import IT, Circumstantial, Scenario, recovery_scenario, table_scenario
from scarbook.runtime import Game, Ruleset
from scarbook.table.actions import Actions, Check, If
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.steps import SentStep
from scarbook.table.terms import Roll
from scarbook.table.walk import find

_HAS_IT = Read("has", f"conditions.{IT}")
_BUDGET = 400_000
_BONUSES = 7  # points on a recovery chart
_TRIES = 3  # series on one


class Curve(NamedTuple):
    label: str
    points: list[tuple[int, Fraction]]


def slot_risk(rules: Ruleset, slots_id: str) -> list[Curve]:
    """For each row of the chart, the chance that a draw strikes, by the number of marks."""
    slots = rules.printable.slots[slots_id]
    series = []
    for row in slots.chart:
        points = [Fraction(marks, row.die) for marks in range(row.size + 1)]
        label = f"{row.label} (d{row.die})" if slots.chart[1:] else f"d{row.die}"
        series.append(Curve(label, list(enumerate(points))))
    return series


def recovery_odds(rules: Ruleset, condition_id: str) -> list[Curve]:
    """For a few numbers of checks, the chance that they end the condition, by the roll's bonus.

    The condition is newly gained, at its first stage. Its own effects count, as do those of what
    it holds, and whatever a failed check does to the condition itself. Nothing else happens.
    """
    condition = rules.typed.conditions[condition_id]
    trigger = next((t for t in condition.base.triggers if t.recovery), None)
    if not trigger or not trigger.recovery or not (check := _sole_check(trigger.do)):
        return []
    fewest = trigger.recovery.successes
    tries = range(fewest, fewest + _TRIES)
    try:
        scenario = recovery_scenario(rules.typed, condition, check)
    except Circumstantial:
        return []
    curves = _recoveries(scenario, _bonuses(rules.typed.rolls[check.roll]), tries)
    return [
        Curve(f"Within {n} {'checks' if n > 1 else 'check'}", [(x, ys[place]) for x, ys in curves])
        for place, n in enumerate(tries if len(curves) > 1 else ())
    ]


def _sole_check(actions: Actions) -> Check | None:
    match actions:
        case (Check() as check,):
            return check
        case (If(test=True, then=inner),):
            return _sole_check(inner)
    return None


def row_odds(rules: Ruleset, table_id: str) -> list[Fraction] | None:
    """For each row, the chance that a plain roll reaches it, before any reroll."""
    entry = rules.typed.tables[table_id]
    with suppress(Circumstantial):
        if _dice_in(entry.formula):
            return list(_rows(table_scenario(rules.typed, entry), len(entry.rows))) or None
    return None


def _dice_in(formula: Formula) -> list[Call]:
    return [each for each in find(formula, Call) if each.op == "dice"]


def _bonuses(roll: Roll) -> range:
    """Bonuses worth showing. To roll under a score, that is most of the die."""
    sizes = (dice.operands[1] for dice in _dice_in(roll.dice))
    sides = max((size for size in sizes if isinstance(size, int)), default=1)
    stride = max(1, sides // 10) if roll.adds else 1
    first = 2 if roll.under and roll.dc is None else -1 if roll.adds else 1
    return range(first * stride, (first + _BONUSES) * stride, stride)


class _Subject:
    """One character in a scenario."""

    def __init__(self, rules: Ruleset, sheet: dict[str, int], budget: int = _BUDGET) -> None:
        self.spread = Spread(Game(rules, seed=0), budget)
        self.step({"add": IT, "sheet": sheet})

    def step(self, step: SentStep) -> None:
        if self.spread.step(step):
            raise Circumstantial

    def chance(self, test: Formula) -> Fraction:
        ways = self.spread.ways.values()
        return sum((way.chance for way in ways if way.game.evaluate(test, IT)), Fraction())


@lru_cache(maxsize=1024)
def _recoveries(
    scenario: Scenario, bonuses: range, tries: range
) -> list[tuple[int, list[Fraction]]]:
    """Stops at the first bonus that makes recovery certain, or that takes too long."""
    curves = []
    with suppress(TooMany, Circumstantial):
        rules = Ruleset(scenario.table)
        for bonus in bonuses:
            subject, chances = _Subject(rules, {IT: bonus}, _BUDGET // 4), []
            subject.step({"inflict": IT, "who": IT})
            for _ in range(tries[-1]):
                subject.step({"event": IT})
                chances.append(1 - subject.chance(_HAS_IT))
            curves.append((bonus, chances[tries[0] - 1 :]))
            if chances[tries[0] - 1] == 1 and len(curves) > 1:
                break
    return curves


@lru_cache(maxsize=1024)
def _rows(scenario: Scenario, rows: int) -> tuple[Fraction, ...]:
    with suppress(TooMany, Circumstantial):
        subject = _Subject(Ruleset(scenario.table), {})
        subject.step({"event": IT})
        return tuple(subject.chance(Read("fact", str(place))) for place in range(rows))
    return ()
