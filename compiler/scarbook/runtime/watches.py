"""Which bounds and `while` formulas a change can bear on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NamedTuple

from scarbook.runtime import modifiers
from scarbook.runtime.run import Frame

if TYPE_CHECKING:
    from scarbook.runtime.table import Table

_SIGNS = {"<": 1, "<=": 1, "==": 1, ">": -1, ">=": -1}


class Watch(NamedTuple):
    place: int
    section: str
    id: str


class Watches:
    def __init__(self, table: Table) -> None:
        self.all: list[Watch] = []
        self.by_key: dict[str, list[Watch]] = {}
        self._on_ladders: dict[str, Watch] = {}
        # Those that start by testing a value against a number, in order of that number.
        self._ladders: dict[str, dict[tuple[str, int], list[tuple[int, Watch]]]] = {}
        for place, entry in enumerate(table["watches"]):
            section, id = entry["section"], table.require(entry["section"], entry["id"])
            self.all.append(watch := Watch(place, section, id))
            rung = None
            if section == "conditions" and "others" not in entry["reads"]:
                rung = _rung(table[section][id]["lasts"])
            if rung is not None:
                self._on_ladders[id] = watch
            for key in entry["reads"]:
                plain = self.by_key.setdefault(key, [])
                if rung is None:
                    plain.append(watch)
                else:
                    ladder = self._ladders.setdefault(key, {}).setdefault(rung[:2], [])
                    ladder.append((rung[2], watch))
        for ladders in self._ladders.values():
            for ladder in ladders.values():
                ladder.sort()

    def touched(self, frame: Frame, changed: Collection[str]) -> list[Watch]:
        """In the table's order, leaving out any `while` that is false and cannot have turned."""
        found = [watch for key in changed for watch in self.by_key[key]]
        ladders = [item for key in changed for item in self._ladders.get(key, {}).items()]
        for (id, sign), ladder in ladders:
            first = bisect_left(ladder, (sign * modifiers.value(frame, id),))
            found += [watch for _, watch in ladder[first:]]
        if ladders:
            found += [self._on_ladders[id] for id in frame.who.whiles if id in self._on_ladders]
        return sorted(set(found)) if len(found) > 1 else found


def _rung(tree: Any) -> tuple[str, int, int] | None:
    """A value, a sign and a number: the formula is false while sign × value is above the number."""
    match tree:
        case ["and", first, _]:
            return _rung(first)
        case [str(op), ["value", id], int(number)] if op in _SIGNS:
            return id, _SIGNS[op], _SIGNS[op] * number
    return None
