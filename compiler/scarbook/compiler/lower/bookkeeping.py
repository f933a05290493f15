"""The counts, and the waiting conditions, that idioms keep so that authors need not.

A count belongs to `self` where there is one, as a variable, and otherwise to the character, as a
hidden value. Its name says what it counts, so a saved game keeps it when other rules are edited.
"""

from typing import Literal, NamedTuple, TypedDict, TypeVar, Unpack

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.scope import Context, Scope, Selected
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Action, Actions, Each, End, Idiom, If, Store
from scarbook.table.conditions import Again, Condition, Part, Trigger, Variable
from scarbook.table.formulas import Formula, Read
from scarbook.table.idioms import Bookkeeping
from scarbook.table.nodes import replace
from scarbook.table.queries import Selection
from scarbook.table.terms import Value

T = TypeVar("T")


class _Hidden(TypedDict, total=False):
    again: Again
    vars: dict[str, Variable]
    lasts: Formula


class Counter(NamedTuple):
    kind: Literal["var", "value"]
    name: str

    @property
    def now(self) -> Read:
        return Read(self.kind, self.name)

    def set(self, number: Formula) -> Store:
        return Store(kind=self.kind, name=self.name, value=number)

    def add(self, number: Formula) -> Store:
        return Store(kind=self.kind, name=self.name, value=number, relative=True)


def kept(what: str) -> Read:
    """A number that an idiom keeps for a moment, under a name that no pack's `let` can have."""
    return Read("let", f"the {what}")


def keep(name: Read, value: Formula) -> Store:
    return Store(kind="let", name=name.name, value=value)


def meaning(idiom: Idiom, *actions: Action) -> If:
    """Several actions as one, which knows what it was written as."""
    return If(test=True, then=actions, meaning=idiom)


def counter(scope: Scope, what: str, start: Formula = 0, renewed: bool = False) -> Counter:
    """A new count. One whose `what` starts with `_` means nothing to a player.

    A condition's begins at `start` and, if it is `renewed`, does so again with each further dose.
    """
    entry, taken = scope.entry, scope.context.counter_names
    owner = "" if entry.section == "conditions" and scope.is_own else entry.id
    stem = ":".join(filter(None, (owner, scope.occasion, what)))
    key = entry.source if not owner else "", stem
    taken[key] = taken.get(key, 0) + 1
    name = stem if taken[key] == 1 else f"{stem} {taken[key]}"
    return named_counter(scope, name, what, start, renewed)


def named_counter(
    scope: Scope, name: str, what: str, start: Formula = 0, renewed: bool = False
) -> Counter:
    """A count that is shared by all who ask for it by this name."""
    entry, added = scope.entry, scope.context.added
    if scope.selected:
        variable = Variable(name=what, type="number", default=start, renewed=renewed, hidden=True)
        added.variables[scope.selected, name] = variable
        return Counter("var", name)
    title, pack = f"{entry.name} ({what})", entry.pack.id
    added.values[name] = Value(
        id=name, name=title, pack=pack, hidden=True, kind="stored", type="number", formula=0
    )
    return Counter("value", name)


def on_events(events: tuple[str, ...], store: Store, scope: Scope) -> None:
    """Has each event do this to a count, before anything else."""
    action = Each(select=scope.selected, pick="all", do=(store,)) if scope.selected else store
    for id in events:
        scope.context.added.first_actions.setdefault(id, []).append(action)


def tied_counter(name: str, what: str, tied: Node, scope: Scope) -> Counter:
    """How much `self` has given or changed, to be taken back when it ends."""
    if not scope.selected:
        message = "`tied` ties this to the condition that it is in, and there is none here."
        scope.reject("not-known-here", tied.key, message, "Leave it out.")
    return named_counter(scope, f"tied:{name}", what)


def when_lost(count: Counter, undo: Actions, scope: Scope) -> None:
    trigger = Trigger(on="lost", when=True, do=(meaning(Bookkeeping(), *undo),))
    scope.context.added.triggers[scope.selected, count.name] = trigger


def hidden_condition(
    scope: Scope, what: str, name: str, base: Part, **keys: Unpack[_Hidden]
) -> str:
    """Adds a condition that is there only to wait, or to hold another. Gives its id."""
    stem, taken = f"{scope.entry.id}:{what}", scope.context.counter_names
    taken["conditions", stem] = number = taken.get(("conditions", stem), 0) + 1
    id, added = stem if number == 1 else f"{stem}:{number}", scope.context.added
    added.owners[id] = scope.entry
    pack = scope.entry.pack.id
    added.conditions[id] = Condition(id=id, name=name, pack=pack, hidden=True, base=base, **keys)
    return id


def ending_at(events: tuple[str, ...]) -> tuple[Trigger, ...]:
    return (Trigger(on="event", names=events, when=True, do=(End(),)),) if events else ()


def add_bookkeeping(context: Context) -> None:
    """Puts in the table all that the idioms asked for."""
    table, added = context.table, context.added
    selection = Selection(table.conditions)
    triggers = _shared_out(added.triggers, selection)
    effects = _shared_out(added.effects, selection)
    for id, variables in _shared_out(added.variables, selection).items():
        condition = table.conditions[id]
        base = replace(
            condition.base,
            triggers=(*condition.base.triggers, *triggers.get(id, {}).values()),
            effects=(*condition.base.effects, *effects.get(id, {}).values()),
        )
        table.conditions[id] = replace(condition, vars=condition.vars | variables, base=base)
    for id, actions in added.first_actions.items():
        if event := table.events.get(id):
            table.events[id] = replace(event, do=(meaning(Bookkeeping(), *actions), *event.do))
    table.values.update(added.values)
    table.conditions.update(added.conditions)
    _declare(context, "values", added.values)
    _declare(context, "conditions", added.conditions)


def _shared_out(
    asked: dict[tuple[Selected, str], T], selection: Selection
) -> dict[str, dict[str, T]]:
    """By condition, and then by name."""
    found: dict[str, dict[str, T]] = {}
    for (selected, name), item in asked.items():
        for id in selection.union(selected):
            found.setdefault(id, {})[name] = item
    return found


def _declare(context: Context, section: str, made: dict[str, Value] | dict[str, Condition]) -> None:
    """So that the later checks find an entry of the library for each of the table."""
    packs = {pack.id: pack for pack in context.library.packs}
    for id, entry in made.items():
        pack = packs[entry.pack]
        context.library[section][id] = Declaration(section, id, pack, pack.header.holding({}))
