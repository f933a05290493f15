"""Who and what a phrase is about, and how each kind of entry is named in one."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scarbook.compiler.describe import grammar
from scarbook.compiler.describe.influences import Influences
from scarbook.compiler.describe.items import Item
from scarbook.compiler.describe.phrases import Words, clean, mention, say
from scarbook.table.conditions import Condition, ConditionOrTag, Part, Tag, Variable
from scarbook.table.entries import WordedEntry
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.names import split_key
from scarbook.table.queries import stage_word
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event, Field, Roll
from scarbook.table.walk import find

YOU, SOMEONE, HEALER = "you", "the other character", "the healer"
_GIVER = "whoever gave it to you"
_ROLL_NOUNS = ("roll", "check", "save", "test", "throw", "attack")
PartNames = tuple[str | None, ...]


def wording(entry: WordedEntry | Field | None, key: str) -> str:
    return clean(entry.wording[key]) if entry and key in entry.wording else ""


def possessive(person: str) -> str:
    return "your" if person == YOU else person + "'s"


def character(field: Field, unnamed: str = SOMEONE) -> str:
    name = field.name
    return unnamed if name in ("by", "from") else str(say(grammar.article(name), name))


def _names(parts: Sequence[Part]) -> PartNames:
    return tuple([part.name and clean(part.name) for part in parts]) if parts else ()


class Subject(NamedTuple):
    """The condition that `it` means."""

    name: str = ""  # for where `it` could mean something else. A tag has none
    vars: Mapping[str, Variable] = {}
    known: Mapping[Read, Formula] = {}  # the variables that are the same for every instance
    stages: PartNames = ()
    variants: PartNames = ()
    stage: int | None = None  # the one that it is sure to be at
    recurs: bool = False  # whether its own rules can bring it back to that stage
    lost: str | None = None  # within a stage: when that stage's `lost` goes off
    moving: frozenset[str] = frozenset()  # the variables that its own actions change
    noun: str = "it"
    is_adjective: bool = False
    stage_word: str = "stage"
    owner: str = "its"  # before the name of a variable
    giver: str = _GIVER
    own_group: str | None = None  # a group of effects that is named after it

    @classmethod
    def of(cls, entry: ConditionOrTag, is_named: bool = False) -> "Subject":
        named = entry if is_named and isinstance(entry, Condition) else None
        giver = f"the one who {deed}" if (deed := giving(entry)) else _GIVER
        return cls(
            name=named.name if named else "",
            is_adjective=named is not None and is_adjective(named),
            vars=entry.vars,
            stages=_names(entry.stages),
            variants=_names(entry.variants),
            stage=1 if isinstance(entry, Condition) and not entry.stages else None,
            stage_word=stage_word(entry),
            giver=wording(entry, "giver") or giver,
        )

    def setting(self) -> tuple[object, ...]:
        """All of it that changes any words, but for its name, as a key."""
        name, vars, known, *plain = self
        declared = [(id, var.name, var.type, var.default) for id, var in vars.items()]
        return (bool(name), *plain, *declared, *known)

    def stage_name(self, stage: int) -> str | None:
        return self.stages[stage - 1] if 0 < stage <= len(self.stages) else None


class Scene(NamedTuple):
    table: RulesTable
    influences: Influences
    it: Subject = Subject()
    who: str = YOU
    other: str = SOMEONE
    target: str = YOU  # whom the event happens to
    role: str | None = None  # the event's field that stands for `you`
    event: Event | None = None
    lets: Mapping[str, Words] = {}  # names that have better words here than their own
    counted: Mapping[str, Words] = {}  # of those that count things, the words for one thing
    attempt: str = ""  # within a treatment: what one time that it works is called
    has_succeeded: bool = False  # whether the last roll is known to be a success
    is_heading: bool = False  # a heading leaves out `your` and `the`
    have: str = ""  # within a sentence: the subject and verb that `−1 to attacks` needs
    doubts: list[str] | None = None  # if wanted: why the words may read like a program
    namings: list[str] | None = None  # if wanted: each use of the subject's own name

    @classmethod
    def of(cls, table: RulesTable) -> "Scene":
        return cls(table, Influences(table))

    def doubt(self, reason: str) -> None:
        if self.doubts is not None:
            self.doubts.append(reason)

    @property
    def named(self) -> str:
        """The subject, for where `it` could mean something else."""
        if self.it.name and self.namings is not None:
            self.namings.append(self.it.name)
        return self.it.name or "this condition"

    @property
    def has_lasted(self) -> str:
        if not self.it.name:
            return "it has lasted"
        return f"you have {'been' if self.it.is_adjective else 'had'} {self.named}"

    def about(self, it: Subject) -> "Scene":
        return self._replace(it=it)

    def afresh(self, it: Subject) -> "Scene":
        """With nothing of this one but its table."""
        return Scene(self.table, self.influences, it)

    def hearing(self, event: Event, role: str | None = None) -> "Scene":
        if role:
            return self._replace(event=event, role=role, target="the target", other="the target")
        others = [field for field in event.fields.values() if field.type == "character"]
        return self._replace(event=event, other=character(others[0]) if others else self.other)

    def turned_to(self, person: str) -> "Scene":
        return self if person == self.who else self._replace(who=person, other=self.who)

    def event_with(self, name: str) -> Event | None:
        """The event that a field, given or derived, belongs to."""
        if self.event and (name in self.event.fields or name in self.event.derived):
            return self.event
        return self.influences.fields.get(name, self.event)

    def field(self, name: str) -> Field | None:
        event = self.event_with(name)
        return event.fields.get(name) if event else None

    def holder(self, key: str) -> ConditionOrTag:
        """The condition or tag for a key such as `tags.some-id`."""
        section, _, id = key.partition(".")
        return self.table.tags[id] if section == "tags" else self.table.conditions[id]

    @property
    def pronoun(self) -> str:
        return "your" if self.who == YOU else "their"

    def agreeing(self, deed: str) -> str:
        """`take your turn`, to follow this scene's character."""
        if self.who == YOU or not deed:
            return deed
        return grammar.third_person(re.sub(r"\byour\b", "their", deed))

    def does(self, deed: str, *rest: Words) -> Item:
        """An instruction: `take 2`, or `the attacker takes 2`."""
        return Item(say(self.agreeing(deed), *rest), actor="" if self.who == YOU else self.who)

    def undergoes(self, deed: str, *rest: Words) -> Item:
        """What happens to someone: `you gain it`, or `the attacker gains it`."""
        return Item(say(self.agreeing(deed), *rest), actor=self.who)

    def says(self, deed: str, *rest: Words) -> Words:
        """A statement: `you have it`, or `the attacker has it`."""
        return say(self.who, self.agreeing(deed), *rest)

    def retold(self, clause: str) -> str:
        """An author's clause about `you`, about this scene's character."""
        if self.who == YOU:
            return clause
        if clause.startswith("you "):
            return str(self.says(clause.removeprefix("you ")))
        return re.sub(r"\byou(r)?\b", lambda m: possessive(self.who) if m[1] else self.who, clause)

    def owned(self, *noun: Words) -> Words:
        if self.who == self.it.giver and self.who.endswith(" you"):
            return say("the", *noun, "of", self.who)
        return say("" if self.is_heading and self.who == YOU else possessive(self.who), *noun)

    def name(self, section: str, id: str, words: Words = "") -> Words:
        return mention(section, id, words or self.table.section(section)[id].name)

    def source(self, key: str) -> Words:
        """The name for a key such as `rules.some-id`."""
        return self.name(*split_key(key))

    def table_name(self, id: str) -> Words:
        name = self.table.tables[id].name.lower()
        last = "" if name.endswith(" table") else "table"
        return say(grammar.article(name), self.name("tables", id), last)

    def rolls(self, ids: Sequence[str], many: bool = True) -> list[Words]:
        names = grammar.elided([roll_name(self.table.rolls[id], many) for id in ids])
        return [mention("rolls", id, name) for id, name in zip(ids, names, strict=True)]

    def modified(self, id: str) -> str:
        """What a bonus to a roll or a value changes: its `total`, `target` or `dice`."""
        roll = self.table.rolls.get(id)
        if roll is None or roll.dice is None:
            return "total"
        if roll.adds:
            return "target" if roll.under else "total"
        counts = [pool.operands[0] for pool in find(roll.dice, Call) if pool.op == "dice"]
        counts += [it for each in find(counts, Call) if each.op == "+" for it in each.operands]
        return "dice" if Read("let", "roll.bonus") in counts else "total"

    def kind(self, tags: Sequence[str], many: bool = False) -> Words:
        """What a condition with all these tags is called: `magical curse`, `mental condition`."""
        entries = [self.table.tags[id] for id in tags]
        head = next(filter(tag_noun, entries), None)
        others = [mention("tags", t.id, grammar.lowered(t.name)) for t in entries if t is not head]
        if head is None:
            return say(*others, "conditions" if many else "condition")
        noun = tag_noun(head)
        noun = (wording(head, "plural") or grammar.plural(noun)) if many else noun
        return say(*others, mention("tags", head.id, noun))

    def condition(self, id: str) -> tuple[Words, bool]:
        """Its name, and whether one is it (`Stunned`) rather than has it (`Bog Rot`)."""
        entry = self.table.conditions[id]
        own = first_phrase(entry, "adjective") or first_phrase(entry, "noun")
        return mention("conditions", id, own or entry.name), is_adjective(entry)

    def countable(self, key: str, many: bool) -> Words:
        """One or several of a condition or tag: `Fracture`, `Dazed conditions`, `curses`."""
        section, _, id = key.partition(".")
        if section == "tags":
            return self.kind([id], many)
        name = self.table.conditions[id].name
        if is_adjective(self.table.conditions[id]):
            return say(self.source(key), "conditions" if many else "condition")
        return self.name(section, id, grammar.plural(name) if many else name)

    def having(self, key: str) -> tuple[Words, bool]:
        """The same for a key, where that of a tag gives `a curse`."""
        section, _, id = key.partition(".")
        return (grammar.a(self.kind([id])), False) if section == "tags" else self.condition(id)


def is_adjective(entry: Condition) -> bool:
    is_guessed = not first_phrase(entry, "noun") and grammar.is_adjective(entry.name)
    return is_guessed or bool(first_phrase(entry, "adjective"))


def giving(entry: ConditionOrTag) -> str:
    """`cursed you`, if its name says what its giver did."""
    is_a_deed = entry.name.endswith("ed") and entry.name.isalpha()
    return f"{entry.name.lower()} you" if is_a_deed and grammar.is_adjective(entry.name) else ""


def roll_name(roll: Roll, many: bool) -> str:
    name, plural = roll.name, wording(roll, "plural")
    is_noun = any(word in _ROLL_NOUNS for word in name.lower().split())
    if not is_noun and plural != grammar.plural(name):
        name += " roll"
    return (plural or grammar.plural(name)) if many else name


def tag_noun(tag: Tag) -> str:
    """What one of its conditions is called, unless that needs the word `condition`."""
    own = grammar.lowered(tag.name) if grammar.is_noun(tag.name) else ""
    return first_phrase(tag, "noun") or own


def first_phrase(entry: WordedEntry, key: str) -> str:
    """Of wording that lists several phrases for sentences to read, the one to print."""
    return wording(entry, key).partition(",")[0] if key in entry.wording else ""
