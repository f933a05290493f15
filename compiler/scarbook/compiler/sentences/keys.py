"""The keys of a pack that a sentence can stand for, as types."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, NewType, TypeAlias, TypeVar

from scarbook.table.nodes import Record, replace, with_fields

Quantity = int | str  # a number, or a formula
EffectVerb = Literal["add", "multiply", "set", "at_least", "at_most", "roll"]
OwnEvent = Literal["gained", "lost"]
BareEvent = NewType("BareEvent", str)  # one that is raised with no fields


class Test(NamedTuple):
    """A formula, with the id and name of each fact in it that no pack has declared."""

    formula: str
    new_facts: tuple[tuple[str, str], ...] = ()

    def negated(self) -> Test:
        inner = f"({self.formula})" if " " in self.formula else self.formula
        return Test(f"not {inner}", self.new_facts)


class New(NamedTuple):
    """The id of an entry that is declared with these keys, unless a pack has it already."""

    section: Literal["events", "conditions"]
    id: str
    keys: EntryKeys


class Keys(Record):
    """Each field is the key of its name, and is left out while it has its default.

    The keys of a field that is itself `Keys` stand beside the others. So do those in `named`, which
    a pack has named.
    """

    def said(self) -> dict[str, Written]:
        usual = self.defaults
        return {
            key: it for key, it in vars(self).items() if it is not usual[key] and it != usual[key]
        }

    def written(self) -> dict[str, Written]:
        pairs: dict[str, Written] = {}
        for name, item in self.said().items():
            if isinstance(item, Keys):
                pairs |= item.written()
            elif name == "named" and isinstance(item, Mapping):
                pairs |= item
            else:
                pairs[name.removesuffix("_")] = item
        return pairs


class EffectKeys(Keys):
    affects: Sequence[str]
    how: EffectVerb
    amount: Quantity
    against: bool = False
    group: str = ""
    when: Test | None = None

    @property
    def added(self) -> str:
        return str(self.amount) if self.how == "add" else ""

    def written(self) -> dict[str, Written]:
        pairs = super().written()
        del pairs["how"]
        return {self.how if key == "amount" else key: item for key, item in pairs.items()}


class HeldKeys(Keys):
    id: str
    stages: int | None = None
    when: Test | None = None


class TriggerKeys(Keys):
    """Without `do`, it is only an occasion."""

    event: list[str | New] | OwnEvent | None = None
    before: Sequence[str | New] = ()
    as_: str = ""
    roll: Sequence[str] = ()
    every: str | list[str] = ""
    after: str | list[str] = ""
    at: str = ""
    drops: str = ""
    to: int | None = None
    rises: str = ""
    without: Sequence[str | New] = ()
    tally: Quantity | None = None
    limit: str = ""
    when: Test | None = None
    do: ActionList = ()

    @property
    def events(self) -> list[str | New]:
        """Those that it hears, apart from its own condition's coming and going."""
        return self.event if isinstance(self.event, list) else []

    @property
    def is_only_an_event(self) -> bool:
        return self == TriggerKeys(event=self.event)


class LastingKeys(Keys):
    duration: str | list[str] = ""
    until: Sequence[str | New] = ()
    tied: bool = False


class InflictKeys(Keys):
    inflict: str | New
    stage: int | None = None
    lasting: LastingKeys = LastingKeys()


class PassingKeys(Keys):
    effects: Sequence[EffectKeys]
    lasting: LastingKeys


class StageKeys(Keys):
    """A number is of its own condition's stages."""

    worsen: int | None = None
    improve: str | int | None = None
    by: int | None = None
    tied: bool = False


class RemoveKeys(Keys):
    remove: Sequence[str]


class ChangeKeys(Keys):
    change: str
    by: Quantity
    tied: bool = False


class SetKeys(Keys):
    set: str
    to: int


class TableKeys(Keys):
    table: str


class TellKeys(Keys):
    tell: str


class RaiseKeys(Keys):
    """The value of the event's first field is under the event's own id, and comes first."""

    named: Mapping[str, Quantity]

    @property
    def event(self) -> str:
        return next(iter(self.named))


class CheckKeys(Keys):
    check: str | Sequence[str]
    dc: Quantity
    named: Mapping[str, ActionList] | None = None  # what follows from each result


class ChanceKeys(Keys):
    if_: str = ""
    then: ActionList
    else_: ActionList = ()


class RecoveryKeys(Keys):
    occasion: TriggerKeys = TriggerKeys()
    check: CheckKeys | None = None
    successes: int | None = None
    in_a_row: bool = False
    failures: int | None = None
    after_failures: ActionList = ()
    dc_change: Quantity | None = None
    dc_on_success: Quantity | None = None
    dc_on_failure: Quantity | None = None
    success: ActionList = ()


class EntryKeys(Keys):
    """Those of a new event, condition or treatment."""

    name: str = ""
    description: str = ""
    wording: Mapping[Literal["when"], str] | None = None
    effects: Sequence[EffectKeys] = ()
    triggers: Sequence[TriggerKeys] = ()
    check: CheckKeys | None = None
    materials: str = ""
    success: ActionList = ()


ActionKeys: TypeAlias = (
    Literal["end", "worsen", "improve", "restart", "cancel"]
    | BareEvent
    | InflictKeys
    | PassingKeys
    | StageKeys
    | RemoveKeys
    | ChangeKeys
    | SetKeys
    | TableKeys
    | TellKeys
    | RaiseKeys
    | CheckKeys
    | ChanceKeys
)
ActionList: TypeAlias = Sequence[ActionKeys]
Written: TypeAlias = "str | int | Test | New | Keys | Sequence[Written] | Mapping[str, Written]"
T = TypeVar("T")
K = TypeVar("K", bound=Keys)
Testable = TypeVar("Testable", EffectKeys, HeldKeys, TriggerKeys)


def combined(first: K, *others: K) -> K | None:
    """Nothing, if a key is said twice."""
    for other in others:
        if not first.said().keys().isdisjoint(other.said()):
            return None
        first = with_fields(first, other.said())
    return first


def all_of(*tests: Test | None) -> Test | None:
    given = [test for test in tests if test]
    if len(given) < 2:
        return given[0] if given else None
    formulas = (f"({t.formula})" if " or " in t.formula else t.formula for t in given)
    return Test(" and ".join(formulas), sum((test.new_facts for test in given), ()))


def only_when(keys: Testable, test: Test | None) -> Testable:
    return replace(keys, when=all_of(keys.when, test)) if test else keys


def contained(written: Written, kind: type[T]) -> Iterator[T]:
    """All of a kind, at any depth."""
    if isinstance(written, kind):
        yield written
    if isinstance(written, Keys):
        written = vars(written)
    if isinstance(written, (list, tuple, dict)):
        for item in written.values() if isinstance(written, dict) else written:
            if item and type(item) is not str:
                yield from contained(item, kind)


def untied(actions: ActionList) -> ActionList:
    """For what happens outside a condition, or as it ends."""

    def one(action: ActionKeys) -> ActionKeys:
        match action:
            case ChangeKeys():
                return replace(action, tied=False)
            case CheckKeys(named=outcomes) if outcomes:
                return replace(action, named={key: untied(it) for key, it in outcomes.items()})
            case ChanceKeys():
                return replace(action, then=untied(action.then), else_=untied(action.else_))
        return action

    return actions and [one(action) for action in actions]
