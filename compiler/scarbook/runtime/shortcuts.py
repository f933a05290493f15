"""Quicker ways to the results that the core would reach without them."""

from bisect import bisect_left
from collections.abc import Callable, Collection

from scarbook.runtime.core import dice, formulas
from scarbook.runtime.core.program import Program, Wording
from scarbook.runtime.core.run import Evaluator, Frame
from scarbook.runtime.core.state import Character
from scarbook.table.formulas import Call, Formula, Read, call, number_in
from scarbook.table.operators import OPERATORS, Datum, as_text
from scarbook.table.root import RulesTable

_MOST_REMEMBERED = 1_000
_SIGNS = {"<": 1, "<=": 1, "==": 1, ">": -1, ">=": -1}


def evaluator(formula: Formula) -> Evaluator:
    """Spares making fractions, and calls for constants and for an event's fields."""
    if isinstance(formula, Call) and (fraction := number_in(formula)) is not None:
        return lambda frame: fraction
    match formula:
        case Call("floor", (Call("/", (top, bottom)),)):
            return evaluator(call("//", top, bottom))
        case Call("floor", (Call("*", (number, Call("/", (int(top), int(bottom))))),)):
            return evaluator(call("//", call("*", number, top), bottom))
        case Read("fitting", tag):
            return _remembering(formulas.evaluator(formula, evaluator), tag)
        case Call("not", (Read("event", field),)):
            return lambda frame: not frame.event.get(field)
        case Call("name", (None, Read("who"))):
            return lambda frame: frame.who.title
        case Call("time", (int(count), str(unit))):
            return lambda frame: count * frame.run.table.units[unit].length
        case Call("dice", (int(count), int(sides), bool(explodes))):
            return lambda frame: dice.roll(frame, count, sides, explodes)
        case Call("join", operands):
            return _joined(operands)
        case Call(op, operands) if op not in formulas.DIVIDING or number_in(operands[1]):
            if (work := OPERATORS[op].work) and 1 <= len(operands) <= 2:
                return _applied(work, operands)
    return formulas.evaluator(formula, evaluator)


def _remembering(search: Evaluator, tag: str) -> Evaluator:
    """The condition that fits hangs only on the fields that the tag's causes name."""
    fields: dict[str, None] = {}
    known: dict[tuple[str, ...], Datum] = {}

    def fitting(frame: Frame) -> Datum:
        if not known:
            fields.update(
                (f, None) for cause in frame.run.table.tags[tag].causes for f in cause.fields
            )
        key = tuple(map(repr, map(frame.event.get, fields)))
        found = known.get(key) or search(frame)  # the search logs that nothing fits
        if len(known) < _MOST_REMEMBERED:
            known[key] = found
        return found

    return fitting


def _joined(operands: tuple[Formula, ...]) -> Evaluator:
    template = "".join(o.replace("%", "%%") if isinstance(o, str) else "%s" for o in operands)
    parts = [evaluator(operand) for operand in operands if not isinstance(operand, str)]
    return lambda frame: " ".join((template % tuple([as_text(p(frame)) for p in parts])).split())


def _applied(work: Callable[..., Datum], operands: tuple[Formula, ...]) -> Evaluator:
    first, *rest = map(evaluator, operands)
    match operands:
        case [_]:
            return lambda frame: work(first(frame))
        case Read("event", field), int(constant):
            return lambda frame: work(frame.event.get(field), constant)
        case Read("event", field), Read("event", other):
            return lambda frame: work(frame.event.get(field), frame.event.get(other))
        case Read("event", field), _:
            return lambda frame: work(frame.event.get(field), rest[0](frame))
        case _, int(constant):
            return lambda frame: work(first(frame), constant)
        case int(constant), _:
            return lambda frame: work(constant, rest[0](frame))
    return lambda frame: work(first(frame), rest[0](frame))


class IndexedProgram(Program):
    """Leaves out each `while` that is false, and whose value is too far off for it to turn."""

    def __init__(self, table: RulesTable, wording: Wording) -> None:
        super().__init__(table, wording)
        self._places: dict[str, int] = {}  # of the conditions that have a threshold
        # By key, and then by value and sign: each threshold and its watch's place, lowest first.
        self._thresholds: dict[str, dict[tuple[str, int], list[tuple[int, int]]]] = {}
        for place, watch in enumerate(table.watches):
            is_own = watch.section == "conditions" and "others" not in watch.reads
            if is_own and (threshold := _threshold(table.conditions[watch.id].lasts)):
                value, sign, number = threshold
                self._places[watch.id] = place
                for key in watch.reads:
                    by_value = self._thresholds.setdefault(key, {})
                    by_value.setdefault((value, sign), []).append((number, place))
        indexed = set(self._places.values())
        for key, by_value in self._thresholds.items():
            self.watches[key] = [place for place in self.watches[key] if place not in indexed]
            for thresholds in by_value.values():
                thresholds.sort()

    def touched(
        self, keys: Collection[str], who: Character, value: Callable[[str], int]
    ) -> list[int]:
        found: list[int] = []
        for key in keys:
            found += self.watches.get(key, ())
            if key in self._thresholds:
                found += [self._places[id] for id in who.whiles if id in self._places]
                for (id, sign), thresholds in self._thresholds[key].items():
                    first = bisect_left(thresholds, (sign * value(id),))
                    found += [place for _, place in thresholds[first:]]
        return sorted(set(found)) if len(found) > 1 else found


def _threshold(formula: Formula) -> tuple[str, int, int] | None:
    """A value, a sign and a number: the formula is false while sign × value is above the number."""
    match formula:
        case Call("and", (first, _)):
            return _threshold(first)
        case Call(op, (Read("value", id), int(number))) if op in _SIGNS:
            return id, _SIGNS[op], _SIGNS[op] * number
    return None
