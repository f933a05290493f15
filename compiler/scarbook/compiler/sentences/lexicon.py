"""The nouns that sentences can use, gathered from the packs' names, aliases and `wording`."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from scarbook.compiler.link.library import Declaration, Library, article
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.sentences.keys import ActionKeys, InflictKeys, Test
from scarbook.compiler.sentences.words import Phrases, Stems, stems


class Target(NamedTuple):
    """Rolls or a value. `Strength save` has a qualifier and a kind; `Strength` has no kind yet."""

    rolls: tuple[str, ...] = ()
    value: str = ""
    qualifier: Stems = ()
    kind: str = ""
    test: Test | None = None
    sort: Stems = ()  # all the words before the kind


def phrases(node: Node, key: str) -> list[str]:
    """The alternatives under a key of `wording`."""
    wording = node.get("wording")
    text = wording and wording.text(key)
    return [part.strip() for part in text.split(",") if part.strip()] if text else []


def spellings(entry: Declaration, *wording_keys: str) -> list[Stems]:
    names = [entry.id, entry.name, *entry.aliases]
    if "wording" in entry.node:
        names += [phrase for key in ("also", *wording_keys) for phrase in phrases(entry.node, key)]
    return [name for name in dict.fromkeys(map(stems, names)) if name]


def _names(section: str, *wording_keys: str) -> cached_property[Phrases[str]]:
    """A name that two entries share stands for neither, unless it is the id of one."""

    def gather(lexicon: "Lexicon") -> Phrases[str]:
        found: Phrases[str] = Phrases()
        owners: dict[Stems, list[str]] = {}
        for entry in lexicon.library[section].values():
            own, *others = spellings(entry, *wording_keys) or [()]
            if own:
                found.add(own, entry.id)
            for name in others:
                owners.setdefault(name, []).append(entry.id)
        for name, ids in owners.items():
            if len(ids) == 1:
                found.add(name, ids[0])
        return found

    return cached_property(gather)


def _wordings(section: str, *keys: str) -> cached_property[Phrases[list[tuple[str, str]]]]:
    """The phrases under some keys of `wording`, with each entry that has one, and its key."""

    def gather(lexicon: "Lexicon") -> Phrases[list[tuple[str, str]]]:
        found: Phrases[list[tuple[str, str]]] = Phrases()
        for entry, key in product(lexicon.library[section].values(), keys):
            for phrase in phrases(entry.node, key):
                found.add(stems(phrase), []).append((entry.id, key))
        return found

    return cached_property(gather)


class Lexicon:
    """Each kind of noun is gathered when a sentence first needs it."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._treating_rolls = {
            roll.id
            for treatment in library["treatments"].values()
            if (roll := library.find(("rolls",), treatment.node.text("check") or ""))
        }

    conditions = _names("conditions", "adjective", "noun")
    tags = _names("tags", "noun", "plural")
    values = _names("values")
    slots = _names("slots")
    units = _names("units")
    tables = _names("tables")
    treatments = _names("treatments")
    measures = _wordings("values", "unit")
    scalings = _wordings("values", "half", "double", "none")
    fates = _wordings("conditions", "do")  # `die`: a verb of its own for gaining a condition

    @cached_property
    def degrees(self) -> Phrases[str]:
        found: Phrases[str] = Phrases()
        for roll in self.library["rolls"].values():
            for name in roll.node.pairs("degrees"):
                found.add(stems(name), name)
        return found

    @cached_property
    def statements(self) -> Phrases[Test]:
        """What facts and yes/no values say, and their opposites."""
        found: Phrases[Test] = Phrases()
        flags = (e for e in self.library["values"].values() if _is_flag(e))
        for entry in (*self.library["facts"].values(), *flags):
            for name in spellings(entry):
                found.add(name, Test(entry.id))
                found.add(("you", "be", *name), Test(entry.id))
            for phrase in phrases(entry.node, "not"):
                found.add(stems(phrase), Test(entry.id).negated())
        return found

    @cached_property
    def wider(self) -> dict[str, list[str]]:
        """For each roll, those that it is part of, nearest first."""
        return {
            id: [wider.id for wider in self.library.family(entry, "part_of", "rolls")]
            for id, entry in self.library["rolls"].items()
        }

    @cached_property
    def widest(self) -> list[str]:
        return [id for id, wider in self.wider.items() if not wider]

    @cached_property
    def _narrower(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for id, kinds in self.wider.items():
            for kind in kinds:
                found.setdefault(kind, []).append(id)
        return found

    @cached_property
    def _same_value(self) -> dict[Stems, list[Stems]]:
        return {name: names for names in self._value_names.values() for name in names}

    @cached_property
    def _roll_names(self) -> dict[str, list[Stems]]:
        return {id: spellings(entry, "plural") for id, entry in self.library["rolls"].items()}

    @cached_property
    def qualified(self) -> dict[tuple[Stems, str], tuple[str, ...]]:
        """The rolls that a qualifier picks out of a kind: `Strength` and `save`, or `skill`."""
        found: dict[tuple[Stems, str], tuple[str, ...]] = {}
        pairs = [(qualifier, id) for id in self.wider for qualifier in self._qualifiers(id)]
        for qualifier, id in pairs:
            for kind in (*self.wider[id], ""):
                found[qualifier, kind] = (*found.get((qualifier, kind), ()), id)
        direct = set(found)
        for qualifier, id in pairs:
            for inner in self._narrower.get(id, ()):
                for kind in self.wider[inner]:
                    if kind != id and (qualifier, kind) not in direct:
                        found[qualifier, kind] = (*found.get((qualifier, kind), ()), inner)
        return found

    def _qualifiers(self, id: str) -> Iterator[Stems]:
        """What a roll's name adds to its kind's. If that is a value, any of its names will do."""
        name = stems(self.library["rolls"][id].name)
        endings = [ending for kind in self.wider[id] for ending in self._roll_names[kind]]
        for ending in (*sorted(endings, key=len, reverse=True), ("roll",)):
            if len(name) > len(ending) and name[-len(ending) :] == ending:
                qualifier = name[: -len(ending)]
                if qualifier == stems(id) and id in self._narrower:
                    return  # it is a kind itself, as `skill check` is
                yield from self._same_value.get(qualifier, [qualifier])
                return

    @cached_property
    def _value_names(self) -> dict[str, list[Stems]]:
        return {id: spellings(entry) for id, entry in self.library["values"].items()}

    @cached_property
    def targets(self) -> Phrases[Target]:
        found: Phrases[Target] = Phrases()
        for (qualifier, kind), rolls in self.qualified.items():
            for name in self._roll_names.get(kind, ()):
                for joint in ((), ("based",)):
                    found.add(
                        (*qualifier, *joint, *name),
                        Target(rolls, "", qualifier, kind, sort=qualifier),
                    )
        for id, names in self._value_names.items():
            for name in names:
                qualifier = name if (name, "") in self.qualified else ()
                found.add(name, Target((), id, qualifier))
                found.add((*name, "score"), Target((), id))
        for (qualifier, kind), rolls in self.qualified.items():
            if not kind:
                found.add(qualifier, Target(() if rolls[1:] else rolls, "", qualifier))
        for id, names in self._roll_names.items():
            for name in names:
                found.add(name, Target((id,), kind=id))
        for entry in self.library["rolls"].values():
            for target in self._sorts_of(entry):
                for name in self._roll_names[entry.id]:
                    found.add((*target.sort, *name), target)
        for value, target, test in self._followed:
            nouns = [stems(do)[1:] for do in phrases(self.library["values"][value].node, "do")]
            for name in (*self._value_names[value], *nouns) if target.sort else ():
                found.add((*target.sort, *name), Target(value=value, test=test))
        return found

    def _sorts_of(self, roll: Declaration) -> Iterator[Target]:
        """Only the table knows whether an attack is a `weapon attack`, so that is a fact."""
        for sort in phrases(roll.node, "sorts"):
            test = _new_fact("the roll is", f"{sort} {roll.name}")
            yield Target((roll.id,), test=test, sort=stems(sort))
            for qualifier, rolls in self._kinds_of(roll.id):
                yield Target(rolls, "", qualifier, roll.id, test, (*qualifier, *stems(sort)))

    def _kinds_of(self, roll: str) -> list[tuple[Stems, tuple[str, ...]]]:
        return [(words, ids) for (words, kind), ids in self.qualified.items() if kind == roll]

    @cached_property
    def _followed(self) -> list[tuple[str, Target, Test]]:
        """Each amount that follows a roll, with each sort of that roll and its fact."""
        found = []
        for value in self.library["values"].values():
            noun = next(iter(phrases(value.node, "do")), "").partition(" ")[2] or value.name
            for name in phrases(value.node, "from"):
                if roll := self.library.find(("rolls",), name):
                    kinds = [Target(ids, sort=words) for words, ids in self._kinds_of(roll.id)]
                    for target in (Target((roll.id,)), *kinds, *self._sorts_of(roll)):
                        words = " ".join((*target.sort, roll.name))
                        found.append((value.id, target, _new_fact(f"the {noun} comes from", words)))
        return found

    @cached_property
    def origins(self) -> dict[tuple[str, tuple[str, ...], Test | None], Test]:
        """By amount, rolls and their own test: the fact that the amount comes from those rolls."""
        return {(value, target.rolls, target.test): test for value, target, test in self._followed}

    def can_treat(self, roll: str) -> bool:
        """Whether it is of a kind that treatments use, such as a check and not a save."""
        kinds = {[id, *self.wider[id]][-1] for id in self._treating_rolls}
        return [roll, *self.wider[roll]][-1] in kinds

    def never_ending(self, action: ActionKeys) -> str | None:
        """What it inflicts with no time, if that has no end and is no fate like death."""
        id = action.inflict if isinstance(action, InflictKeys) else None
        if not isinstance(id, str) or action != InflictKeys(inflict=id):
            return None
        node = self.library["conditions"][id].node
        has_an_end = any(key in node for key in ("until", "duration", "recovery"))
        return None if has_an_end or phrases(node, "do") else id

    def is_pool(self, value: str) -> bool:
        """Whether it starts full and is spent, so that no effect can be on it."""
        node = self.library["values"][value].node
        most = node.text("max")
        return most in self.library["values"] and node.text("default") == most

    def is_stored(self, value: str) -> bool:
        node = self.library["values"][value].node
        return "formula" not in node and "amount" not in node


def _new_fact(lead: str, noun: str) -> Test:
    id = "_".join((lead.split()[-1], *stems(noun)))
    return Test(id, ((id, f"{lead} {article(noun)}"),))


def _is_flag(value: Declaration) -> bool:
    default = value.node.get("default")
    return default is not None and type(default.value) is bool
