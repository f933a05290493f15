"""The range that a formula can take, and the cases in which a test can come out true or false.

Every answer errs on the wide side, so what is found impossible is impossible.
"""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from scarbook.compiler.lower.dice_results import rolls_dice
from scarbook.table.formulas import Call, Formula, Operation, Read
from scarbook.table.names import split_key
from scarbook.table.operators import CallName
from scarbook.table.queries import Selection
from scarbook.table.root import RulesTable

Bound = int | Fraction | float  # a float only for infinity
_MOST_CASES = 32
_OPPOSITES: dict[CallName, CallName] = {
    "==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<",
}  # fmt: skip


class Range(NamedTuple):
    """A yes/no runs from 0 to 1. Text has `words`, if it is known to be one of some."""

    low: Bound = -math.inf
    high: Bound = math.inf
    whole: bool = False
    words: frozenset[str] | None = None

    @property
    def is_empty(self) -> bool:
        return self.low > self.high or self.words == frozenset()

    def within(self, other: "Range") -> "Range":
        low, high = max(self.low, other.low), min(self.high, other.high)
        words = other.words if self.words is None else self.words & (other.words or self.words)
        if self.whole:
            low, high = _ceil(low), _floor(high)
        return Range(low, high, self.whole, words)

    def __str__(self) -> str:
        if self.words is not None:
            return "one of " + ", ".join(sorted(self.words))
        if self.low == self.high:
            return f"always {self.low}"
        if self.low == -math.inf:
            return f"at most {self.high}"
        return f"at least {self.low}" if self.high == math.inf else f"{self.low} to {self.high}"


ANYTHING = Range()
COUNT = Range(0, math.inf, whole=True)
YES, NO, EITHER = Range(1, 1, True), Range(0, 0, True), Range(0, 1, True)
FALLING_SHORT = Range(high=0)  # the margin of a roll that fails, unless an effect made it fail
MARGIN, _SUCCESS = Read("let", "roll.margin"), Read("let", "roll.success")
Known = Mapping[Operation, Range]  # what holds at one place, such as the stage that it is in


def hull(ranges: Iterable[Range]) -> Range:
    lows, highs, wholes, _ = zip(*ranges, strict=True)
    return Range(min(lows), max(highs), all(wholes))


def subtests(test: Formula, joiners: tuple[CallName, ...] = ("and",)) -> list[Formula]:
    """The tests that a test joins."""
    if isinstance(test, Call) and test.op in joiners:
        return [term for operand in test.operands for term in subtests(operand, joiners)]
    return [test]


class Ranges:
    def __init__(self, table: RulesTable, selection: Selection) -> None:
        self.table, self.selection = table, selection
        self._reads: dict[Read, Range] = {}

    def of(self, formula: Formula, known: Known) -> Range:
        if isinstance(formula, Read):
            found = known.get(formula) or self._reads.get(formula)
            if found is None:
                self._reads[formula] = ANYTHING  # in case its bounds lead back to it
                found = self._reads[formula] = self._read(formula)
            return found
        if isinstance(formula, Call):
            return known.get(formula) or self._call(formula, known)
        if isinstance(formula, str):
            return Range(words=frozenset((formula,)))
        return ANYTHING if formula is None else Range(formula, formula, True)

    def cases(self, test: Formula, truth: bool, known: Known) -> list[Known]:
        """What is known in each way that the test can come out so. There are none if it cannot."""
        if isinstance(test, Read):
            return self._narrowed(test, YES if truth else NO, known)
        # A constant stands for an option, or for an entry that was dropped, so it may change.
        if not isinstance(test, Call):
            return [known]
        match test.op, test.operands:
            case "not", (inner,):
                return self.cases(inner, not truth, known)
            case "and" | "or" as op, (a, b):
                if (op == "and") == truth:
                    firsts = self.cases(a, truth, known)
                    found = [case for first in firsts for case in self.cases(b, truth, first)]
                else:
                    found = self.cases(a, truth, known) + self.cases(b, truth, known)
                return found if len(found) <= _MOST_CASES else [known]
            case op, (a, b) if op in _OPPOSITES and a is not None and b is not None:
                return self._compared(a, op if truth else _OPPOSITES[op], b, known)
            case "in", (item, Call("list", items)) if truth:
                return [case for one in items for case in self._compared(item, "==", one, known)]
        return [known]

    def _compared(self, a: Formula, op: CallName, b: Formula, known: Known) -> list[Known]:
        if op in (">", ">="):
            return self._compared(b, "<" if op == ">" else "<=", a, known)
        left, right = self.of(a, known), self.of(b, known)
        if op == "!=":
            same_word = len(left.words or ()) == 1 and left.words == right.words
            if same_word or left.low == left.high == right.low == right.high:
                return []
            if right.low == right.high and left.whole and right.low in (left.low, left.high):
                return self._compared(a, ">" if right.low == left.low else "<", b, known)
            return [known]
        if op == "==":
            for_a, for_b = right, left
        elif op == "<" and (left.low >= right.high or self._is_bounded_by(b, a)):
            return []
        else:
            gap = 1 if op == "<" and left.whole and right.whole else 0
            for_a, for_b = Range(high=right.high - gap), Range(low=left.low + gap)
        firsts = self._narrowed(a, for_a, known)
        return self._narrowed(b, for_b, firsts[0]) if firsts else []

    def _is_bounded_by(self, formula: Formula, limit: Formula) -> bool:
        """Whether it is a value that has this very formula as its `max`."""
        if isinstance(formula, Read) and formula.op == "value":
            return self.table.values[formula.name].max == limit
        return False

    def _narrowed(self, formula: Formula, to: Range, known: Known) -> list[Known]:
        narrow = self.of(formula, known).within(to)
        if narrow.is_empty:
            return []
        if formula == _SUCCESS and narrow.high == 0:
            return self._narrowed(MARGIN, FALLING_SHORT, {**known, _SUCCESS: narrow})
        # Dice fall anew each time that they are written.
        if isinstance(formula, Read) or (isinstance(formula, Call) and not rolls_dice(formula)):
            return [{**known, formula: narrow}]
        return [known]

    def _read(self, read: Read) -> Range:
        match read.op:
            case "value":
                value = self.table.values[read.name]
                if value.type == "flag":
                    return EITHER
                low, high = self.of(value.min, {}).low, self.of(value.max, {}).high
                return Range(_floor(low), max(_ceil(high), _ceil(low)), value.kind == "stored")
            case "stage":
                return Range(0, self.last_stage(read.name), whole=True)
            case "has":
                return EITHER if self.last_stage(read.name) else NO
            case "marked":
                listed = {slots.tag for slots in self.table.slots.values()}
                tags = (self.table.conditions[id].tags for id in self._answering(read.name))
                return NO if all(map(listed.isdisjoint, tags)) else COUNT
            case "fact" | "during":
                return EITHER
            case "clock" | "elapsed":
                return COUNT
        return ANYTHING

    def last_stage(self, key: str) -> int:
        """The highest stage among the conditions that answer to a key, or 0 if none does."""
        conditions = self.table.conditions
        return max((len(conditions[id].stages) or 1 for id in self._answering(key)), default=0)

    def _answering(self, key: str) -> list[str]:
        section, id = split_key(key)
        return self.selection.tagged.get(id, []) if section == "tags" else [id]

    def _call(self, formula: Call, known: Known) -> Range:
        match formula:
            case Call("time", (count, str(unit))):
                length = self.table.units[unit].length
                return _arithmetic("*", [self.of(count, known), Range(length, length, True)])
            case Call("turn"):
                return COUNT
            case Call("sum", (pool,)):
                return _arithmetic("*", self._pool(pool, known))
            case Call("hits", (pool, _)):
                return Range(0, self._pool(pool, known)[0].high, whole=True)
            case Call("count", (str(key), stage)):
                if max(1, self.of(stage, known).low) > self.last_stage(key):
                    return NO
                agains = [self.table.conditions[id].again for id in self._answering(key)]
                return COUNT if "separate" in agains else Range(0, len(agains), whole=True)
            case Call("if", (_, a, b)) | Call("else", (a, b)):
                return hull((self.of(a, known), self.of(b, known)))
            case Call("of", (_, inner)):
                return self.of(inner, {})
        return _arithmetic(formula.op, [self.of(operand, known) for operand in formula.operands])

    def _pool(self, pool: Formula, known: Known) -> list[Range]:
        """How many dice there are, and what each can show."""
        match pool:
            case Call("dice", (count, sides, explodes)):
                number = self.of(count, known)
                most = math.inf if explodes == "apart" else max(0, _ceil(number.high))
                highest = math.inf if explodes else max(1, _ceil(self.of(sides, known).high))
                return [Range(max(0, _floor(number.low)), most, True), Range(1, highest, True)]
            case Call("highest" | "lowest", (inner, keep)):
                number, faces = self._pool(inner, known)
                kept = _arithmetic("floor", [self.of(keep, known)])
                return [_arithmetic("max", [NO, _arithmetic("min", [number, kept])]), faces]
        return [COUNT, ANYTHING]


def _arithmetic(op: CallName, operands: list[Range]) -> Range:
    whole = all(operand.whole for operand in operands)
    match op, operands:
        case "+", [a, b]:
            return Range(a.low + b.low, a.high + b.high, whole)
        case "-", [a, b]:
            return Range(a.low - b.high, a.high - b.low, whole)
        case "*", [a, b]:
            ends = [x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)]
            return Range(min(ends), max(ends), whole)
        case "/", [a, b] if b.low > 0 or b.high < 0:
            inverse = [0 if math.isinf(end) else 1 / Fraction(end) for end in (b.high, b.low)]
            return _arithmetic("*", [a, Range(inverse[0], inverse[1])])
        case "//", _:
            return _arithmetic("floor", [_arithmetic("/", operands)])
        case "%", [_, b] if b.low > 0:
            return Range(0, b.high - 1 if whole else b.high, whole)
        case "min" | "max", _:
            pick = min if op == "min" else max
            return Range(pick(a.low for a in operands), pick(a.high for a in operands), whole)
        case "abs", [a]:
            return Range(max(0, a.low, -a.high), max(-a.low, a.high), whole)
        case "floor" | "ceil", [a]:
            rounded = _floor if op == "floor" else _ceil
            return Range(rounded(a.low), rounded(a.high), whole=True)
    return ANYTHING


def _floor(bound: Bound) -> Bound:
    return bound if isinstance(bound, float) else math.floor(bound)


def _ceil(bound: Bound) -> Bound:
    return bound if isinstance(bound, float) else math.ceil(bound)
