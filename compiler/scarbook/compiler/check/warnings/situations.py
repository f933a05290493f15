"""What is known at the place where a formula is worked out, beyond what holds everywhere."""

from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from scarbook.compiler.check.bounds import ANYTHING, COUNT, NO, YES, Range, hull
from scarbook.compiler.check.survey import Survey
from scarbook.table.actions import Check, Consult, Raise
from scarbook.table.formulas import Read
from scarbook.table.names import split_key
from scarbook.table.queries import narrower_rolls
from scarbook.table.terms import Event
from scarbook.table.walk import actions_in

Within = Literal["nothing", "an event", "anything"]


class Situation(NamedTuple):
    stage: Range | None = None
    variant: Range | None = None
    elapsed: Range = COUNT
    bearing: str | None = None  # the id of a condition that the character is sure to have
    event: Event | None = None  # the one that is being heard
    roll: str | None = None  # the one that has just been made
    within: Within = "anything"  # what may be under way
    margin: Range | None = None  # of that roll


class Situations:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.table, self.ranges = survey, survey.table, survey.ranges

    def known(self, read: Read, here: Situation) -> Range | None:
        """The range of what is read, where that is narrower here than elsewhere."""
        match read.op, read.name:
            case "self", "stage":
                return here.stage
            case "self", "variant":
                return here.variant
            case "elapsed", _:
                return here.elapsed
            case "has", key if split_key(key) == ("conditions", here.bearing):
                return YES
            case "event", name if here.event:
                return self.field(here.event, name)
            case "let", "roll.margin":
                return here.margin
            case "let", "roll.natural" if here.roll:
                # A roll that is heard may be any that is part of it, with dice of its own.
                rolls = (self.table.rolls[id] for id in self.narrower_rolls[here.roll])
                dice = {roll.dice for roll in rolls if roll.dice is not None}
                return hull(self.ranges.of(each, {}) for each in dice) if dice else None
            case "during", id if not self.can_be_under_way(self.table.events[id], here):
                return NO
        return None

    def field(self, event: Event, name: str) -> Range | None:
        field = event.fields.get(name)
        if field is None or field.type != "number" or field.many:
            return None
        low = ANYTHING.low if field.min is None else field.min
        given = Range(low, ANYTHING.high if field.max is None else field.max, whole=True)
        amounts = (Read("value", each.value) for each in event.amounts if each.field == name)
        return hull([given, *(self.ranges.of(amount, {}) for amount in amounts)])

    def can_be_under_way(self, event: Event, here: Situation) -> bool:
        """One that takes no time can, only for what it sets off or what modifies it."""
        if event.takes is not None or event.first or event.then or event is here.event:
            return True
        if here.within != "an event":
            return here.within == "anything"
        triggers = chain.from_iterable(self.survey.triggers.values())
        listeners = [trigger for trigger in triggers if event.id in trigger.names]
        actions = actions_in((event, listeners))
        return bool(event.amounts) or any(isinstance(a, Check | Raise | Consult) for a in actions)

    @cached_property
    def narrower_rolls(self) -> dict[str, list[str]]:
        return narrower_rolls(self.table)
