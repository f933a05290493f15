"""Every entry of every pack, by section and id."""

import re
from collections.abc import Collection, Iterable

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix, Place, Problems, listed
from scarbook.compiler.link.sections import SNAKE_CASE
from scarbook.compiler.link.suppliers import supplier_of
from scarbook.compiler.read import limits
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.packs import Pack
from scarbook.table.names import Names, closest, fold
from scarbook.table.root import SECTIONS
from scarbook.table.words import a_or_an

_DICE = r"(?i)\b[0-9]*d[0-9]+"
_MOST_COMPARISONS = 100_000  # so that guessing cannot make a badly broken pack slow
_SMALL_WORDS = ("a", "an", "and", "by", "for", "in", "of", "on", "or", "the", "to")


class Declaration:
    """An entry as a pack wrote it, after any `changes`."""

    __slots__ = ("id", "node", "pack", "section", "tags")

    def __init__(self, section: str, id: str, pack: Pack, node: Node) -> None:
        self.section, self.id, self.pack, self.node = section, id, pack, node
        self.tags: tuple[str, ...] | None = None  # once `Library.tags_of` has found them

    @property
    def source(self) -> str:
        """How the table names it where entries of several sections can stand."""
        return f"{self.section}.{self.id}"

    @property
    def name(self) -> str:
        if given := self.node.text("name"):
            return " ".join(given.split())
        words = self.id.replace("-", " ").replace("_", " ")
        if self.section == "rolls":
            words = " ".join(reversed(words.split(".")))
        if self.section not in SNAKE_CASE or self.section in ("events", "options"):
            title = self.section in ("conditions", "treatments", "tags")
            words = _titled(words) if title else words.capitalize()
        return words

    @property
    def aliases(self) -> list[str]:
        written = self.node.many("aliases")
        aliases = [alias.raw.strip() for alias in written] if written else []
        return [*aliases, plural_of(self)] if self.section == "units" else aliases

    def place(self, key: str | None = None) -> Place:
        return (self.node.get(key or "") or self.node).key.place


class Library:
    def __init__(self, packs: list[Pack], problems: Problems) -> None:
        self.packs, self.problems = packs, problems
        self.is_trusted = all(pack.trusted for pack in packs)
        self.sections: dict[str, dict[str, Declaration]] = {section: {} for section in SECTIONS}
        self._dropped: dict[tuple[str, str], tuple[Declaration, Node]] = {}
        self.originals: dict[Declaration, Node] = {}  # as they were before `changes`
        self.as_known_to: dict[Pack, Library] = {}  # as it was before the packs that follow
        self._indexes: dict[str, Names] = {}
        self._names: dict[tuple[str, ...], list[str]] = {}
        self._guessed = 0
        self._authors = {root.source: pack for pack in packs for root in pack.roots}

    def remember(self, pack: Pack) -> None:
        known = self.as_known_to[pack] = Library([], self.problems)
        known.packs = self.packs
        for section, entries in self.sections.items():
            for id, entry in entries.items():
                known[section][id] = Declaration(section, id, entry.pack, entry.node)

    def forget_spellings(self) -> None:
        """For when entries have been added or renamed."""
        self._indexes.clear()
        self._names.clear()

    def __getitem__(self, section: str) -> dict[str, Declaration]:
        return self.sections[section]

    def matches(self, section: str, name: str) -> list[str]:
        """The ids that a name could stand for. Ids outrank aliases, which outrank display names."""
        entries = self.sections[section]
        if name in entries:
            return [name]
        if section not in self._indexes:
            self._indexes[section] = Names(entries.values())
        ids = self._indexes[section].matches(name)
        return [id for id in ids if id in entries] if ids else []

    def find(self, sections: Collection[str], name: str) -> Declaration | None:
        """Looks a name up without complaint. An exact id in any section comes first."""
        for section in sections:
            if found := self.sections[section].get(name):
                return found
        for section in sections:
            if len(ids := self.matches(section, name)) == 1:
                return self.sections[section][ids[0]]
        return None

    def entry(
        self, sections: Collection[str], node: Node, name: str | None = None
    ) -> Declaration | None:
        """Looks up a node's text, or a name within it, and reports one that is unknown."""
        name = node.raw.strip() if name is None else name
        found = self.find(sections, name)
        if found is None:
            self._report(list(sections), node, name)
        return found

    def resolve(self, section: str, node: Node, name: str | None = None) -> str | None:
        if name is None and node.raw in self.sections[section]:
            return node.raw
        found = self.entry((section,), node, name)
        return None if found is None else found.id

    def all(self, section: str, node: Node, key: str) -> tuple[str, ...]:
        """The ids of the entries that are named under a key, each once."""
        ids = {}
        for item in node.many(key):
            if id := self.resolve(section, item):
                ids[id] = True
        return tuple(ids)

    def author(self, node: Node) -> Pack:
        """The pack whose file a node is in. After `changes`, it may not be the entry's."""
        return self._authors[node.source]

    def family(self, entry: Declaration, key: str, section: str) -> list[Declaration]:
        """The entries named under a key, then those that they name under it, nearest first."""
        if key not in entry.node:
            return []
        found = [entry]
        for member in found:
            for name in member.node.many(key):
                if (wider := self.find((section,), name.raw)) and wider not in found:
                    found.append(wider)
                if len(found) > limits.FAMILY:
                    message = f"`{key}` leads to {limits.FAMILY} or more {section}."
                    self.problems.stop(entry.place(key), message, "Use fewer.")
        return found[1:]

    def inherited(self, condition: Declaration, key: str) -> str | None:
        """The text under a key of a condition, or else of the nearest of its tags."""
        family = [condition, *self.family(condition, "tags", "tags")]
        return next((entry.node.text(key) for entry in family if key in entry.node), None)

    def tags_of(self, entry: Declaration) -> tuple[str, ...]:
        if entry.tags is None:
            entry.tags = tuple([tag.id for tag in self.family(entry, "tags", "tags")])
        return entry.tags

    def drop(self, entry: Declaration, patch: Node) -> None:
        del self[entry.section][entry.id]
        for name in (entry.id, entry.name, *entry.aliases):
            self._dropped[entry.section, fold(name)] = entry, patch

    def dropped(self) -> list[tuple[Declaration, Node]]:
        """Each entry that is dropped, and the change that drops it."""
        return list(dict.fromkeys(self._dropped.values()))

    def was_dropped(self, sections: Collection[str], name: str) -> tuple[Declaration, Node] | None:
        """The entry and the change that dropped it, unless another has the name now."""
        if not self._dropped or self.find(sections, name):
            return None
        return next(filter(None, (self._dropped.get((s, fold(name))) for s in sections)), None)

    def _report(self, sections: list[str], node: Node, name: str) -> None:
        place = node.find(name)
        help: str | Fix
        for section in sections:
            if ids := self.matches(section, name):
                message = f"More than one {SECTIONS[section]} is called `{name}`."
                self.problems.add("ambiguous-name", place, message, f"Use an id: {listed(ids)}.")
                return
        if dropped := self.was_dropped(sections, name):
            message = f"`{name}` is dropped, but is still used at {place}."
            help = "Change or drop the entry that uses it as well."
            self.problems.add("unknown-name", dropped[1].key.place, message, help, place)
            return
        kinds = " or ".join(SECTIONS[s] for s in sections) if len(sections) < 4 else "entry"
        help = f"Declare it under `{sections[0]}:`."
        known = self.names(sections)
        if len(self[sections[0]]) < 10 and len(sections) == 1 and self[sections[0]]:
            help = f"Use {listed(self[sections[0]])}, or declare it under `{sections[0]}:`."
        parts = name.split(",") if "," in name else name.split()
        if f"[[{name}]]" in node.raw:
            help = _plain_words(node, name)
            known = [] if re.search(_DICE, name) else known
        elif len(parts) > 1 and all(self.find(sections, part) for part in parts):
            items = f"[{', '.join(map(str.strip, parts))}]"
            help, known = f"For several, write a list: `{items}`.", []
            if name == node.raw and node.label:
                help = fixes.rewrite(node, items, help)
        elif elsewhere := self.find(SECTIONS, name):
            help = f"`{name}` is {article(SECTIONS[elsewhere.section])}, and that cannot go here."
        message = f"There is no {kinds} called `{name:.80}`."
        self.unknown(place, name, message, known, help, sections=sections)

    def names(self, sections: Iterable[str]) -> list[str]:
        """Every way to write the entries of these sections, with the ids last."""
        key = tuple(sections)
        if key not in self._names:
            entries = [entry for section in key for entry in self[section].values()]
            others = (word for entry in entries for word in (entry.name, *entry.aliases))
            self._names[key] = [*others, *(entry.id for entry in entries)]
        return self._names[key]

    def unknown(
        self,
        place: Place,
        name: str,
        message: str,
        known: Collection[str],
        help: str | Fix = "",
        code: str = "unknown-name",
        sections: Collection[str] = (),
    ) -> None:
        """Reports an unknown name with a guess, unless an earlier problem explains it."""
        if self.problems.excuse_all or fold(name) in self.problems.excused:
            return
        if supplier := sections and supplier_of(name, sections, [p.id for p in self.packs]):
            help = f"`{supplier[0]}` has it: add that to `extends`, or declare it yourself."
            self.problems.excused.update(supplier[1])
        elif self._guessed < _MOST_COMPARISONS:
            self._guessed += len(known)
            if guess := closest(name, known):
                help = fixes.did_you_mean(place, name, guess)
        fallback = f"The choices are {listed(known, 'and')}." if known else "Leave it out."
        self.problems.add(code, place, message, help or fallback)


def _plain_words(node: Node, name: str) -> Fix:
    """For double brackets round something that is no entry."""
    help = "Double brackets make a link to an entry. For plain words, leave them out."
    if re.search(_DICE, name):
        help = f"Double brackets make a link, not a roll. Write just `{name}`."
        if node.key.raw == "tell":
            help = f"Double brackets make a link. To roll the dice, write `{{{name}}}`."
            return fixes.replace(node.find(f"[[{name}]]"), f"[[{name}]]", f"{{{name}}}", help)
    return fixes.replace(node.find(f"[[{name}]]"), f"[[{name}]]", name, help)


def article(noun: str) -> str:
    return f"{a_or_an(noun)} {noun}"


def plural_of(unit: Declaration) -> str:
    return unit.node.text("plural") or unit.name + "s"


def _titled(words: str) -> str:
    every = words.split()
    return " ".join(
        word if word in _SMALL_WORDS and 0 < place < len(every) - 1 else word.capitalize()
        for place, word in enumerate(every)
    )
