"""What the warnings share: the table's actions, found once, and the way to warn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar, cast

from scarbook.compiler.check.bounds import Ranges
from scarbook.compiler.diagnostics.problems import Place
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.scope import Context, Finding
from scarbook.table.actions import Action, End, Inflict, Store
from scarbook.table.conditions import Hold, Trigger
from scarbook.table.entries import Entry
from scarbook.table.formulas import Formula, Read
from scarbook.table.names import fold
from scarbook.table.queries import Selection, parts_of
from scarbook.table.root import RulesTable
from scarbook.table.walk import actions_in, find

T = TypeVar("T")
Findings = Iterator[Finding]
ONGOING = Read("event", "ongoing")
ENDING = (End(),)
WORSENING = (Store(kind="stage", name=None, value=1, relative=True),)
_WITH_ACTIONS = ("events", "rules", "tables", "slots", "treatments", "penalties")


class Survey:
    def __init__(self, context: Context, table: RulesTable) -> None:
        self.context, self.library, self.table = context, context.library, table
        self.selection = Selection(table.conditions)
        self.ranges = Ranges(table, self.selection)
        bundled = [pack for pack in self.library.packs if pack.bundled]
        others = [] if bundled == self.library.packs else bundled
        self._theirs = {root.source for pack in others for root in pack.roots}
        self.triggers: dict[Declaration, Sequence[Trigger]] = {}  # with those that it inherits
        self.holds: list[Hold] = []
        self._actions: dict[type, list[tuple[Declaration, Action]]] = defaultdict(list)
        for section in _WITH_ACTIONS:
            for id, lowered in table.section(section).items():
                entry = self.library[section][id]
                self.triggers[entry] = find(lowered, Trigger)
                self._index(entry, lowered)
        self._index_conditions()
        self.stores: dict[str | None, list[Store]] = defaultdict(list)  # by value or fact
        for _, store in self.all(Store):
            if store.kind in ("value", "fact"):
                self.stores[store.name].append(store)
        # The conditions that something gives for a time of its own.
        self.timed: set[Formula] = {hold.condition for hold in self.holds}
        self.timed |= {it.condition for _, it in self.all(Inflict) if it.duration is not None}
        self.own_conditions = self.own("conditions", table.conditions)
        self.own_triggers = [
            (entry, piece)
            for entry, pieces in context.placed.items()
            if self.is_own(entry)
            for piece in pieces
            if type(piece) is Trigger
        ]

    def _index_conditions(self) -> None:
        seen: set[int] = set()  # a tag's triggers are the same objects in each of its conditions
        for condition in self.table.conditions.values():
            entry = self.library["conditions"][condition.id]
            triggers = self.triggers[entry] = []
            for part in parts_of(condition):
                triggers += part.triggers
                self.holds += part.holds
            for trigger in triggers:
                if id(trigger) not in seen:
                    seen.add(id(trigger))
                    self._index(entry, trigger.do)

    def _index(self, entry: Declaration, lowered: object) -> None:
        for action in actions_in(lowered):
            self._actions[type(action)].append((entry, action))

    def all(self, cls: type[T]) -> list[tuple[Declaration, T]]:
        """Every action of a class, with the first entry that has it."""
        return cast("list[tuple[Declaration, T]]", self._actions[cls])

    def own(self, section: str, lowered: Mapping[str, T]) -> list[tuple[Declaration, T]]:
        entries = filter(self.is_own, self.library[section].values())
        return [(entry, lowered[entry.id]) for entry in entries]

    def is_own(self, entry: Declaration) -> bool:
        """A bundled entry is not the user's to mend, unless they have changed it."""
        return entry.node.source not in self._theirs

    def lowered(self, entry: Declaration) -> Entry:
        return self.table.section(entry.section)[entry.id]

    def at(self, entry: Declaration, piece: Trigger | Action, key: str = "") -> Place:
        """Where a trigger or an action was written, or one of its keys."""
        node = self.context.origins.get(id(piece), entry.node)
        return (node.get(key) or node).place

    def is_intended(self, code: str, entry: Declaration) -> bool:
        family = [entry, *(self.library["tags"][tag] for tag in self.library.tags_of(entry))]
        return code in [fold(word.raw) for each in family for word in each.node.many("intended")]

    def warn(
        self,
        code: str,
        entry: Declaration,
        place: Place,
        message: str,
        help: str,
        also: Place | None = None,
    ) -> None:
        if owner := self.context.added.owners.get(entry.id):  # it has no place of its own
            entry, place = owner, owner.place() if place == entry.place() else place
        if self.is_own(entry) and not self.is_intended(code, entry):
            help = f"{help} If this is meant, add `intended: {code}`."
            self.context.problems.add(code, place, message, help, also)
