"""Says why a test can never be true, or never false."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from scarbook.compiler.check.warnings.bounds import ANYTHING, Known, Range, Ranges
from scarbook.table.formulas import Call, Formula, Operation, Read
from scarbook.table.walk import find

_Given = tuple[Range | None, ...]  # what is known of each thing that a test reads


class Fault(NamedTuple):
    message: str
    help: str


class Tests:
    """Judges each test once for each way in which what it reads is known."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self._seen: dict[Operation, tuple[list[Read], dict[_Given, Fault | None]]] = {}

    def fault_in(self, test: Operation, known: Callable[[Read], Range | None]) -> Fault | None:
        seen = self._seen.get(test)
        reads, faults = seen or self._seen.setdefault(test, (find(test, Read), {}))
        given = tuple(map(known, reads))
        if given not in faults:
            pairs = zip(reads, given, strict=True)
            faults[given] = _fault_in(
                test, {read: each for read, each in pairs if each}, self.ranges
            )
        return faults[given]


def _fault_in(test: Operation, known: Known, ranges: Ranges) -> Fault | None:
    """A test is at fault if it, or one of the tests that it joins, is settled beforehand."""
    if any(_barely_meet(part, known, ranges) for part in _parts(test)):
        help = "One side has a `min` of 0, and the other is never above 0."
        return Fault("This test can be true only when both of its sides are 0.", help)
    is_possible = bool(ranges.cases(test, True, known))
    if is_possible and not any(each.op in ("or", "not") for each in find(test, Call)):
        return None
    for part in _parts(test):
        if not ranges.cases(part, True, known):
            which = "This test" if part is test else "Part of this test"
            return Fault(f"{which} can never be true.", _explained(part, known, ranges))
    if not is_possible:
        help = "Its parts cannot hold at once. If either is enough, join them with `or`."
        return Fault(
            "This test can never be true.",
            "It is the opposite of what always holds." if test.op == "not" else help,
        )
    if test.op == "or" and not ranges.cases(test, False, known):
        help = "One part or another always holds. If both must, join them with `and`."
        return Fault("This test can never be false.", help)
    return None


def _barely_meet(test: Formula, known: Known, ranges: Ranges) -> bool:
    """As when a value that stops at 0 is tested against minus its maximum."""
    if not isinstance(test, Call) or test.op not in ("<=", ">="):
        return False
    less, more = test.operands if test.op == "<=" else test.operands[::-1]
    if not isinstance(less, Read) or not isinstance(more, Call):
        return False
    low, high = ranges.of(less, known), ranges.of(more, known)
    return more.op == "-" and more.operands[0] == 0 and low.low == high.high == 0 > high.low


def _parts(test: Formula) -> Iterator[Formula]:
    if isinstance(test, Call) and test.op in ("and", "or", "not"):
        for operand in test.operands:
            yield from _parts(operand)
    else:
        yield test


def _explained(test: Formula, known: Known, ranges: Ranges) -> str:
    match test:
        case Read("during", event):
            return (
                f"`{event}` takes no time, so nothing here happens during it. "
                "Name an event that takes time, or test for a condition."
            )
        case Read("has", key):
            return f"No condition has the tag `{key.partition('.')[2]}`."
        case Call(_, operands):
            for side in operands:
                if (name := _written(side)) and ranges.of(side, known)[:2] != ANYTHING[:2]:
                    possible = ranges.of(side, known)
                    if not ranges.cases(test, True, {**known, **_unknown(operands, side)}):
                        return f"Here {name} is {possible}."
    return "The two sides can never compare like that."


def _unknown(operands: tuple[Formula, ...], but: Formula) -> Known:
    return {each: ANYTHING for each in operands if each is not but and isinstance(each, Read)}


def _written(formula: Formula) -> str | None:
    """How a pack writes it, near enough to be recognised."""
    match formula:
        case Read("value" | "let", name):
            return f"`{name}`"
        case Read("self" | "event" as group, name):
            return f"`{group}.{name}`"
        case Read("stage" | "marked" as function, key) | Call("count" as function, (str(key), _)):
            return f"`{function}('{key.partition('.')[2]}')`"
        case Call("%", (Call("//", (Read("clock"), Call("time", (_, unit)))), _)):
            return f"`clock.{unit}`"
        case Call("//", (Read("elapsed"), Call("time", (_, unit)))):
            return f"the count of each {unit} that has elapsed"
        case Call("sum" | "hits", _):
            return "the roll"
        case Call():
            return "the formula"
    return None
