"""Giving a condition: now or later, until an event, or tied to the one that gives it."""

from scarbook.compiler.diagnostics.problems import listed
from scarbook.compiler.lower import counting, literals
from scarbook.compiler.lower.bookkeeping import (
    Counter,
    ending_at,
    hidden_condition,
    keep,
    kept,
    meaning,
    tied_counter,
    when_lost,
)
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import CONDITION, FAULTY, NUMBER, PENALTY, Kind
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.verbs.registry import Key, verb
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Action, Actions, Each, End, If, Inflict, Selector, Store
from scarbook.table.conditions import Again, Hold, Part, Trigger, Variable
from scarbook.table.formulas import Formula, Operation, Read, call, number_in
from scarbook.table.idioms import Given, TakenBack
from scarbook.table.names import fold
from scarbook.table.nodes import replace
from scarbook.table.turns import turn_in

_KEPT = kept("stages")


_NOT_WITH = {
    "after": ("penalties", "vars"),
    "until": ("variant", "penalties", "vars"),
    "tied": ("duration",),
}


@verb(
    Key(
        "inflict",
        "formula",
        "Gives the character this condition: an id, or a formula such as `fitting('some-tag')`.",
    ),
    Key(
        "stage",
        "formula",
        "the stage that it starts at, or the stages that it adds if it worsens when gained again",
    ),
    Key("duration", "time", "how long it lasts, in place of its own duration"),
    Key("variant", "name", "the variant, by name or number, in place of a roll"),
    Key("penalties", "names", "penalties in place of its own, or a formula that gives them"),
    Key("vars", "starts", "starting values for its variables"),
    Key("after", "names", "an event to wait for, or a time, before it is gained"),
    Key("until", "names", "events that end it"),
    Key("tied", "flag", "if true, the stages that this adds go when this condition ends"),
)
def _give(node: Node, scope: Scope) -> Action:
    inflict = _inflict(node, scope)
    ways = [key for key in ("after", "until") if key in node]
    ways += ["tied"] if node.flag("tied") else []
    if not ways:
        return inflict
    others = [*ways[1:], *(key for key in _NOT_WITH[ways[0]] if key in node)]
    if others:
        message = f"`{others[0]}` cannot go with `{ways[0]}`."
        help = "Inflict a small condition of your own, and put one of them in that."
        scope.reject("conflicting-keys", node[others[0]].key, message, help)
    if not isinstance(id := inflict.condition, str):
        message = f"`{ways[0]}` needs the condition's id, not a formula."
        scope.reject("wrong-type", node["inflict"], message, "Name the condition.")
    lower = {"after": _later, "until": _until, "tied": _tied}[ways[0]]
    return lower(id, inflict, node, scope)


def _inflict(node: Node, scope: Scope) -> Inflict:
    condition = literals.value(node["inflict"], scope, CONDITION)
    stage = optional(node, "stage", scope, NUMBER)
    duration = literals.duration(node, scope)
    penalties = None
    if "penalties" in node:
        penalties = literals.value(node["penalties"], scope, PENALTY._replace(many=True))
    if condition is FAULTY.formula:
        raise Broken
    id = condition if isinstance(condition, str) else ""
    shape = scope.context.shapes.get(id)
    number = number_in(stage)
    is_off = number == 0 and node["stage"].value != 0  # an option may switch it off
    if shape and number is not None and not is_off and not 1 <= number <= shape.stages:
        has = f"has {shape.stages} stages" if shape.stages > 1 else "has no stages"
        help = f"It cannot be at stage {number}."
        scope.error("bad-number", node["stage"], f"`{id}` {has}.", help)
    return Inflict(
        condition=condition,
        stage=stage,
        duration=duration,
        variant=_variant(node.get("variant"), shape.variants if shape else [], scope),
        penalties=penalties,
        vars=_starts(node, shape.vars if shape else {}, scope),
    )


def _variant(node: Node | None, names: list[str], scope: Scope) -> int | None:
    if node is None:
        return None
    numbers = {word: n for n, name in enumerate(names, 1) for word in (fold(name), str(n))}
    if fold(node.raw) not in numbers:
        message = f"That condition has no variant `{node.raw}`."
        scope.library.unknown(node.place, node.raw, message, [name for name in names if name])
    return numbers.get(fold(node.raw))


def _starts(node: Node, known: dict[str, Kind], scope: Scope) -> dict[str, Formula]:
    starts = {}
    for key, start in node.pairs("vars").items():
        if (name := spelling.snake(key)) in known:
            starts[name] = literals.value(start, scope, known[name])
        else:
            message = f"That condition has no variable `{key}`."
            scope.library.unknown(start.key.place, key, message, known)
    return starts


def _later(id: str, inflict: Inflict, node: Node, scope: Scope) -> Action:
    """A hidden condition waits, with the numbers that were worked out when it was given."""
    after = counting.period(node["after"], scope)
    numbers = {"stage": inflict.stage, "duration": inflict.duration, "delay": after.time}
    starts: dict[str, Formula] = {k: n for k, n in numbers.items() if isinstance(n, Operation)}
    if turn_in(inflict.duration):
        del starts["duration"]  # it is no number until it is gained
    numbers |= {name: Read("var", name) for name in starts}
    do = (replace(inflict, stage=numbers["stage"], duration=numbers["duration"]), End())
    wait = Trigger(on="event", names=after.events, when=True, do=do)
    if after.time is not None:
        wait = Trigger(on="after", time=numbers["delay"], when=True, do=do)
    title, base = f"{scope.library['conditions'][id].name} (to come)", Part(triggers=(wait,))
    variables = {it: Variable(name=it, type="number", default=0, hidden=True) for it in starts}
    waiting = hidden_condition(scope, f"{id}:later", title, base, again="separate", vars=variables)
    return meaning(Given(inflict=inflict, after=after), Inflict(condition=waiting, vars=starts))


def _until(id: str, inflict: Inflict, node: Node, scope: Scope) -> Action:
    """A hidden condition holds it, so that only this dose ends with the event."""
    library, events = scope.library, scope.library.all("events", node, "until")
    stages = literals.whole(node["stage"], scope, 1) if "stage" in node else 1
    names = listed(library["events"][event].name.lower() for event in events).replace("`", "")
    name = f"{library['conditions'][id].name} (until {names})"
    base = Part(holds=(Hold(condition=id, stages=stages),), triggers=ending_at(events))
    again: Again = "separate" if scope.context.shapes[id].again == "worsen" else "refresh"
    holder = hidden_condition(scope, f"{id}:until", name, base, again=again)
    given = Inflict(condition=holder, duration=inflict.duration)
    return meaning(Given(inflict=inflict, until=events), given)


def _tied(id: str, inflict: Inflict, node: Node, scope: Scope) -> Action:
    if scope.context.shapes[id].again == "separate":
        return _tied_instance(id, inflict, node, scope)
    count, stage = _tied_stages(id, node["tied"], scope), Read("stage", f"conditions.{id}")
    when_lost(count, _taking(id, count, count.now), scope)
    gained = count.add(call("max", 0, call("-", stage, _KEPT)))
    return meaning(Given(inflict=inflict, tied=True), keep(_KEPT, stage), inflict, gained)


def _tied_instance(id: str, inflict: Inflict, node: Node, scope: Scope) -> Action:
    """With no stages to count, a hidden condition holds it: one for each instance that gave it."""
    for key in ("stage", *_NOT_WITH["until"]):
        if key in node:
            message = f"`{key}` cannot go with `tied` here, since `{id}` is only held."
            scope.reject("conflicting-keys", node[key].key, message, "Leave it out.")
    name = f"{scope.library['conditions'][id].name} (from {scope.entry.name})"
    base = Part(holds=(Hold(condition=id, stages=1),))
    holder = hidden_condition(scope, f"{id}:tied", name, base, again="separate")
    count = tied_counter(holder, f"{name} given", node["tied"], scope)
    let_go = Each(select=(Selector(ids=(holder,)),), pick="worst", do=(End(),))
    when_lost(count, (If(test=call(">", count.now, 0), then=(let_go,)),), scope)
    is_new = call("or", call("==", count.now, 0), call("not", Read("has", f"conditions.{holder}")))
    give = If(test=is_new, then=(Inflict(condition=holder), count.add(1)))
    return meaning(Given(inflict=inflict, tied=True), give)


def take_back(target: Node, stages: Formula, tied: Node, scope: Scope) -> Action:
    """Takes away that many of the stages that `self` gave, or with None, all of them."""
    id = scope.library.resolve("conditions", target) if target.is_scalar else None
    if id is None:
        if not target.is_scalar:
            scope.error("wrong-kind", target, "`tied` needs one condition.", "Give just its id.")
        raise Broken
    count = _tied_stages(id, tied, scope)
    most = count.now if stages is None else call("min", count.now, stages)
    return meaning(TakenBack(condition=id, stages=stages), *_taking(id, count, most))


def _tied_stages(id: str, tied: Node, scope: Scope) -> Counter:
    if scope.context.shapes[id].again == "separate":
        message = f"`{id}` is gained as separate instances, so it has no stages to tie."
        scope.reject("conflicting-keys", tied.key, message, "It ends when this condition does.")
    name = scope.library["conditions"][id].name
    return tied_counter(id, f"{name} given", tied, scope)


def _taking(id: str, count: Counter, stages: Formula) -> Actions:
    less = call("-", 0, _KEPT)
    improve = Store(kind="stage", name=None, value=less, relative=True)
    each = Each(select=(Selector(ids=(id,)),), pick="all", do=(improve,))
    return keep(_KEPT, stages), If(test=call(">", _KEPT, 0), then=(count.add(less), each))
