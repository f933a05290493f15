"""A rules table, with the look-ups that running it needs."""

import math
from collections.abc import Callable, Collection
from functools import cache
from typing import Protocol

from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.profiles import (
    SUSPENDING,
    TIMED,
    InForce,
    Label,
    Occasion,
    Profile,
    Triggers,
    occasions,
)
from scarbook.runtime.core.state import Character
from scarbook.table.conditions import Condition, Effect, Part
from scarbook.table.nodes import replace
from scarbook.table.queries import condition_title, narrower_rolls, parts_of
from scarbook.table.root import RulesTable


class _Conditions(dict[str, Condition]):
    def __missing__(self, id: str) -> Condition:
        """A saved game may have one that the table no longer defines. It does nothing."""
        return Condition(id=id, name=id, pack="", base=Part(), again="separate")


class Wording(Protocol):
    """Gives the table's English, which a compiler may not have written yet."""

    @property
    def printable(self) -> RulesTable: ...

    def effect_text(self, id: str, effect: Effect) -> str:
        """Of an effect of the condition with that id, or of a penalty."""


class Program:
    def __init__(self, table: RulesTable, wording: Wording) -> None:
        self.table, self.conditions = table, _Conditions(table.conditions)
        self.wording = wording
        self.round = math.floor if table.rounding == "down" else math.ceil
        self.narrower = narrower_rolls(table)
        self.rules: dict[Occasion, Triggers] = {}  # a rule's key is `rules.ID`
        for id, rule in table.rules.items():
            for occasion in occasions(rule.trigger, self.narrower):
                self.rules.setdefault(occasion, {})["rules." + id] = rule.trigger
        self.watches: dict[str, list[int]] = {}  # their places, by each key that they read
        for place, watch in enumerate(table.watches):
            for key in watch.reads:
                self.watches.setdefault(key, []).append(place)
        parts = (part for condition in table.conditions.values() for part in parts_of(condition))
        self.heard = {trigger.on for part in parts for trigger in part.triggers}
        self.heard |= {rule.trigger.on for rule in table.rules.values()}
        self.defaults = {
            id: {name: f.default for name, f in event.fields.items() if f.default is not None}
            for id, event in table.events.items()
        }
        self.roles = {
            id: [name for name, field in event.fields.items() if field.type == "character"]
            for id, event in table.events.items()
        }
        self._profiles: dict[object, Profile] = {}
        self.name = cache(self._name)

    def touched(
        self, keys: Collection[str], who: Character, value: Callable[[str], int]
    ) -> list[int]:
        """The places of the watches that read any of the keys, in order.

        `who` and `value` let a subclass leave out those that cannot have changed.
        """
        return sorted({place for key in keys for place in self.watches.get(key, ())})

    def in_force(self, who: Character) -> InForce:
        if who.in_force is None:
            who.in_force = self._indexed(who, ())
            if SUSPENDING in who.in_force.present:
                idle = {each for each in who.conditions if who.in_force.is_linked("suspends", each)}
                who.in_force = self._indexed(who, idle)
        return who.in_force

    def _indexed(self, who: Character, suspended: Collection[Instance]) -> InForce:
        found = InForce()
        for instance in who.conditions:
            found.add(instance, self.profile(instance, instance in suspended))
        found.suspended = suspended
        return found

    def profile(self, instance: Instance, is_suspended: bool = False) -> Profile:
        assigned = None if instance.penalties is None else tuple(instance.penalties)
        key = instance.id, instance.stage, instance.variant, assigned, is_suspended
        profile = self._profiles.get(key)
        if profile is None:
            condition, parts = self.conditions[instance.id], self.parts(instance)
            if is_suspended:
                parts = {label: Part(triggers=part.triggers) for label, part in parts.items()}
            title = condition_title(condition, instance.stage, instance.variant)
            profile = self._profiles[key] = Profile(condition, parts, self.narrower, title)
        return profile

    def parts(self, instance: Instance) -> dict[Label, Part]:
        """All that is in force for an instance."""
        condition, variant = self.conditions[instance.id], instance.variant
        parts, stage = {Label("base"): condition.base}, min(instance.stage, len(condition.stages))
        for number in range(1 if condition.cumulative else max(stage, 1), stage + 1):
            parts[Label.of_stage(number)] = condition.stages[number - 1]
        if variant and variant <= len(condition.variants):
            parts[Label.of_variant(variant)] = condition.variants[variant - 1]
        if instance.penalties is not None:
            parts = {
                label: replace(part, effects=(), penalties=()) for label, part in parts.items()
            }
        if condition.out_of_play:
            forbid = Effect(affects=tuple(self.narrower), op="roll", amount="forbid", when=True)
            parts[Label("out")] = Part(effects=(forbid,))
        for id in instance.penalties or [id for part in parts.values() for id in part.penalties]:
            if penalty := self.table.penalties.get(id):
                label = Label("penalties." + id)
                effects = parts.get(label, Part()).effects + penalty.effects
                parts[label] = Part(effects=effects, triggers=penalty.triggers, notes=penalty.notes)
        return parts

    def timed_triggers(self, instance: Instance | None) -> Triggers:
        """Those of an instance, or else the rules that have a time."""
        if instance is None:
            return self.rules.get(TIMED, {})
        return self.profile(instance).triggers.get(TIMED, {}) if instance.stage else {}

    def _name(self, source: str | None) -> str:
        """The display name of a source such as `rules.some-id`."""
        if source is None:
            return "this step"
        entry = self.table.entry(source)
        return entry.name if entry else source.partition(".")[2]

    def title(self, instance: Instance) -> str:
        return self.profile(instance).title
