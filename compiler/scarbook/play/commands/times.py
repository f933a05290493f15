"""Lengths of time on a line: `3 days`, `an hour`, `1h30m`, `1d4 days`."""

import re
from fractions import Fraction

from scarbook.play.commands import word_kinds
from scarbook.play.dice import Dice
from scarbook.play.messages import NotDone
from scarbook.play.step import Entered, Step, TimeTerm
from scarbook.table.names import Names
from scarbook.table.numerals import read_number, time_terms
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event
from scarbook.table.turns import read_turn

Counts = dict[str, int | float | Dice]


class Times:
    def __init__(self, table: RulesTable) -> None:
        self.units = table.units
        self._names = Names(table.units.values())
        self._plurals = {unit.plural.casefold(): unit.id for unit in table.units.values()}
        plurals = ", ".join(unit.plural for unit in table.units.values())
        self.kind = word_kinds.WordKind(f"a number and a unit ({plurals})", self._meanings)
        self.duration = word_kinds.WordKind(
            f"{self.kind.what}, or such as `until the end of your next turn`",
            lambda text: self._meanings(text) or _until_a_turn(text),
        )

    def _unit(self, word: str) -> str | None:
        return next(iter(self._names.matches(word)), self._plurals.get(word.casefold()))

    def _meanings(self, text: str) -> list[Entered]:
        if self._unit(text):
            return []  # on a line, a unit by itself is the name of a field
        terms: list[TimeTerm] = []
        for amount, word in time_terms(text):
            number, unit = read_number(amount), self._unit(word)
            count = Dice.parse(amount) if number is None else Fraction(str(number))
            if count is None or unit is None or amount[0] in "+-−–":
                return []
            terms.append(TimeTerm(unit, count))
        return [terms]

    def fields_of(self, event: Event) -> dict[str, str]:
        """The event's number fields that are named after a unit, each with that unit."""
        return {
            name: unit
            for name, field in event.fields.items()
            if field.type in ("number", "decimal") and not field.many and (unit := self._unit(name))
        }

    def as_fields(self, event: Event, terms: list[TimeTerm]) -> list[TimeTerm]:
        """Each term goes to its unit's own field, or else to the largest that holds it exactly."""
        fields = self.fields_of(event)
        lengths = {name: self.units[unit].length for name, unit in fields.items()}

        def placed(unit: str, count: Fraction | Dice) -> TimeTerm:
            for name in sorted(fields, key=lambda name: (fields[name] != unit, -lengths[name])):
                if isinstance(count, Dice):
                    if fields[name] == unit:
                        return TimeTerm(name, count)
                    break
                share = count * self.units[unit].length / lengths[name]
                decimal = event.fields[name].type == "decimal"
                if share.denominator == 1 or (decimal and Fraction(str(float(share))) == share):
                    return TimeTerm(name, share)
            raise NotDone(f"`{event.id}` counts in {', '.join(fields)}, and that time fits none.")

        return [placed(*term) for term in terms]


def _until_a_turn(text: str) -> list[Entered]:
    """With nobody named, the turn is the bearer's."""
    turn = read_turn(re.sub(r"\b(of|until|till) next\b", r"\1 your next", text.lower()))
    return [turn.words] if turn else []


def total_duration(step: Step) -> None:
    """Adds up the terms of a step's `duration`, unless it is in words."""
    if (duration := step.details.get("duration")) and isinstance(duration, list):
        worded = [term for term in duration if not isinstance(term, TimeTerm)]
        step.details["duration"] = worded[0] if worded else totals(terms_in(duration))


def terms_in(time: Entered) -> list[TimeTerm]:
    return [term for term in time if isinstance(term, TimeTerm)] if isinstance(time, list) else []


def totals(terms: list[TimeTerm]) -> Counts:
    found: dict[str, Fraction | Dice] = {}
    for name, count in terms:
        earlier = found.get(name)
        if earlier is None:
            found[name] = count
        elif isinstance(earlier, Dice) or isinstance(count, Dice):
            raise NotDone(f"`{name}` is given twice.")
        else:
            found[name] = earlier + count
    return {name: _plain(count) for name, count in found.items()}


def _plain(count: Fraction | Dice) -> int | float | Dice:
    if isinstance(count, Dice):
        return count
    return count.numerator if count.denominator == 1 else float(count)
