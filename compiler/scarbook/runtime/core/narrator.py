"""All that the interpreter reports as it works. This narrator says nothing; the log's says it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from scarbook.runtime.core.instance import Dose, Instance, Stored
from scarbook.runtime.core.profiles import Occasion
from scarbook.runtime.core.state import Character
from scarbook.table.conditions import Effect, Trigger
from scarbook.table.operators import Datum
from scarbook.table.procedures import RollTable, SlotList, Treatment
from scarbook.table.terms import Event, EventRoll, Roll, Value

Mode = Literal["normal", "advantage", "disadvantage", "fail", "succeed", "forbid"]
# An instance, or none for a rule; the occasion; the trigger's key; and the trigger.
Listener = tuple[Instance | None, Occasion, str, Trigger]


class Setting(Protocol):
    """Whom something happens to, the entry that brings it about, and the event under way."""

    who: Character
    source: str | None
    event: Mapping[str, Datum]


class Modifier(NamedTuple):
    """An effect that applies. Its amount is None if it has dice that were not rolled."""

    effect: Effect
    amount: Datum
    instance: Instance
    counts: bool = True  # false if another in its group outdoes it


class RollRequest(NamedTuple):
    """What a step says about a roll."""

    roll: str | None = None  # a narrower roll, in place of an event's own
    mode: Mode | None = None
    bonus: int = 0
    total: int | None = None
    natural: int | None = None


@dataclass(slots=True, eq=False, repr=False)
class RollResult:
    """A roll, filled in as it is made."""

    roll: Roll
    given: RollRequest
    mode: Mode
    bonus: int
    modifiers: list[Modifier]
    dc: int | None
    throws: Sequence[Sequence[int]] = ()  # the faces of each
    faces: Sequence[int] = ()  # those that were kept
    natural: int | None = 0  # None if a player gave only the total
    total: int = 0
    margin: int = 0
    success: bool | None = None


@dataclass(slots=True, eq=False, repr=False)
class Share:
    """One part of an event's amount, and the fields that say what sort it is."""

    size: int
    fields: dict[str, Datum]


class Narrator:
    def prompt(self, at: Setting, text: str) -> None: ...
    def depends(self, fact: str, source: str | None, effect: Effect) -> None: ...
    def caution(self, text: str) -> None: ...
    def say(self, at: Setting, kind: str, text: str, **data: object) -> None: ...

    def added(self, at: Setting) -> None: ...
    def dismissed(self, at: Setting) -> None: ...
    def value_set(self, at: Setting, id: str, before: int | None, after: int | None) -> None: ...
    def value_changed(self, at: Setting, value: Value, before: int, after: int) -> None: ...
    def skipped(self, who: Character, instance: Instance, trigger: Trigger) -> None: ...
    def immune(self, at: Setting, instance: Instance) -> None: ...
    def ignored(self, at: Setting, instance: Instance) -> None: ...
    def gained_again(
        self,
        at: Setting,
        old: Instance,
        variant: int | None,
        doses: list[Dose],
        vars: Mapping[str, Stored],
    ) -> None: ...
    def restaged(self, at: Setting, instance: Instance, before: int, old_title: str) -> None: ...
    def still_held(self, at: Setting, instance: Instance, reason: str) -> None: ...

    def time_passes(self, before: int, after: int) -> None: ...
    def turns_skipped(self, party: Collection[Character]) -> None: ...
    def left_out(self, party: list[Character]) -> None: ...
    def unheard(
        self, at: Setting, event: Event, noted: list[Listener], parts: Sequence[Share]
    ) -> None: ...
    def event(
        self, at: Setting, event: Event, says: str, why: list[Modifier], parts: Sequence[Share]
    ) -> None: ...
    def event_stopped(self, at: Setting, event: Event, why: list[Modifier]) -> None: ...
    def cancelled(self, at: Setting, event: Event) -> None: ...

    def dice(self, at: Setting, count: int, sides: int, faces: list[int]) -> None: ...
    def rolling_against(self, at: Setting, target: Character, rule: EventRoll, id: str) -> None: ...
    def rolled(self, at: Setting, outcome: RollResult, judged: bool = True) -> None: ...
    def roll_unheard(self, listener: Listener, lacks: Literal["natural", "dc"]) -> None: ...
    def consulted(self, at: Setting, table: RollTable, number: int) -> None: ...
    def chose(self, at: Setting, question: str, answer: str) -> None: ...
    def nothing_fits(self, at: Setting, tag: str) -> None: ...

    def marked(self, at: Setting, slots: SlotList, slot: int, entry: Instance) -> None: ...
    def cleared(self, at: Setting, slots: str, slot: int, entry: Instance) -> None: ...
    def full(self, at: Setting, slots: SlotList) -> None: ...
    def drawn(self, at: Setting, slots: SlotList, slot: int, entry: Instance | None) -> None: ...
    def emptied(self, at: Setting, slots: SlotList) -> None: ...
    def nothing_to_treat(self, at: Setting, treatment: Treatment) -> None: ...
