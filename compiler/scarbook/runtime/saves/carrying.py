"""Puts a saved character in the terms of today's table. No rule runs here, and no die is rolled."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from scarbook.runtime.core.doses import at_stage, own_stage
from scarbook.runtime.core.instance import Dose, Instance
from scarbook.runtime.core.profiles import Label
from scarbook.runtime.core.state import Character, World
from scarbook.runtime.saves.aliases import current_id, current_key
from scarbook.runtime.saves.matching import Match, match_parts, match_vars
from scarbook.runtime.saves.retiming import Retimer
from scarbook.runtime.saves.rules_outline import (
    ConditionOutline,
    Outliner,
    PartOutline,
    RulesOutline,
    StoppedTimer,
)
from scarbook.table.conditions import Condition, Variable
from scarbook.table.operators import as_text
from scarbook.table.queries import stage_name
from scarbook.table.terms import ENTRY_TYPES, SHEET_SECTIONS

_PLAIN_TYPES = {"number": int, "decimal": int, "flag": int, "text": str}


class Carrier:
    """Changes one character. `changes` gets a sentence for whatever does not carry over whole."""

    def __init__(self, who: Character, world: World, old: RulesOutline, outliner: Outliner) -> None:
        self.who, self.old, self.outliner = who, old, outliner
        self.rules, self.table = outliner.rules, outliner.table
        self._id = partial(current_id, self.rules)
        self.changes: list[str] = []
        self.stopped: list[StoppedTimer] = []
        self._retimer = Retimer(who, world.clock, outliner, self._say)
        self.newly_timed = self._retimer.newly_timed

    def carry(self) -> None:
        who = self.who
        self._values()
        self._values_now_stored()
        for instance in who.instances():
            self._instance(instance)
        self.stopped = self._retimer.rule_timers(self.old)
        who.slots = {self._id(id, "slots"): entries for id, entries in who.slots.items()}
        who.dice = {self._id(id, "slots"): sides for id, sides in who.dice.items()}
        self._whiles()
        who.bars = [
            replace(
                bar,
                treatment=self._id(bar.treatment, "treatments"),
                on=self._id(bar.on, "conditions"),
                until=[current_key(self.rules, key) for key in bar.until],
            )
            for bar in who.bars
        ]

    def _say(self, name: str, change: str) -> None:
        self.changes.append(f"{self.who.title}'s {name} {change}.")

    def _whiles(self) -> None:
        who = self.who
        who.whiles = [self._id(id, "conditions") for id in who.whiles]
        for condition in filter(None, map(self.table.conditions.get, who.whiles.copy())):
            if condition.lasts is None:
                who.whiles.remove(condition.id)
                if any(instance.id == condition.id for instance in who.conditions):
                    self._say(condition.name, "stays, and no longer ends by its `while`")

    def _values(self) -> None:
        saved, values = self.who.values, self.who.values.copy()
        for old_id, item in saved.items():
            id = self._id(old_id, *SHEET_SECTIONS)
            entry = self.table.sheet_entry(id)
            if entry is None:
                continue
            value = self.table.values.get(id)
            is_flag = id in self.table.facts or (value is not None and value.type == "flag")
            kind = value.kind if value else None
            del values[old_id]
            if kind == "amount" or (kind == "derived" and old_id in self.old.stored):
                self._say(
                    entry.name, f"is now worked out by the rules, and no longer {as_text(item)}"
                )
            elif is_flag != isinstance(item, bool) and item not in (0, 1):
                self._say(entry.name, f"is now a yes/no, so {item} gives way to its default")
            elif id == old_id or id not in saved:
                values.setdefault(id, bool(item) if is_flag else int(item))
            else:
                if saved[id] != item:
                    change = (
                        f"{as_text(saved[id])} to {as_text(item)}, which was kept as `{old_id}`"
                    )
                    self._say(entry.name, f"goes from {change}")
                values[id] = saved[id] = item
        order = dict.fromkeys(self._id(id, *SHEET_SECTIONS) for id in saved)
        self.who.values = {id: values[id] for id in order if id in values}

    def _values_now_stored(self) -> None:
        for old_id in self.old.derived:
            value = self.table.values.get(self._id(old_id, "values"))
            if value and value.kind == "stored" and value.id not in self.who.values:
                self._say(value.name, "is no longer worked out by the rules, and takes its default")

    def _instance(self, instance: Instance) -> None:
        old = self.old.conditions.get(instance.id, ConditionOutline())
        instance.id = self._id(instance.id, "conditions")
        condition = self.table.conditions.get(instance.id)
        if condition is None:
            return
        new = self.outliner.condition(instance.id)
        if instance.penalties is not None:
            instance.penalties = [self._id(id, "penalties") for id in instance.penalties]
        stages = _matches(old.stages, new.stages)
        variants = _matches(old.variants, new.variants)
        self._stage(instance, condition, old, stages)
        self._variant(instance, condition, old, variants)
        self._vars(instance, condition, old, new)
        owners: dict[str, str] = {}
        for label, matches in ((Label.of_stage, stages), (Label.of_variant, variants)):
            owners |= {label(n).name: label(match.number).name for n, match in matches.items()}
        self._retimer.instance_timers(instance, old, owners)
        self._retimer.duration(instance, old, new)

    def _stage(
        self,
        instance: Instance,
        condition: Condition,
        old: ConditionOutline,
        matches: Mapping[int, Match],
    ) -> None:
        def carried(stage: int) -> int:
            """A stage that is gone gives way to the nearest milder one."""
            milder = (matches[n].number for n in sorted(matches, reverse=True) if n <= stage)
            return next(milder, 1) if stage else 0

        before = instance.stage
        instance.stage = carried(before)
        adds = condition.again == "worsen"
        instance.doses = _restaged(instance.doses, carried, adds)
        # A new `again` may add the doses up differently.
        if not instance.held and own_stage(condition, instance.doses) not in (0, instance.stage):
            instance.doses = at_stage(condition, instance.doses, instance.stage)
        name = _name(old.stages, before)
        match = matches.get(before)
        followed = match is not None and match.certain and name is not None
        if before and not followed and (name is not None or instance.stage != before):
            was, now = name or f"stage {before}", stage_name(condition, instance.stage)
            self._say(f"{condition.name} ({was})", f"is now {now}")

    def _variant(
        self,
        instance: Instance,
        condition: Condition,
        old: ConditionOutline,
        matches: Mapping[int, Match],
    ) -> None:
        if instance.variant is None:
            if instance.stage and old.variants == () and condition.variants:
                self._say(condition.name, "has none of its new variants, until you `assign` one")
            return
        was = f"{condition.name} ({_name(old.variants, instance.variant) or instance.variant})"
        match = matches.get(instance.variant)
        instance.variant = match.number if match else None
        if match is None:
            self._say(was, "loses its variant, which is gone from the rules")
        elif not match.certain:
            self._say(was, f"is now {condition.variants[match.number - 1].name or match.number}")

    def _vars(
        self, instance: Instance, condition: Condition, old: ConditionOutline, new: ConditionOutline
    ) -> None:
        renamed = match_vars({n: v for n, v in old.vars.items() if n in instance.vars}, new.vars)
        instance.vars = {
            renamed.get(name, name): item
            for name, item in instance.vars.items()
            if name in renamed or name not in renamed.values()
        }
        for name, var in condition.vars.items():
            item = instance.vars.get(name)
            if item is None:
                continue
            if section := ENTRY_TYPES.get(var.type):
                if isinstance(item, list):
                    item = [self._id(str(id), section) for id in item]
                elif isinstance(item, str):
                    item = self._id(item, section)
            if self._fits(item, var):
                instance.vars[name] = item
            else:
                del instance.vars[name]
                change = f"takes the default `{name}`, since {as_text(item)} no longer fits"
                self._say(condition.name, change)

    def _fits(self, item: object, var: Variable) -> bool:
        if isinstance(item, list) != var.many:
            return False
        items = item if isinstance(item, list) else [item]
        if var.type in _PLAIN_TYPES:
            return all(isinstance(one, _PLAIN_TYPES[var.type]) for one in items)
        if var.type in self.table.types:
            return all(one in self.table.types[var.type].one_of for one in items)
        return all(isinstance(one, str) for one in items)


def _restaged(doses: list[Dose], carried: Callable[[int], int], adds: bool) -> list[Dose]:
    """Doses that add up keep the stage that the bearer falls back to as each one runs out."""
    if not adds:
        return [replace(dose, stages=carried(dose.stages)) for dose in doses]
    top = carried(sum(dose.stages for dose in doses))
    restaged, old_total, new_total = [], 0, 0
    for dose in doses:
        old_total += dose.stages
        stages = min(carried(old_total), top) - new_total
        if stages > 0:
            restaged.append(replace(dose, stages=stages))
            new_total += stages
    return restaged


def _matches(
    old: Sequence[PartOutline] | None, new: Sequence[PartOutline] | None
) -> dict[int, Match]:
    """Parts that were never outlined are taken to be where they were."""
    if not old:
        return {number: Match(number, True) for number in range(1, len(new or ()) + 1)}
    return match_parts(old, new or ())


def _name(parts: Sequence[PartOutline] | None, number: int) -> str | None:
    return parts[number - 1].name if parts and 1 <= number <= len(parts) else None
