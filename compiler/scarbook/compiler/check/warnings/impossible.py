"""Says why a test can never be true, or never false."""

from collections.abc import Callable
from typing import NamedTuple

from scarbook.compiler.check.bounds import ANYTHING, Known, Range, Ranges, subtests
from scarbook.table.formulas import Call, Formula, Operation, Read
from scarbook.table.names import split_key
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
            narrowed: Known = {read: each for read, each in pairs if each}
            faults[given] = _fault_in(test, narrowed, self.ranges)
        return faults[given]


def _fault_in(test: Operation, known: Known, ranges: Ranges) -> Fault | None:
    """A test is at fault if it, or one of the tests that it joins, is settled beforehand."""
    parts = subtests(test, ("and", "or", "not"))
    if any(_barely_meet(part, known, ranges) for part in parts):
        help = "One side has a `min` of 0, and the other is never above 0."
        return Fault("This test can be true only when both of its sides are 0.", help)
    is_possible = bool(ranges.cases(test, True, known))
    if is_possible and parts == subtests(test):
        return None
    for part in parts:
        if not ranges.cases(part, True, known):
            which = "This test" if part is test else "Part of this test"
            return Fault(f"{which} can never be true.", _explained(part, known, ranges))
    if not is_possible:
        help = "Its parts cannot hold at once. If either is enough, join them with `or`."
        if test.op == "not":
            help = "It is the opposite of what always holds."
        return Fault("This test can never be true.", help)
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


def _explained(test: Formula, known: Known, ranges: Ranges) -> str:
    match test:
        case Read("during", event):
            help = "Name an event that takes time, or test for a condition."
            return f"`{event}` takes no time, so nothing here happens during it. {help}"
        case Read("has", key):
            return f"No condition has the tag `{split_key(key)[1]}`."
        case Call(_, operands):
            for side in operands:
                name, possible = _written(side), ranges.of(side, known)
                others = [it for it in operands if it is not side and isinstance(it, Read)]
                alone: Known = {**known, **dict.fromkeys(others, ANYTHING)}
                if name and possible[:2] != ANYTHING[:2] and not ranges.cases(test, True, alone):
                    return f"Here {name} is {possible}."
    return "The two sides can never compare like that."


def _written(formula: Formula) -> str | None:
    """How a pack writes it, near enough to be recognised."""
    match formula:
        case Read("value" | "let", name):
            return f"`{name}`"
        case Read("self" | "event" as group, name):
            return f"`{group}.{name}`"
        case Read("stage" | "marked" as function, key) | Call("count" as function, (str(key), _)):
            return f"`{function}('{split_key(key)[1]}')`"
        case Call("%", (Call("//", (Read("clock"), Call("time", (_, unit)))), _)):
            return f"`clock.{unit}`"
        case Call("//", (Read("elapsed"), Call("time", (_, unit)))):
            return f"the count of each {unit} that has elapsed"
        case Call("sum" | "hits", _):
            return "the roll"
        case Call():
            return "the formula"
    return None
