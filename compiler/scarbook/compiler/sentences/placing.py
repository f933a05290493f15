"""Builds the nodes for what a sentence means, and declares the facts and treatments it names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.spelling import YES
from scarbook.compiler.sentences.grammar.modifiers import can_pass, rolled_into
from scarbook.compiler.sentences.grammar.quantities import has_dice
from scarbook.compiler.sentences.keys import (
    ActionKeys,
    EffectKeys,
    InflictKeys,
    Keys,
    LastingKeys,
    New,
    PassingKeys,
    RecoveryKeys,
    Test,
    TriggerKeys,
    Written,
)
from scarbook.compiler.sentences.meanings import TREATED, Cure, Ending, Meaning
from scarbook.table.names import fold
from scarbook.table.nodes import replace

_OTHER_RULES = frozenset(("stages", "variants", "holds", "immune", "penalties", "pauses"))
_ALSO = re.compile(r"(?i)^[^.]*\b(also|in addition|additionally|as well|still|further\w*|too\W*$)")


class Placer:
    """Every node stands where its sentence does, so that later stages can point at it."""

    def __init__(self, library: Library, is_trial: bool) -> None:
        self.library, self.is_trial = library, is_trial

    def node(self, written: Written, at: Node, key: str = "") -> Node:
        source, line, column = at.source, at.line, at.column
        if isinstance(written, (str, int)):
            node = Node(written, source, line, column, str(written))
        elif isinstance(written, (Keys, Mapping)):
            items = (written.written() if isinstance(written, Keys) else written).items()
            pairs = {name: self.node(item, at, name) for name, item in items}
            node = Node(pairs, source, line, column)
        elif isinstance(written, Test):
            node = Node(written.formula, source, line, column, written.formula)
            for id, name in written.new_facts:
                self._declare("facts", id, {"name": name}, at)
        elif isinstance(written, New):
            node = Node(written.id, source, line, column, written.id)
            self._declare(written.section, written.id, written.keys, at)
        else:
            node = Node([self.node(item, at) for item in written], source, line, column)
        if key:
            node.label = key, line, column
        return node

    def put(self, owner: Node, key: str, items: list[Node], at: Node) -> None:
        """Makes a list the value of a key, which keeps its place if it was written."""
        pairs = owner.pairs()
        holder = pairs.get(key) or self.node([], at, key)
        pairs[key] = holder.holding(items)
        pairs[key].damaged = holder.damaged

    def _append(self, owner: Node, key: str, written: Sequence[Written], at: Node) -> None:
        if written:
            self.put(owner, key, owner.many(key) + [self.node(it, at) for it in written], at)

    def _refuse(self, owner: Node, item: Node, message: str, help: str) -> None:
        owner.damaged = True
        if not self.is_trial:
            self.library.problems.add("unclear-sentence", item.place, message, help)

    def rules(
        self,
        entry: Declaration,
        part: Node,
        rules: list[tuple[Node, Meaning | str]],
        is_an_action: bool,
    ) -> None:
        """Each rule comes with its meaning, or if it is in keys already, with its list's key."""
        for key in ("effects", "triggers"):
            if key in part:
                self.put(part, key, [], part)
        shared = _shared_ending(entry, part, [rule for _, rule in rules])
        is_only_effects = entry.section == "penalties" or is_an_action
        for item, rule in rules:
            if isinstance(rule, str):
                self.put(part, rule, [*part.many(rule), item], item)
            elif is_only_effects and (rule.ending or rule.triggers or rule.holds or rule.immune):
                message = "Here, a sentence can only change rolls and values."
                self._refuse(part, item, message, "Make it a condition, and inflict that.")
            elif item is rules[0][0] and self._adds_to_nothing(entry, part, item.raw):
                message = "This adds to the stage before, whose rules end when this one begins."
                help = "Give the condition `cumulative: true`, or reword this to stand alone."
                self._refuse(part, item, message, help)
            elif rule.ending and rule.has_rules and rule.ending != shared:
                self._with_its_own_time(part, rule, rule.ending, item)
            else:
                self._rules(entry, part, rule, item)
                if rule.ending:
                    self.ending(entry, part, rule.ending, item)

    def refuse_hearing_itself(
        self, entry: Declaration, owner: Node, triggers: Sequence[TriggerKeys], at: Node
    ) -> None:
        """`when you catch a disease`, in a disease, would go off as that very one is caught."""
        for tag in (trigger.rises for trigger in triggers if trigger.rises):
            if tag in self.library.tags_of(entry) or entry is self.library["tags"].get(tag):
                message = f"This is tagged `{tag}` itself, so it would go off as it is gained."
                help = f"If that is meant, use a trigger with `rises: {tag}` and `to: 1`."
                self._refuse(owner, at, message, help)

    def _adds_to_nothing(self, entry: Declaration, part: Node, text: str) -> bool:
        adds = part in entry.node.many("stages")[1:] and bool(_ALSO.match(text))
        return adds and fold(self.library.inherited(entry, "cumulative") or "") not in YES

    def _rules(self, entry: Declaration, part: Node, rules: Meaning, at: Node) -> None:
        effects = [self._rolled_once(entry, effect, at) for effect in rules.effects]
        self.refuse_hearing_itself(entry, part, rules.triggers, at)
        own = entry.id if entry.section == "conditions" else None
        self._append(part, "effects", effects, at)
        self._append(part, "triggers", rules.triggers, at)
        self._append(part, "holds", [held for held in rules.holds if held != own], at)
        self._append(part, "immune", rules.immune, at)

    def _rolled_once(self, entry: Declaration, effect: EffectKeys, at: Node) -> EffectKeys:
        """A value is looked at again and again, so its dice are rolled once, into a variable."""
        value = rolled_into(self.library, effect)
        if value is None or entry.section == "penalties":
            return effect
        is_loss = effect.added.startswith("-")
        word = "lost" if is_loss else "gained"
        dice = effect.added.removeprefix("-")
        rolled = self._rolled(entry, f"{value.id}_{word}", f"{value.name} {word}", dice, at)
        return replace(effect, amount=f"-{rolled}" if is_loss else rolled)

    def _with_variables(self, entry: Declaration, recovery: RecoveryKeys, at: Node) -> RecoveryKeys:
        occasion = recovery.occasion
        if occasion.when == TREATED:
            self._add_pair(entry.node, "vars", "treated", False, at)
        if not has_dice(occasion.tally):
            return recovery
        needed = self._rolled(entry, "needed", "number needed", str(occasion.tally), at)
        return replace(recovery, occasion=replace(occasion, tally=needed))

    def _rolled(self, entry: Declaration, id: str, name: str, dice: str, at: Node) -> str:
        """Declares a variable for some dice, and gives the formula that reads it."""
        id = _unused(id, "_", entry.node.pairs("vars"))
        self._add_pair(
            entry.node, "vars", id, {"type": "number", "name": name, "default": dice}, at
        )
        return f"self.{id}"

    def _add_pair(self, owner: Node, key: str, id: str, written: Written, at: Node) -> None:
        holder = owner.get(key) or self.node({}, at, key)
        owner.pairs()[key] = holder.holding(holder.pairs() | {id: self.node(written, at, id)})

    def _with_its_own_time(self, part: Node, rules: Meaning, ending: Ending, at: Node) -> None:
        """Held conditions and effects can end before the rest, on a time or an event."""
        held, effects = [id for id in rules.holds if isinstance(id, str)], rules.effects
        lasting = LastingKeys(duration=ending.duration, until=ending.until)
        is_all = len(held) == len(rules.holds) and not (rules.triggers or rules.immune)
        is_simple = ending == Ending(duration=ending.duration, until=ending.until)
        # A tool does better to give such effects a condition, with a card and an end of its own.
        is_wanted = not (self.is_trial and effects)
        if is_all and is_simple and is_wanted and can_pass(self.library, effects):
            actions: list[ActionKeys] = [InflictKeys(inflict=id, lasting=lasting) for id in held]
            actions += [PassingKeys(effects=effects, lasting=lasting)] if effects else []
            self._append(part, "triggers", [TriggerKeys(event="gained", do=actions)], at)
        else:
            message = "This says how long it lasts, but the rest of the condition may last longer."
            help = "Move the time to `duration`, or make this a condition of its own."
            self._refuse(part, at, message, help)

    def ending(self, entry: Declaration, part: Node, ending: Ending, at: Node) -> None:
        if part is not entry.node and (ending.duration or ending.cures or ending.is_endless):
            message = "A stage or variant cannot have a duration or a treatment of its own."
            self._refuse(part, at, message, "Move this to the condition itself.")
            return
        if ending.duration and "duration" not in part:
            part.pairs()["duration"] = self.node(ending.duration, at, "duration")
        elif ending.duration and not _is_same_time(part, ending):
            self._refuse(part, at, "This gives a duration, and so does another line.", "Keep one.")
        if part is entry.node:
            heard = [event.raw for event in part.many("until")]
            self._append(part, "until", [id for id in ending.until if id not in heard], at)
        elif ending.until:
            self._append(part, "recovery", [TriggerKeys(event=[*ending.until])], at)
        self.refuse_hearing_itself(entry, part, ending.triggers, at)
        recoveries = [self._with_variables(entry, recovery, at) for recovery in ending.recoveries]
        for key, wanted in (("recovery", recoveries), ("triggers", ending.triggers)):
            had = [old.plain() for old in part.many(key)] if wanted else []
            new = [keys for keys in wanted if not had or self.node(keys, at).plain() not in had]
            self._append(part, key, new, at)
        self._append(part, "intended", ["no-end"] if ending.is_endless else [], at)
        if ending.is_permanent and "ends" not in part.pairs("wording"):
            self._add_pair(part, "wording", "ends", "never", at)
        for cure in () if self.is_trial else ending.cures:
            self._cure(entry, cure, at)

    def _cure(self, entry: Declaration, cure: Cure, at: Node) -> None:
        treatments = self.library["treatments"]
        treated = {"id" if entry.section == "conditions" else "tag": entry.id}
        id = cure.id or _unused(f"treat-{entry.id}", "-", treatments)
        if treatment := treatments.get(id):
            treatment.node = treatment.node.holding(dict(treatment.node.pairs()))
            self._append(treatment.node, "treats", [treated], at)
        else:
            keys = cure.keys.written() if cure.keys else {}
            self._declare("treatments", id, {"treats": [treated], **keys}, at)

    def _declare(self, section: str, id: str, keys: Written, at: Node) -> None:
        if id not in self.library[section] and not self.is_trial:
            entry = Declaration(section, id, self.library.author(at), self.node(keys, at, id))
            self.library[section][id] = entry


def _unused(name: str, joint: str, taken: Iterable[str]) -> str:
    names = (name if number == 1 else f"{name}{joint}{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _is_same_time(part: Node, ending: Ending) -> bool:
    return part["duration"].raw.lower().removesuffix("s") == ending.duration


def _shared_ending(entry: Declaration, part: Node, rules: list[Meaning | str]) -> Ending | None:
    """The time that every rule of a condition gives, which is then the condition's own."""
    if part is not entry.node or not _OTHER_RULES.isdisjoint(part.pairs()):
        return None
    endings = [
        None if isinstance(rule, str) else rule.ending
        for rule in rules
        if isinstance(rule, str) or rule.has_rules
    ]
    shared = endings[0] if endings else None
    if shared is None or any(ending != shared for ending in endings):
        return None
    is_another = shared.duration and "duration" in part and not _is_same_time(part, shared)
    return None if is_another else shared
