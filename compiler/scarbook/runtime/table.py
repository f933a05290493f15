"""The rules table, and the look-ups that make it quick to run."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from typing import Any

from scarbook.runtime import names
from scarbook.runtime.entries import SHAPES
from scarbook.runtime.errors import TableError
from scarbook.runtime.shapes import Record, maybe, number
from scarbook.runtime.state import Instance

FORMAT = 1
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


def load(path: str | PathLike[str]) -> Table:
    """Reads a compiled table, and raises `TableError` if it is damaged or too new."""
    with open(path, "rb") as file:
        try:
            table = Table(json.load(file))
        except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
            raise TableError(f"{path} is not a rules table: it is not JSON ({error}).") from None
    for section in SHAPES:
        for id in table[section]:
            table.sections[section][id]
    return table


class Section(dict[str, Any]):
    """The entries of one kind, each made ready on first use."""

    def __init__(self, table: Table, name: str) -> None:
        self.table, self.name = table, name

    def __missing__(self, id: str) -> Any:
        table, source = self.table, f"{self.name}.{id}"
        data = table[self.name].get(id)
        if data is None and self.name == "conditions":
            return _forgotten(id)
        try:
            entry = SHAPES[self.name](data, table)
        except DAMAGE as error:
            problem = f"{error} is missing or unknown" if type(error) is KeyError else error
            raise TableError(f"The rules table is damaged at {source}: {problem}.") from None
        entry.id, entry.source = id, source
        if self.name == "conditions":
            entry.keys = [source, *("tags." + tag for tag in entry.tags)]
        elif self.name == "events":
            fields = entry.fields.items()
            entry.defaults = {name: f.default for name, f in fields if f.default is not None}
            entry.characters = [name for name, f in fields if f.type == "character"]
            entry.needs = [name for name, f in fields if not f.optional and f.default is None]
            entry.needs += ["who"] * entry.needs_who
        self[id] = entry
        return entry


def _forgotten(id: str) -> Record:
    """Stands in for a condition in a saved game that the table no longer defines."""
    entry = Record()
    source = "conditions." + id
    vars(entry).update(id=id, name=id, source=source, keys=[source], tags=[], vars={}, base=None)
    vars(entry).update(stages=[], variants=[], again="separate", cumulative=False)
    vars(entry).update(duration=None, ends_when=None)
    return entry


class Table(dict[str, Any]):
    """The table's JSON data. Games that share one share the work of making it ready."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        if not isinstance(data, Mapping) or type(data.get("format")) is not int:
            raise TableError("This is not a rules table: it has no `format` number.")
        if data["format"] != FORMAT:
            raise TableError(
                f"This rules table has format {data['format']}, and this Scarbook reads format "
                f"{FORMAT}. Upgrade Scarbook, or compile the packs again."
            )
        super().__init__(data)
        for section in SHAPES:
            if type(self.get(section)) is not dict:
                raise TableError(f"The rules table is damaged: `{section}` is missing.")
        sections = self.sections = {section: Section(self, section) for section in SHAPES}
        self.values_, self.rolls = sections["values"], sections["rolls"]
        self.events, self.tags = sections["events"], sections["tags"]
        self.conditions, self.treatments = sections["conditions"], sections["treatments"]
        self.tables, self.slots = sections["tables"], sections["slots"]
        self._profiles: dict[Any, dict[str, list[Any]]] = {}
        self._spellings: dict[str, dict[str, str]] = {}
        try:
            self.round = {"down": math.floor, "up": math.ceil}[self["rounding"]]
            self.pulse: int | None = maybe(number)(self["pulse"], self)
            self._index_watches()
            self._index_rules()
        except DAMAGE as error:
            if isinstance(error, TableError):
                raise
            raise TableError(f"The rules table is damaged: {error!r}.") from None

    def _index_watches(self) -> None:
        self.watches: list[tuple[int, bool, str]] = []
        self.watchers: dict[str, list[tuple[int, bool, str]]] = {}
        for place, entry in enumerate(self["watches"]):
            watch = place, entry["section"] == "values", self.require(entry["section"], entry["id"])
            self.watches.append(watch)
            for key in entry["reads"]:
                self.watchers.setdefault(key, []).append(watch)

    def _index_rules(self) -> None:
        self.listeners: dict[str, list[Any]] = {}
        self.timed_rules = []
        for id in self["rules"]:
            trigger = self.sections["rules"][id].trigger
            trigger.key = "rules." + id
            for key in self._heard(trigger):
                self.listeners.setdefault(key, []).append((None, trigger, key))
            if trigger.time is not None:
                self.timed_rules.append(trigger)

    def require(self, section: str, id: str) -> str:
        if id not in self[section]:
            raise KeyError(f"{section}.{id}")
        return id

    def find(self, section: str, name: str) -> str | None:
        """The id that a name, alias or other spelling stands for."""
        if name in self[section]:
            return name
        if section not in self._spellings:
            self._spellings[section] = names.index(self[section])
        return self._spellings[section].get(names.fold(name))

    def name(self, source: str | None) -> str:
        """The display name of a source such as `rules.some-id`."""
        section, _, id = (source or ".this step").partition(".")
        entry = self.get(section, {}).get(id)
        return str(entry["name"]) if entry else id

    def title(self, instance: Instance) -> str:
        """An instance's name, with its stage and variant."""
        spec = self.conditions[instance.id]
        details = [
            part.name or f"stage {instance.stage}" for part in _at(spec.stages, instance.stage)
        ]
        details += [part.name for part in _at(spec.variants, instance.variant) if part.name]
        return f"{spec.name} ({', '.join(details)})" if details else str(spec.name)

    def span(self, length: int) -> str:
        """A length of time in words, in the largest units that fit."""
        words = []
        for unit in sorted(self["units"].values(), key=lambda unit: -unit["length"]):
            count, length = divmod(length, unit["length"])
            if count:
                words.append(f"{count} {unit['name'] if count == 1 else unit['plural']}")
        return ", ".join(words) or "no time"

    @cached_property
    def narrower(self) -> dict[str, list[str]]:
        """For each roll, itself and every roll that is part of it."""
        found = {id: [id] for id in self["rolls"]}
        for id in self["rolls"]:
            for wider in self.rolls[id].part_of:
                found[wider].append(id)
        return found

    def profile(self, instance: Instance) -> dict[str, list[Any]]:
        """All that an instance contributes at its stage, by the key that `Run.found` looks for."""
        assigned = instance.penalties
        key = (
            instance.id,
            instance.stage,
            instance.variant,
            None if assigned is None else tuple(assigned),
        )
        found = self._profiles.get(key)
        if found is None:
            found = self._profiles[key] = {}
            for name, item in self._contributions(instance):
                found.setdefault(name, []).append(item)
        return found

    def parts(self, instance: Instance) -> dict[str, Any]:
        """The parts of a condition that are in force, under the names that their timers use."""
        spec = self.conditions[instance.id]
        stage = min(instance.stage, len(spec.stages))
        stages = range(1 if spec.cumulative else max(stage, 1), stage + 1)
        parts = {"base": spec.base} if spec.base else {}
        parts |= {f"stage{n}": spec.stages[n - 1] for n in stages}
        return parts | {
            f"variant{instance.variant}": v for v in _at(spec.variants, instance.variant)
        }

    def penalties(self, instance: Instance) -> list[str]:
        if instance.penalties is not None:
            return instance.penalties
        return [id for part in self.parts(instance).values() for id in part.penalties]

    def _contributions(self, instance: Instance) -> list[tuple[str, Any]]:
        spec, parts = self.conditions[instance.id], self.parts(instance)
        found: list[tuple[str, Any]] = [(key, None) for key in spec.keys]
        if spec.ends_when is not None:
            found.append((":ends", spec.ends_when))
        known = [id for id in self.penalties(instance) if id in self["penalties"]]
        penalties = [self.sections["penalties"][id] for id in known]
        own = list(parts.values()) if instance.penalties is None else []
        for effect in (effect for part in own + penalties for effect in part.effects):
            prefix = "against:" if effect.against else ""
            found += [(prefix + target, effect) for target in self._widen(effect.affects)]
        for label, part in (parts | {penalty.source: penalty for penalty in penalties}).items():
            for place, trigger in enumerate(part.triggers):
                trigger.key = f"{label}.{place}"
                found += [(key, trigger) for key in self._heard(trigger)]
        for part in parts.values():
            for kind in ("holds", "immune", "pauses"):
                found += [(key, i) for i in getattr(part, kind) for key in (":" + kind, ":links")]
        return found

    def _widen(self, targets: list[str]) -> dict[str, None]:
        return dict.fromkeys(id for target in targets for id in self.narrower.get(target, [target]))

    def _heard(self, trigger: Any) -> list[str]:
        if trigger.on == "event":
            return [
                f"on:{id}:{trigger.role}" if trigger.role else "on:" + id for id in trigger.names
            ]
        if trigger.on == "roll":
            return ["roll:" + id for id in self._widen(trigger.names)]
        return [":timers" if trigger.time is not None else ":" + trigger.on]


def _at(parts: list[Any], number: int | None) -> list[Any]:
    return parts[number - 1 : number] if number else []
