"""Tells whoever sent a step that it may not have meant all that they think."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.narrator import Listener, Modifier, Narrator, Setting, Share
from scarbook.runtime.core.profiles import AGAINST, Profile
from scarbook.runtime.core.program import Program
from scarbook.runtime.core.run import Frame
from scarbook.runtime.core.state import Character
from scarbook.table.actions import As
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Call, Read
from scarbook.table.queries import parts_of
from scarbook.table.terms import Event, EventRoll
from scarbook.table.walk import find

_EACH_ROUND = ("round", "turn_start", "turn_end")
_ONCE = ("gained", "lost", "after", "rises", "drops")
_GOES_BY = {
    "natural": "what the dice showed: give `natural` too",
    "dc": "whether the roll succeeds: give a `dc`",
}


class Cautions(Narrator):
    cautions: tuple[str, ...] = ()

    def __init__(self, program: Program) -> None:
        self.program = program

    def caution(self, text: str) -> None:
        if text not in self.cautions:
            self.cautions += (text,)

    def _goes_by(self, listener: Listener, what: str) -> None:
        instance, _, key, _ = listener
        self.caution(f"{self.program.name(instance.source if instance else key)} goes by {what}.")

    def roll_unheard(self, listener: Listener, lacks: Literal["natural", "dc"]) -> None:
        self._goes_by(listener, _GOES_BY[lacks])

    def unheard(
        self, at: Setting, event: Event, noted: list[Listener], parts: Sequence[Share]
    ) -> None:
        """Triggers know only the largest part of a blow, and no dice that the step left out."""
        lacks_natural = event.roll and "natural" not in at.event
        if not (parts or lacks_natural):
            return
        sorts = [pair for part in parts if part.size for pair in part.fields.items()]
        for listener in noted:
            *_, trigger = listener
            if lacks_natural and Read("event", "natural") in find(trigger.when, Read):
                self.roll_unheard(listener, "natural")
            words = {item for call in find(trigger.when, Call) for item in call.operands}
            for field, word in sorts:
                if word != at.event[field] and word in words:
                    counted = f"`{field}`, and this counted as {at.event[field]} alone"
                    self._goes_by(listener, f"{counted}. For the {word} to count, send it apart")

    def rolling_against(self, at: Setting, target: Character, rule: EventRoll, id: str) -> None:
        """Some effect may count, were the roll known to be of a narrower kind."""
        if id != rule.roll or not rule.kind:
            return
        for who, prefix in ((at.who, ""), (target, AGAINST)):
            effects = self.program.in_force(who).effects
            for narrower in self.program.narrower[id]:
                for instance, effect in effects(prefix + narrower):
                    if (instance, effect) not in effects(prefix + id):
                        advice = f"give `{rule.kind}` to say which"
                        name = self.program.name(instance.source)
                        return self.caution(f"{name} affects only some of these rolls: {advice}.")

    def skipped(self, who: Character, instance: Instance, trigger: Trigger) -> None:
        """What comes round again is no loss, but a stage that kills is reached only once."""
        if trigger.on in _ONCE and trigger.do:
            name = f"{who.title}'s {self.program.profile(instance).title}"
            self.caution(
                f"{name} is suspended, so what it does at this point is skipped, and will not"
                " come later. Apply it yourself if it should."
            )

    def turns_skipped(self, party: Collection[Character]) -> None:
        """Time is about to pass with no turns in it, so what acts on each of them will not."""
        for who in party:
            in_force = self.program.in_force(who)
            if in_force.out:
                continue
            for profile in in_force.profiles.values():
                if _needs_turns(profile, self.program.table.events):
                    name = f"{who.title}'s {profile.title}"
                    self.caution(
                        f"{name} acts turn by turn, and this time passed with no turns in it."
                    )


def _needs_turns(profile: Profile, events: Mapping[str, Event]) -> bool:
    heard = (id for on, id, role in profile.triggers if on == "event" and role is None)
    if not any(id in events and events[id].marks in _EACH_ROUND for id in heard):
        return False
    # One that has a timer for when there are no rounds keeps time by itself.
    triggers = [each for part in parts_of(profile.condition) for each in part.triggers]
    reads = find([each.when for each in triggers if each.on == "every"], Read)
    return not any(read.op == "during" and events[read.name].marks == "round" for read in reads)


def caution_of_absent_fields(frame: Frame, roll: str, applied: list[Modifier]) -> None:
    """A roll that a step asks for knows only those fields of an event that the step gives."""
    for instance, effect in frame.run.in_force(frame.who).effects(roll):
        if effect.when is True or any(modifier.effect is effect for modifier in applied):
            continue
        for read in find(effect.when, Read):
            if read.op == "event" and read.name not in (*frame.event, "ongoing"):
                name = frame.run.program.name(instance.source)
                frame.run.log.caution(
                    f"{name} goes by `{read.name}`: give that too, if there is one."
                )


def caution_of_absent_event(frame: Frame, new: Instance, given: Collection[str]) -> None:
    """A condition that a step gives comes with no event for its variables to start from."""
    condition = frame.run.program.conditions[new.id]
    for name, var in condition.vars.items():
        is_from_an_event = any(read.op == "event" for read in find(var.default, Read))
        if is_from_an_event and var.type == "number" and name not in given and not new.vars[name]:
            frame.run.log.caution(
                f"{condition.name} takes `{name}` from an event, and there is none: give `vars`."
            )


def caution_of_absent_giver(frame: Frame, new: Instance) -> None:
    """Its triggers act on whoever gave it or read their values, or its effects single them out."""
    condition = frame.run.program.conditions[new.id]
    triggers = [part.triggers for part in parts_of(condition)] if new.by is None else []
    others = [action.who for action in find(triggers, As)]
    others += [each.operands[0] for each in find(triggers, Call) if each.op == "of"]
    others += find([part.effects for part in parts_of(condition) if new.by is None], Read)
    if Read("self", "by") in others:
        frame.run.log.caution(f"{condition.name} goes by whoever gave it: give `by` too.")
