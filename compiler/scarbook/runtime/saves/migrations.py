"""Brings a saved game of an earlier format up to the next."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy

from scarbook.runtime.core.instance import Dose
from scarbook.runtime.saves import State
from scarbook.runtime.saves.rules_outline import ConditionOutline, RulesOutline, TimerOutline
from scarbook.table.codec import encode
from scarbook.table.decoders import decode_as
from scarbook.table.nodes import Record


class _Instance1(Record):
    id: str
    own: int
    timers: dict[str, int | None]


class _Character1(Record):
    conditions: tuple[_Instance1, ...]
    slots: dict[str, tuple[_Instance1 | None, ...]]
    timers: dict[str, int | None]


class _Game1(Record):
    """As much of format 1 as its migration reads."""

    party: tuple[_Character1, ...]


def from_format_1(old: State) -> State:
    decode_as(_Game1, old)
    state = deepcopy(old)
    conditions: dict[str, ConditionOutline] = {}
    for who in state["party"]:
        marked = [entry for entries in who["slots"].values() for entry in entries if entry]
        for instance in (*who["conditions"], *marked):
            dose = Dose(instance.pop("own"), instance["timers"].pop("end", None))
            instance["doses"] = [encode(dose)] if dose.stages else []
            known = conditions.setdefault(instance["id"], ConditionOutline())
            known.timers.update(_timers(instance["timers"]))
    rules = _timers(key for who in state["party"] for key in who["timers"])
    return state | {
        "format": 2,
        "outline": encode(RulesOutline(conditions=conditions, rules=rules)),
    }


def _timers(keys: Iterable[str]) -> dict[str, TimerOutline]:
    """All that format 1 tells of its rules: a key such as `base.0/3600` ends with a fixed time."""
    periods = {key: key.partition("/")[2] for key in keys}
    return {
        key: TimerOutline(on=None, period=int(period) if period.isdecimal() else None, digest=None)
        for key, period in periods.items()
    }
