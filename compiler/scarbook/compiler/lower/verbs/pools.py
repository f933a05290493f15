"""Pools that are spent or overflow, and boxes that are ticked or absorb a hit."""

from functools import reduce

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import literals, references
from scarbook.compiler.lower.bookkeeping import keep, kept, meaning, tied_counter
from scarbook.compiler.lower.dice_results import outcomes
from scarbook.compiler.lower.formulas import formula, infer, optional
from scarbook.compiler.lower.kinds import ANY, CONDITION, NUMBER, Typed
from scarbook.compiler.lower.scope import Dependency, Scope
from scarbook.compiler.lower.verbs.dispatch import actions
from scarbook.compiler.lower.verbs.registry import Key, verb
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Action, Actions, If, Inflict, Refuse, Store
from scarbook.table.conditions import Effect
from scarbook.table.formulas import Formula, Read, both, call, number_in
from scarbook.table.idioms import Absorbing, Overflowing, Spending, Ticking, TiedChange

_AMOUNT, _SPENT, _EXCESS = map(kept, ("amount", "spent", "excess"))
_WHO = call("name", None, Read("who"))


def _knowing(scope: Scope, **names: Read) -> Scope:
    lets = {name: Typed(read, NUMBER) for name, read in names.items()}
    return scope._replace(lets=scope.lets | lets)


def _whole(amount: Formula, scope: Scope) -> Formula:
    if isinstance(amount, int):
        return amount
    return call("ceil" if scope.context.rounds_up else "floor", amount)


def _pool(node: Node, scope: Scope) -> Declaration:
    entry = _stored_number(node, scope)
    scope.context.totals.add(entry.id)
    return entry


def _stored_number(node: Node, scope: Scope) -> Declaration:
    entry = scope.library.entry(("values",), node)
    if entry is None:
        raise Broken
    known = scope.context.values.get(entry.id)
    if not references.is_stored(entry) or (known and known.kind != NUMBER):
        message = f"`{entry.id}` is not a stored number."
        help = "Name a value that has a number as its `default`."
        scope.reject("not-stored", node, message, help)
    return entry


@verb(
    Key("spend", "name", "Takes `amount` from this value, if there is enough, or `up_to` some."),
    Key("amount", "formula", "how much is needed. The default is 1"),
    Key("up_to", "formula", "how much to take, or as much of it as there is"),
    Key("then", "actions", "what happens once it is `spent`"),
    Key("else", "actions", "what happens if there is too little, by `shortfall`"),
)
def _spend(node: Node, scope: Scope) -> Action:
    pool = _pool(node["spend"], scope)
    scope.context.spent.add(pool.id)
    key = scope.one_of(node, ("amount", "up_to"), "`spend`") if "up_to" in node else "amount"
    inner = _knowing(scope, spent=_SPENT, shortfall=_EXCESS)
    idiom = Spending(
        value=pool.id,
        amount=formula(node[key], scope, NUMBER, pool.id) if key in node else 1,
        in_part=key == "up_to",
        then=actions(node, "then", inner),
        otherwise=actions(node, "else", inner),
        refuses="else" not in node.pairs(),
    )
    if key in node and max(outcomes(idiom.amount) or [0]) < 0:
        message = "What is spent cannot be less than 0."
        scope.error("bad-number", node[key], message, "Leave out the minus sign.")
    least = optional(pool.node, "min", Scope(scope.context, pool), NUMBER, 0)
    available = call("max", 0, call("-", Read("value", pool.id), least))
    counting = (
        keep(_AMOUNT, call("max", 0, _whole(idiom.amount, scope))),
        keep(_SPENT, call("min", _AMOUNT, available)),
        keep(_EXCESS, call("-", _AMOUNT, _SPENT)),
    )
    take = Store(kind="value", name=pool.id, value=call("-", 0, _SPENT), relative=True)
    is_short = call(">", _EXCESS, 0)
    if idiom.in_part:
        return meaning(idiom, *counting, take, *idiom.then, If(test=is_short, then=idiom.otherwise))
    refusal = Refuse(text=call("join", _WHO, f" does not have enough {pool.name}."))
    otherwise = (refusal,) if idiom.refuses else idiom.otherwise
    choice = If(test=is_short, then=otherwise, otherwise=(take, *idiom.then))
    return meaning(idiom, *counting, choice)


def tied_change(node: Node, by: Formula, scope: Scope) -> Action:
    """The changes add up in a count, and an effect of `self` adds that to the value."""
    context, value = scope.context, _stored_number(node["change"], scope)
    count = tied_counter(value.id, f"change to {value.name}", node["tied"], scope)
    effect = Effect(affects=(value.id,), op="add", amount=count.now, when=True, hidden=True)
    context.added.effects[scope.selected, count.name] = effect
    context.value_effects.append((value.id, "add", by, node["change"]))
    context.dependencies.append(Dependency(value.id, "effect", count.now, node, scope.entry))
    change = Store(kind="value", name=value.id, value=by, relative=True)
    return meaning(TiedChange(change=change), count.add(by))


def overflowing(node: Node, by: Formula, scope: Scope) -> Action:
    """A `change`, and then what its value's bounds left over."""
    pool = _pool(node["change"], scope)
    own = Scope(scope.context, pool)
    least, most = (optional(pool.node, key, own, NUMBER) for key in ("min", "max"))
    if least is None and most is None:
        message = f"`{pool.id}` has no bounds, so it never overflows."
        scope.error("missing-key", node["overflow"].key, message, "Give it a `min` or a `max`.")
    overflow = actions(node, "overflow", _knowing(scope, excess=_EXCESS))
    aim = call("+", Read("value", pool.id), _AMOUNT)
    below = 0 if least is None else call("-", least, aim)
    above = 0 if most is None else call("-", aim, most)
    return meaning(
        Overflowing(value=pool.id, by=by, overflow=overflow),
        keep(_AMOUNT, by),
        keep(_EXCESS, _whole(call("max", below, above), scope)),
        Store(kind="value", name=pool.id, value=_AMOUNT, relative=True),
        If(test=call(">", _EXCESS, 0), then=overflow),
    )


@verb(
    Key(
        "tick",
        "names",
        "Gives the first of these conditions that the character lacks. One that is named twice "
        "has two boxes.",
    ),
    Key("from", "formula", "which of the different conditions to start at. The default is 1"),
    Key("else", "actions", "what happens if none is free"),
)
def _tick(node: Node, scope: Scope) -> Action:
    written = node["tick"].many()
    boxes = [id for item in written if (id := scope.library.resolve("conditions", item))]
    if len(boxes) < len(written):
        raise Broken
    start = optional(node, "from", scope, NUMBER, 1)
    if not 1 <= (number_in(start) or 1) <= len(set(boxes)):
        help = f"Count from 1 to {len(set(boxes))}."
        scope.error("bad-number", node["from"], "The list has no such condition.", help)
    otherwise, refuses = actions(node, "else", scope), "else" not in node.pairs()
    idiom = Ticking(boxes=tuple(boxes), start=start, otherwise=otherwise, refuses=refuses)
    refusal = Refuse(text=call("join", _WHO, " has no free box."))
    chain: Actions = (refusal,) if refuses else otherwise
    for place, id in reversed(list(enumerate(dict.fromkeys(boxes), 1))):
        room = boxes.count(id)
        is_free = call("<", _ticked(id, written[boxes.index(id)], room, scope), room)
        test = both(start == 1 or call("<=", _AMOUNT, place), is_free)
        chain = (If(test=test, then=(Inflict(condition=id),), otherwise=chain),)
    return meaning(idiom, keep(_AMOUNT, start), *chain)


def _ticked(id: str, node: Node, boxes: int, scope: Scope) -> Formula:
    """How many of a condition's boxes are filled: its instances, or its stages if they add up."""
    stages, _, again, _ = scope.context.shapes[id]
    if again == "worsen" and stages >= boxes:
        return Read("stage", f"conditions.{id}")
    if boxes > 1 and again != "separate":
        message = f"`{id}` has {boxes} boxes here, and a character can have it only once."
        scope.error("conflicting-keys", node, message, "Give it `again: separate`.")
    return call("count", f"conditions.{id}", None)


@verb(
    Key("absorb", "formula", "Takes the conditions under `with`, which must absorb this much."),
    Key(
        "with",
        "formula",
        "a field that lists the player's choice, of conditions with `absorbs`",
        True,
    ),
    Key("else", "actions", "what happens if none is chosen"),
)
def _absorb(node: Node, scope: Scope) -> Action:
    library, (chosen, kind, _) = scope.library, infer(node["with"], scope)
    if kind._replace(tag=None) != CONDITION._replace(many=True) or not kind.tag:
        if kind != ANY:
            help = "Declare the field as `{type: condition, tag: some-tag, many: true}`."
            scope.error("wrong-type", node["with"], "This needs a list of tagged conditions.", help)
        raise Broken
    tagged = [it for it in library["conditions"].values() if kind.tag in library.tags_of(it)]
    sizes = {entry.id: _size(entry, scope) for entry in tagged}
    amount = formula(node["absorb"], scope, NUMBER)
    otherwise = actions(node, "else", scope)
    idiom = Absorbing(amount=amount, tag=kind.tag, sizes=sizes, otherwise=otherwise)
    named = {id: call("in", id, chosen) for id in sizes}
    parts: list[Formula] = [call("if", named[id], size, 0) for id, size in sizes.items()]
    total = reduce(lambda a, b: call("+", a, b), parts or [0])
    too_little = Refuse(text=call("join", "That does not cover it: ", _SPENT, " of ", _AMOUNT, "."))
    taking: Actions = (If(test=call("<", _SPENT, _AMOUNT), then=(too_little,)),)
    for entry in tagged:
        is_used = call("and", named[entry.id], Read("has", entry.source))
        taking += (If(test=is_used, then=(Refuse(text=f"{entry.name} is already used."),)),)
    taking += tuple(If(test=test, then=(Inflict(condition=id),)) for id, test in named.items())
    is_bare = call("and", "else" in node, call("and", call("==", _SPENT, 0), call(">", _AMOUNT, 0)))
    choice = If(test=is_bare, then=idiom.otherwise, otherwise=taking)
    return meaning(idiom, keep(_AMOUNT, _whole(amount, scope)), keep(_SPENT, total), choice)


def _size(condition: Declaration, scope: Scope) -> int:
    if "absorbs" not in condition.node:
        message = f"`{condition.id}` can be chosen to absorb a hit, and does not say how much."
        scope.reject("missing-key", condition.place(), message, "Add `absorbs:`.")
    return literals.whole(condition.node["absorbs"], Scope(scope.context, condition), 1)
