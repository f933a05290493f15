"""What a sentence says of a condition: its rules, and how it ends."""

from collections.abc import Sequence
from typing import NamedTuple

from scarbook.compiler.sentences.keys import (
    EffectKeys,
    EntryKeys,
    HeldKeys,
    New,
    RecoveryKeys,
    Test,
    TriggerKeys,
)
from scarbook.table.nodes import Record

TREATED = Test("self.treated")  # for an ending that counts only once a treatment has succeeded


class Cure(NamedTuple):
    """A treatment that ends the condition. One that has `keys` is new."""

    id: str
    keys: EntryKeys | None = None


class Ending(Record):
    duration: str | list[str] = ""
    until: tuple[str | New, ...] = ()
    recoveries: tuple[RecoveryKeys, ...] = ()
    triggers: tuple[TriggerKeys, ...] = ()
    cures: tuple[Cure, ...] = ()
    is_endless: bool = False
    is_permanent: bool = False  # it is endless, and says so in print


class Meaning(Record):
    """With an `ending` as well, the rules hold only until then."""

    effects: Sequence[EffectKeys] = ()
    triggers: Sequence[TriggerKeys] = ()
    holds: Sequence[str | HeldKeys] = ()
    immune: Sequence[str] = ()
    ending: Ending | None = None

    @property
    def has_rules(self) -> bool:
        return bool(self.effects or self.triggers or self.holds or self.immune)


def either(endings: list[Ending]) -> Ending | None:
    """Whichever comes first. Nothing, if there are two durations."""
    durations = [ending.duration for ending in endings if ending.duration]
    if len(durations) > 1:
        return None
    return Ending(
        duration=durations[0] if durations else "",
        until=tuple(event for ending in endings for event in ending.until),
        recoveries=tuple(recovery for ending in endings for recovery in ending.recoveries),
        triggers=tuple(trigger for ending in endings for trigger in ending.triggers),
        cures=tuple(cure for ending in endings for cure in ending.cures),
        is_endless=any(ending.is_endless for ending in endings),
        is_permanent=any(ending.is_permanent for ending in endings),
    )
