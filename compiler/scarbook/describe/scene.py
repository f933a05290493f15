"""Who and what a phrase is about, and how each kind of entry is named in one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from scarbook.describe import grammar
from scarbook.describe.markup import Data, clean, mention

YOU = "you"
_ADJECTIVE = re.compile(
    r"(?:\w+ly )?[\w-]*(?:[^e]ed|ous|[ai]ble|[ko]en|ead|one|less|ing|sleep|zzy)", re.I
)


def wording(entry: Mapping[str, Any], key: str) -> str:
    return clean(entry.get("wording", {}).get(key, ""))


def possessive(person: str) -> str:
    return "your" if person == YOU else person + "'s"


class Scene(NamedTuple):
    table: Mapping[str, Any]
    fields: Mapping[str, Data]  # by name: the first event that has the field
    who: str = YOU
    other: str = "the other character"
    target: str = YOU  # whom the event happens to
    role: str | None = None  # the event's field that stands for `you`
    event: Data | None = None
    stages: tuple[str | None, ...] = ()  # the names of those of `it`, the condition
    stage: int | None = None
    variants: tuple[str | None, ...] = ()
    vars: Mapping[str, Data] = {}
    known: Mapping[str, bool] = {}

    @classmethod
    def of(cls, table: Mapping[str, Any]) -> Scene:
        events = reversed(table["events"].values())
        return cls(table, {name: e for e in events for name in (*e["fields"], *e["derived"])})

    def about(self, condition: Data | None) -> Scene:
        """With this condition or tag as `it`."""
        if condition is None:
            return self._replace(stages=(), stage=None, variants=(), vars={}, known={})
        return self._replace(
            stages=part_names(condition["stages"]),
            stage=None,
            variants=part_names(condition["variants"]),
            vars=condition["vars"],
            known={},
        )

    def hearing(self, event: Data, role: str | None = None) -> Scene:
        if role:
            return self._replace(event=event, role=role, target="the target", other="the target")
        others = [f["name"] for f in event["fields"].values() if f["type"] == "character"]
        other = character(others[0]) if len(others) == 1 else self.other
        return self._replace(event=event, other=other)

    def turned_to(self, person: str) -> Scene:
        return self if person == self.who else self._replace(who=person, other=self.who)

    def does(self, phrase: str) -> str:
        """An instruction: `take 2`, or `the attacker takes 2`."""
        return phrase if self.who == YOU else self.says(phrase)

    def says(self, phrase: str) -> str:
        """A statement: `you have it`, or `the attacker has it`."""
        return f"{self.who} {phrase if self.who == YOU else grammar.third_person(phrase)}"

    def retold(self, clause: str) -> str:
        """An author's clause about `you`, about this scene's character."""
        if self.who == YOU:
            return clause
        if clause.startswith("you "):
            return self.says(clause.removeprefix("you "))
        return re.sub(r"\byou(r)?\b", lambda m: possessive(self.who) if m[1] else self.who, clause)

    def owned(self, noun: str) -> str:
        return f"{possessive(self.who)} {noun}"

    def name(self, section: str, id: str, text: str | None = None) -> str:
        return mention(section, id, text or self.table[section][id]["name"])

    def source(self, key: str) -> str:
        """The name for a key such as `rules.some-id`."""
        section, _, id = key.partition(".")
        return self.name(section, id)

    def plural(self, section: str, id: str) -> str:
        entry = self.table[section][id]
        return wording(entry, "plural") or grammar.plural(entry["name"])

    def rolls(self, ids: Iterable[str], word: str = "and", many: bool = True) -> str:
        """`Arcana and History checks`, with a last word that neighbours share said once."""
        ids = list(ids)
        names = [self.plural("rolls", i) if many else self.table["rolls"][i]["name"] for i in ids]
        mentions = []
        for id, name, following in zip(ids, names, [*names[1:], ""], strict=True):
            start, _, end = name.rpartition(" ")
            shared = (
                start[:1].isupper() and following[:1].isupper() and following.endswith(" " + end)
            )
            mentions.append(self.name("rolls", id, start if shared else name))
        return grammar.listing(mentions, word)

    def kind(self, tags: list[str], many: bool = False) -> str:
        """What a condition with all these tags is called: `a physical lingering effect`."""
        entries = self.table["tags"]
        head = next((id for id in tags if wording(entries[id], "noun")), None)
        words = [
            self.name("tags", i, grammar.lowered(entries[i]["name"])) for i in tags if i != head
        ]
        if head is None:
            return " ".join([*words, "conditions" if many else "condition"])
        noun = wording(entries[head], "noun")
        noun = (wording(entries[head], "plural") or grammar.plural(noun)) if many else noun
        return " ".join([*words, self.name("tags", head, noun)])

    def having(self, key: str, adverb: str = "") -> str:
        """`are Stunned`, `have Bog Rot` or `have a curse`."""
        section, _, id = key.partition(".")
        if section == "tags":
            return f"{adverb}have {grammar.a(self.kind([id]))}"
        if _ADJECTIVE.fullmatch(self.table[section][id]["name"]):
            return f"are {adverb}{self.source(key)}"
        return f"{adverb}have {self.source(key)}"

    def stage_name(self, stage: int) -> str | None:
        return self.stages[stage - 1] if 0 < stage <= len(self.stages) else None


def part_names(parts: list[Data]) -> tuple[str | None, ...]:
    return tuple([part["name"] and clean(part["name"]) for part in parts])


def character(field: str) -> str:
    return "the other character" if field in ("by", "from") else the(field)


def the(name: str) -> str:
    name = clean(name)
    return name if re.match("(?i)(the|an?|your|its|how|what|who) ", name) else "the " + name
