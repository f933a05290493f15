"""What the lowering knows so far, and what a formula may use where it stands."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, NoReturn, TypeVar, TypeVarTuple

from scarbook.compiler.diagnostics.problems import Fix, Place, listed
from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.lower.kinds import MIXED, Kind, Typed
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Action, Consult, Selector
from scarbook.table.conditions import Condition, Effect, Trigger, Variable
from scarbook.table.formulas import Formula
from scarbook.table.root import RulesTable
from scarbook.table.terms import Roll, Value

TypedFields = dict[str, Typed]
LocalNames = list[tuple[list[str], Typed]]  # those in a formula that differ from place to place
Selected = tuple[Selector, ...]
Finding = tuple[Declaration, Place, str, str]  # of a warning, with its message and its help
T = TypeVar("T")
Ts = TypeVarTuple("Ts")
K = TypeVar("K", bound=str)


class Dependency(NamedTuple):
    """A formula that goes into a value or a roll's bonus."""

    target: str
    role: str  # "default", "formula", "bound" or "effect"
    formula: Formula
    node: Node
    entry: Declaration


class Shape(NamedTuple):
    """What an action must know of a condition that may not have been lowered yet."""

    stages: int
    variants: list[str]  # their names
    again: str
    vars: dict[str, Kind]


class Added(NamedTuple):
    """What idioms add to the table, besides the actions that they lower to."""

    values: dict[str, Value]
    conditions: dict[str, Condition]
    variables: dict[tuple[Selected, str], Variable]  # for the conditions that are selected
    triggers: dict[tuple[Selected, str], Trigger]
    effects: dict[tuple[Selected, str], Effect]
    first_actions: dict[str, list[Action]]  # by event
    owners: dict[str, Declaration]  # the entry that each of those conditions was made for


class Context:
    table: RulesTable  # once every section is lowered

    def __init__(self, library: Library) -> None:
        self.library, self.problems = library, library.problems
        roundings = [(pack.header.text("rounding") or "").lower() for pack in library.packs]
        self.rounds_up = next(filter(None, reversed(roundings)), "") == "up"
        self.units: dict[str, int] = {}
        self.types: dict[str, Kind] = {}
        self.options: dict[str, Typed] = {}
        self.values: dict[str, Typed | None] = {}  # None while it is being worked out
        self.open_values = 0
        self.given: dict[str, TypedFields] = {}  # by event: the fields that a step gives
        self.fields: dict[str, TypedFields] = {}  # by event: those, and its derived fields
        self.any_fields: TypedFields = {}
        self.carriers: dict[str, list[str]] = {}  # by amount: the events that pass through it
        self.vars: dict[Declaration, dict[str, Kind]] = {}  # by condition or tag
        self.shapes: dict[str, Shape] = {}  # by condition
        self.least: dict[tuple[str, str], int | None] = {}  # by event and field
        self.slow_events: set[str] = set()  # those that take time
        # Those that were found sound, by their text and what their place allows.
        self.formulas: dict[tuple[object, ...], tuple[Typed, LocalNames]] = {}
        self.carried: dict[tuple[str, ...], TypedFields] = {}  # by events: what effects read
        self.added = Added({}, {}, {}, {}, {}, {}, {})
        self.counter_names: dict[tuple[str, str], int] = {}  # how often each has been asked for
        self.rolls: dict[str, Roll] = {}
        # Notes for the checks that need the whole table.
        self.doubts: list[Finding] = []
        self.dependencies: list[Dependency] = []
        self.asked_tags: dict[str, list[Scope]] = {}  # by tag: where `fitting` asks for it
        self.rounded: dict[tuple[Declaration, str], Node] = {}  # by name: what loses a fraction
        self.totals: set[str] = set()  # the values that an event's field is added to or taken from
        self.spent: set[str] = set()  # those among them that `spend` takes from
        self.value_effects: list[tuple[str, str, Formula, Node]] = []  # value, operation, amount
        self.options_used: dict[Declaration, dict[str, None]] = {}
        self.table_fields: dict[str, dict[str, None]] = {}  # by table: the event fields it reads
        self.table_uses: dict[str, list[tuple[Consult, Node, Scope]]] = {}  # by table
        self.shifted_tables: set[str] = set()  # those that are used with `plus` or `with`
        self.origins: dict[int, Node] = {}  # by the `id` of an effect, trigger or action
        self.placed: dict[Declaration, list[object]] = {}  # the things in `origins`, by their entry
        # Each `text`, with the effect or trigger that it stands for, unless that is its entry.
        self.own_words: list[tuple[Declaration, Node, object]] = []
        self.rows: dict[Declaration, list[tuple[int | None, int | None, Node]]] = {}

    def fields_at(self, scope: "Scope") -> set[str]:
        """The event fields that can be there. A table has those of the places that use it."""
        entry = scope.entry
        if entry.section == "tables" and entry.id in self.table_uses:
            return self.fields_given_to(entry.id)
        return set(scope.fields or ())

    def fields_given_to(self, table: str) -> set[str]:
        return {name for _, _, user in self.table_uses[table] for name in user.fields or ()}


def merged(fields: Iterable[TypedFields]) -> TypedFields:
    """The fields of several events. One that some of them lack is optional."""
    groups = list(fields)
    found: TypedFields = {}
    counts = Counter(name for group in groups for name in group)
    for group in groups:
        for name, field in group.items():
            _, kind, optional = found.get(name, field)
            if kind.name != field.kind.name or kind.many != field.kind.many:
                kind = MIXED
            elif kind != field.kind:
                words = tuple(dict.fromkeys(kind.words + field.kind.words))
                kind = kind._replace(words=words, tag=None)
            optional = optional or field.optional or counts[name] < len(groups)
            found[name] = Typed(field.formula, kind, optional)
    return found


class Scope(NamedTuple):
    context: Context
    entry: Declaration
    vars: dict[str, Kind] | None = None  # None where there is no `self`
    fields: TypedFields | None = None  # None where there is no `event`
    event: str = "any event"
    lets: dict[str, Typed] = {}  # noqa: RUF012 (never changed in place)
    other: bool = False
    dice: bool = False
    who: bool = True
    selected: Selected = ()  # the conditions that `self` can be
    occasion: str = ""  # what sets these actions off, in a word
    can_cancel: bool = False
    is_starting: bool = False  # whether `self` is still being gained

    @property
    def library(self) -> Library:
        return self.context.library

    @property
    def is_own(self) -> bool:
        """Whether `self` is the condition or tag that this is written in."""
        return self.vars is not None and self.vars is self.context.vars.get(self.entry)

    def error(self, code: str, where: Node | Place, message: str, help: str | Fix) -> None:
        place = where.place if isinstance(where, Node) else where
        self.context.problems.add(code, place, message, help)

    def reject(self, code: str, where: Node | Place, message: str, help: str | Fix) -> NoReturn:
        """Reports an error, and gives up on the piece that has it."""
        self.error(code, where, message, help)
        raise Broken

    def unwanted(self, node: Node, message: str, code: str = "conflicting-keys") -> None:
        """Reports the key that a node is under, as one to leave out."""
        self.error(code, node.key, message, "Leave it out.")

    def needs(self, node: Node, key: str, *companions: str) -> None:
        """Reports a key that has none of the companions without which it would do nothing."""
        if key in node and not node.damaged and not any(other in node for other in companions):
            message = f"`{key}` means nothing without `{companions[0]}`."
            help = f"Add `{companions[0]}:`, or leave it out."
            self.error("missing-key", node[key].key, message, help)

    def doubt(self, place: Place, message: str, help: str) -> None:
        """Notes what is `misleading`, for a warning once the pack is free of errors."""
        self.context.doubts.append((self.entry, place, message, help))

    def placed(self, lowered: T, node: Node) -> T:
        """Notes where something was written, for the checks that look at the whole table."""
        self.context.origins[id(lowered)] = node
        self.context.placed.setdefault(self.entry, []).append(lowered)
        if isinstance(lowered, (Effect, Trigger)) and lowered.text:
            self.context.own_words.append((self.entry, node["text"], lowered))
        return lowered

    def with_dice(self, dice: bool = True) -> "Scope":
        return self if self.dice == dice else self._replace(dice=dice)

    def in_any_event(self, dice: bool = False) -> "Scope":
        fields, dice = self.context.any_fields, self.dice or dice
        return self._replace(fields=fields, event="any event", other=True, dice=dice)

    def one_of(self, node: Node, keys: tuple[K, ...], what: str) -> K:
        """The one key, of several, that the node must have."""
        present = [key for key in node.pairs() if key in keys and key in node]
        if len(present) > 1:
            message = f"{what} can have only one of {listed(present, 'and')}."
            help = "Keep one, or write two of them, one for each."
            self.error("conflicting-keys", node[present[1]].key, message, help)
        if not present:
            if not node.damaged:
                self.error("missing-key", node, f"{what} needs one of {listed(keys)}.", "Add one.")
            raise Broken
        return keys[keys.index(present[0])]


def each(nodes: Sequence[Node], lower: Callable[[Node, *Ts], T], *arguments: *Ts) -> tuple[T, ...]:
    """Lowers every item that can be, so that one faulty item does not hide the next."""
    lowered = []
    for node in nodes:
        try:
            lowered.append(lower(node, *arguments))
        except Broken:
            continue
    return tuple(lowered)
