"""Lists each bound and `while` with all that it reads, so that a change re-checks only those."""

import math

from scarbook.compiler.lower.scope import Dependency
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.nodes import replace
from scarbook.table.operators import BY_NAME, OPERATORS, READERS
from scarbook.table.queries import keys_of, parts_of
from scarbook.table.root import RulesTable, Watch
from scarbook.table.walk import operations_in

# A value that hangs on more conditions than this is looked at whenever any condition changes.
_MOST_KEYS = 50
_OF_CONDITIONS = ("conditions.", "tags.")
WatchKey = str | int  # a number stands for a reading of the clock that moves on that often


def with_watches(table: RulesTable, dependencies: list[Dependency]) -> RulesTable:
    reading = _Reading(table, dependencies)
    watches = [
        Watch(section="values", id=id, reads=reading.keys(value.min, value.max))
        for id, value in table.values.items()
        if value.kind == "stored" and (value.min, value.max) != (None, None)
    ]
    conditions = table.conditions.values()
    warded = {key for each in conditions for part in parts_of(each) for key in part.immune}
    for condition in conditions:
        if condition.lasts is not None:
            waits = () if warded.isdisjoint(keys_of(condition)) else (":immune",)
            reads = reading.keys(condition.lasts) + waits
            watches.append(Watch(section="conditions", id=condition.id, reads=reads))
        if condition.ends_when is not None:
            reading.keys(condition.ends_when)  # it is always looked at, but may need the pulse
    return replace(table, watches=tuple(watches), pulse=math.gcd(*reading.periods) or None)


class _Reading:
    def __init__(self, table: RulesTable, dependencies: list[Dependency]) -> None:
        self.units = table.units
        self.periods: set[int] = set()
        self._closures: dict[frozenset[WatchKey], tuple[str, ...]] = {}
        self._direct: dict[WatchKey, set[WatchKey]] = {}
        keys: dict[int, set[WatchKey]] = {}  # by the `id` of a formula, which many may share
        for each in dependencies:
            if each.role != "default":
                if id(each.formula) not in keys:
                    keys[id(each.formula)] = self._keys_in(each.formula)
                self._direct.setdefault(each.target, set()).update(keys[id(each.formula)])
        for read in self._direct.values():
            of_conditions = {key for key in read if str(key).startswith(_OF_CONDITIONS)}
            if len(read) > _MOST_KEYS and of_conditions:
                read -= of_conditions
                read.add("conditions")

    def keys(self, *formulas: Formula) -> tuple[str, ...]:
        """All that the formulas read, however indirectly. Their periods join `periods`."""
        start = frozenset(key for formula in formulas for key in self._keys_in(formula))
        if start not in self._closures:
            found, waiting = set(start), list(start)
            while waiting:
                fresh = self._direct.get(waiting.pop(), set()) - found
                found |= fresh
                waiting += fresh
            self.periods.update(key for key in found if isinstance(key, int))
            self._closures[start] = tuple(sorted(key for key in found if isinstance(key, str)))
        return self._closures[start]

    def _keys_in(self, formula: Formula) -> set[WatchKey]:
        keys: set[WatchKey] = set()
        for operation in operations_in(formula):
            match operation:
                case Read() if reads := READERS[operation.op].reads:
                    keys.add(operation.name if reads == BY_NAME else reads)
                case Call("//", (Read("clock"), Call("time", (_, str(unit))))):
                    keys.add(self.units[unit].length)
                case Call() if reads := OPERATORS[operation.op].reads:
                    keys.add(str(operation.operands[0]) if reads == BY_NAME else reads)
        return keys
