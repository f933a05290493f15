"""What conditions contribute to their bearer, indexed so that a step need not search for it."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from scarbook.runtime.core.instance import Instance
from scarbook.table.conditions import Condition, Effect, On, Part, Trigger
from scarbook.table.queries import keys_of

Triggers = dict[str, Trigger]  # by key: the part's label and the trigger's place, as in `stage2.0`
Narrower = Mapping[str, list[str]]
Key = str | tuple[str, str]  # of a condition or a tag, or a link such as `("pauses", key)`
# What sets a trigger off: how, what it names or watches, and the role that the character must have.
Occasion = tuple[On, str, str | None]
TIMED: Occasion = ("every", "", None)  # and `after` and `at`
GAINED: Occasion = ("gained", "", None)
LOST: Occasion = ("lost", "", None)
AGAINST = "against:"
# Further keys, for the few profiles that need more than their effects and triggers looked at.
SPECIAL, OUT = ("is", "special"), ("is", "out of play")
MAY_END, SUSPENDING = ("may", "end"), ("may", "suspend")


class Label(NamedTuple):
    """Which part of a condition this is. Its triggers' keys, and so saved timers, have the name."""

    name: str
    stage: int | None = None

    @staticmethod
    def of_stage(number: int) -> "Label":
        return Label(f"stage{number}", number)

    @staticmethod
    def of_variant(number: int) -> "Label":
        return Label(f"variant{number}")


class Profile:
    """What a condition does, with some of its parts in force."""

    def __init__(
        self, condition: Condition, parts: Mapping[Label, Part], narrower: Narrower, title: str = ""
    ) -> None:
        self.condition, self.title, self.keys = condition, title, keys_of(condition)
        self.may_end = condition.ends_when is not None or condition.ends_with_giver
        self.holds = [hold for part in parts.values() for hold in part.holds]
        self.suspends = [key for part in parts.values() for key in part.suspends]
        self.effects: dict[str, list[Effect]] = {}  # by value or roll, perhaps after `AGAINST`
        self.triggers: dict[Occasion, Triggers] = {}
        self.stages: dict[str, int | None] = {}  # by a trigger's key: the stage that has it, if one
        self.links = [("holds", hold.condition) for hold in self.holds]
        self.links += [("suspends", key) for key in self.suspends]
        for label, part in parts.items():
            self.links += [("immune", key) for key in part.immune]
            self.links += [("pauses", key) for key in part.pauses]
            for effect in part.effects:
                for id in _with_narrower(effect.affects, narrower):
                    key = AGAINST + id if effect.against else id
                    self.effects.setdefault(key, []).append(effect)
            for place, trigger in enumerate(part.triggers):
                key = f"{label.name}.{place}"
                self.stages[key] = label.stage
                for occasion in occasions(trigger, narrower):
                    self.triggers.setdefault(occasion, {})[key] = trigger
        traits = {MAY_END: self.may_end, OUT: condition.out_of_play, SUSPENDING: self.suspends}
        self.is_plain = not (self.links or any(traits.values()))
        traits[SPECIAL] = not self.is_plain
        values = (id for id in self.effects if id.removeprefix(AGAINST) not in narrower)
        self.present: set[Key] = {*self.keys, *self.links, *values, *filter(traits.get, traits)}
        # What the watches are told has changed, when this comes or goes.
        self.changes = ["conditions", *self.keys, *self.effects]
        self.changes += [":immune" for part in parts.values() if part.immune]


def occasions(trigger: Trigger, narrower: Narrower) -> list[Occasion]:
    if trigger.on in ("every", "after", "at"):
        return [TIMED]
    names = _with_narrower(trigger.names, narrower) if trigger.on == "roll" else trigger.names
    return [(trigger.on, name, trigger.role) for name in names or [trigger.watched]]


def _with_narrower(ids: Iterable[str], narrower: Narrower) -> Iterable[str]:
    return dict.fromkeys(each for id in ids for each in narrower.get(id, [id]))


class InForce:
    """The profiles of one character's instances. Everything is in the order gained."""

    # Most characters have none of these, so each starts as a class default.
    out: Instance | None = None  # what puts the character out of play
    suspended: Collection[Instance] = ()
    is_plain = True

    def __init__(self) -> None:
        self.profiles: dict[Instance, Profile] = {}
        self.present: dict[Key, int] = {}  # how many answer to each key, or affect each value
        # These two are filled as they are asked for.
        self._answering: dict[Key, dict[Instance, Profile]] = {}
        self._effects: dict[str, list[tuple[Instance, Effect]]] = {}

    def add(self, instance: Instance, profile: Profile) -> None:
        self.profiles[instance], present = profile, self.present
        for key in profile.present:
            present[key] = present[key] + 1 if key in present else 1
            if key in self._answering:
                self._answering[key][instance] = profile
        if self._effects or not profile.is_plain:
            self._changed(profile)

    def remove(self, instance: Instance) -> None:
        profile = self.profiles.pop(instance)
        for key in profile.present:
            self._answering.get(key, {}).pop(instance, None)
            if count := self.present.pop(key) - 1:
                self.present[key] = count
        self._changed(profile)

    def _changed(self, profile: Profile) -> None:
        for id in profile.effects:
            self._effects.pop(id, None)
        if not profile.is_plain:
            self.is_plain = SPECIAL not in self.present
            self.out = next(iter(self.answering(OUT)), None)

    def answering(self, key: Key) -> Mapping[Instance, Profile]:
        """The instances of a condition, or with a tag or a link."""
        if key in self.present and key not in self._answering:
            self._answering[key] = {i: p for i, p in self.profiles.items() if key in p.present}
        return self._answering.get(key, {})

    def linking(self, link: str, keys: Iterable[str]) -> Iterable[Instance]:
        """The instances that ward off, pause or suspend any of the keys."""
        return (instance for key in keys for instance in self.answering((link, key)))

    def is_linked(self, link: str, instance: Instance) -> bool:
        """Whether another instance pauses it, or suspends it."""
        keys = self.profiles[instance].keys
        return any(other is not instance for other in self.linking(link, keys))

    def effects(self, id: str) -> list[tuple[Instance, Effect]]:
        found = self._effects.get(id)
        if found is None:
            found = self._effects[id] = []
            for instance, profile in self.profiles.items():
                if id in profile.effects:
                    found += [(instance, effect) for effect in profile.effects[id]]
        return found
