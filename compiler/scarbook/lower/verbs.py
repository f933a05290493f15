"""Each action of the language, lowered to the interpreter's primitives."""

from __future__ import annotations

from collections.abc import Callable

from scarbook.link.sections import make_id
from scarbook.lower import literals, members, prose
from scarbook.lower.actions import VERBS, Verb, actions
from scarbook.lower.formulas import Checker, formula, infer, optional
from scarbook.lower.kinds import (
    CHARACTER,
    CONDITION,
    FAULTY,
    FLAG,
    NUMBER,
    PENALTY,
    Kind,
    Tree,
    Typed,
    constant,
)
from scarbook.lower.outcomes import outcomes
from scarbook.lower.scope import Data, Scope
from scarbook.lower.selectors import pick, selectors, shared_vars
from scarbook.read import spelling
from scarbook.read.nodes import Broken, Node
from scarbook.runtime.names import fold

__all__ = ["VERBS", "actions", "inflict", "set_to"]

Lowering = Callable[[Node, Scope], Data]


def _verb(
    *names: str, needs: str = "", allows: str = "", bare: bool = False
) -> Callable[[Lowering], Lowering]:
    def register(lower: Lowering) -> Lowering:
        for name in names:
            VERBS[name] = Verb(lower, tuple(needs.split()), tuple(allows.split()), bare)
        return lower

    return register


def _first(node: Node) -> tuple[str, Node]:
    return next(iter(node.pairs().items()))


def _entry(node: Node, key: str, section: str, scope: Scope) -> str:
    return scope.library.resolve(section, node[key]) or ""


def inflict(condition: Tree) -> Data:
    defaults: Data = {
        "stage": None,
        "duration": None,
        "variant": None,
        "penalties": None,
        "vars": {},
    }
    return {"op": "inflict", "condition": condition, **defaults}


def set_to(kind: str, name: str | None, value: Tree, relative: bool = False) -> Data:
    return {"op": "set", "kind": kind, "name": name, "value": value, "relative": relative}


@_verb("inflict", allows="stage duration variant penalties vars")
def _inflict(node: Node, scope: Scope) -> Data:
    action = inflict(literals.value(node["inflict"], scope, CONDITION))
    id = action["condition"] if type(action["condition"]) is str else None
    action["stage"] = optional(node, "stage", scope, NUMBER)
    if "duration" in node:
        action["duration"] = duration(node["duration"], scope)
    if "penalties" in node:
        action["penalties"] = literals.value(node["penalties"], scope, PENALTY._replace(many=True))
    if action["condition"] is FAULTY.tree:
        raise Broken
    stages, variants = scope.context.shapes.get(id or "", (None, []))
    if stages and not 1 <= (stage := constant(action["stage"]) or 1) <= stages:
        has = f"has {stages} stages" if stages > 1 else "has no stages"
        scope.error(
            "bad-number", node["stage"], f"`{id}` {has}.", f"It cannot be at stage {stage}."
        )
    if variant := node.get("variant"):
        numbers = {word: n for n, name in enumerate(variants, 1) for word in (fold(name), str(n))}
        action["variant"] = numbers.get(fold(variant.raw))
        if action["variant"] is None:
            message = f"That condition has no variant `{variant.raw}`."
            scope.library.unknown(
                variant.place, variant.raw, message, [name for name in variants if name]
            )
    known = scope.context.vars.get(f"conditions.{id}", {})
    for key, start in node.pairs("vars").items():
        if (name := spelling.snake(key)) in known:
            action["vars"][name] = literals.value(start, scope, known[name])
        else:
            message = f"That condition has no variable `{key}`."
            scope.library.unknown(start.key.place, key, message, known)
    return action


def duration(node: Node, scope: Scope) -> Tree:
    return 0 if fold(node.raw) == "instant" else literals.time(node, scope._replace(dice=True))


def _each_of(node: Node, scope: Scope, do: Callable[[Scope], list[Data]]) -> Data:
    selected = selectors(node, scope)
    if not selected and scope.context.problems.errors:
        raise Broken
    inner = scope._replace(vars=shared_vars(selected, scope))
    return {"op": "each", "select": selected, "pick": pick(node, "all"), "do": do(inner)}


@_verb("remove")
def _remove(node: Node, scope: Scope) -> Data:
    return _each_of(node["remove"], scope, lambda inner: [{"op": "end"}])


@_verb("each", needs="do")
def _each(node: Node, scope: Scope) -> Data:
    return _each_of(node["each"], scope, lambda inner: actions(node, "do", inner))


def _need_self(word: Node, scope: Scope, instead: str) -> None:
    if scope.vars is None:
        message = f"`{word.raw}` acts on the condition that it is in, and there is none here."
        scope.error("not-known-here", word, message, f"Name the condition: `{instead}: some-id`.")


@_verb("end", bare=True)
def _end(node: Node, scope: Scope) -> Data:
    if "end" in node and node["end"].value is not True:
        help = f"Write just `end`, or `remove: {node['end'].raw}`."
        scope.error("wrong-kind", node["end"], "`end` takes nothing after it.", help)
    else:
        _need_self(_first(node)[1].key, scope, "remove")
    return {"op": "end"}


@_verb("worsen", "improve", allows="by", bare=True)
def _restage(node: Node, scope: Scope) -> Data:
    verb, target = _first(node)
    word = spelling.snake(target.raw)
    is_number = word in scope.lets or word in scope.library["values"] or not word.isidentifier()
    is_number = is_number or bool(spelling.DICE.fullmatch(word))
    selects = not target.is_scalar or bool(scope.library.find(("conditions", "tags"), target.raw))
    selects = target.value is not None and (selects or not is_number)
    if not selects and "by" in node and target.value is not None:
        scope.error("conflicting-keys", node["by"].key, "The stages are given twice.", "Keep one.")
    key = "by" if selects or "by" in node else verb
    stages = optional(node, key, scope, NUMBER, 1)
    if verb == "improve":
        stages = Checker(target, scope).compute("-", 0, stages).tree
    change = set_to("stage", None, stages, relative=True)
    if selects:
        return _each_of(target, scope, lambda inner: [change])
    _need_self(target.key, scope, verb)
    is_own = (
        scope.vars is scope.context.vars.get(scope.entry.source)
        and scope.entry.section == "conditions"
    )
    if verb == "worsen" and is_own and scope.context.shapes[scope.entry.id][0] == 1:
        scope.error(
            "missing-key", target.key, "This condition has no stages to worsen.", "Add `stages:`."
        )
    return change


@_verb("set", needs="to")
def _set(node: Node, scope: Scope) -> Data:
    kind, name, want = _target(node["set"], scope)
    return set_to(kind, name, literals.value(node["to"], scope, want))


@_verb("change", needs="by")
def _change(node: Node, scope: Scope) -> Data:
    kind, name, want = _target(node["change"], scope)
    if want != NUMBER:
        message = f"`{node['change'].raw}` is {want}, and only a number can be added to."
        scope.error("wrong-type", node["change"], message, "Use `set` and `to`.")
    return set_to(kind, name, formula(node["by"], scope, NUMBER), relative=True)


def _target(node: Node, scope: Scope) -> tuple[str, str | None, Kind]:
    entry = scope.library.find(("values", "facts"), node.raw)
    tree, kind, _ = infer(node, scope, entry.id if entry else None)
    match tree:
        case _ if tree is FAULTY.tree or kind == FAULTY.kind:
            raise Broken
        case ["self", "stage"]:
            return "stage", None, kind
        case ["value", id] if "formula" not in scope.library["values"][id].node:
            return "value", id, kind
        case ["fact" | "var" | "let" as place, name] if not name.startswith("roll."):
            return place, name, kind
    help = "Only stored values, facts, `self.…` and names from `let` can be set. Use an effect."
    scope.error("not-stored", node, f"`{node.raw}` is not stored, so it cannot be set.", help)
    raise Broken


@_verb("let", needs="be")
def _let(node: Node, scope: Scope) -> Data:
    name = make_id(node["let"], "lets", scope.context.problems)
    if name in scope.lets or name in scope.library["values"] or name in scope.library["facts"]:
        help = "Choose another name. To alter one from `let`, use `set`."
        scope.error("duplicate-id", node["let"], f"`{name}` is already a name here.", help)
        raise Broken
    typed = infer(node["be"], scope) if "be" in node else FAULTY
    tree = Checker(node, scope).convert(typed, typed.kind)
    absent = typed.optional and typed.kind not in (NUMBER, FLAG)
    scope.lets[name] = Typed(["let", name], typed.kind, absent)
    return set_to("let", name, tree)


@_verb("check", allows="dc success failure")
def _check(node: Node, scope: Scope) -> Data:
    if node.pairs().keys().isdisjoint(("success", "failure")) and not node.damaged:
        help = "Add `failure:` or `success:`, lined up under `check`."
        scope.error("missing-key", node["check"].key, "Nothing hangs on this check.", help)
    inner = scope._replace(lets=scope.lets | members.roll_lets())
    return {
        "op": "check",
        "roll": checked_roll(node, node["check"], scope),
        "dc": optional(node, "dc", scope, NUMBER),
        "success": actions(node, "success", inner),
        "failure": actions(node, "failure", inner),
    }


def checked_roll(node: Node, name: Node, scope: Scope) -> str:
    """The roll that a check makes. It needs a DC, unless the roll brings its own."""
    id = scope.library.resolve("rolls", name)
    roll = scope.context.table["rolls"].get(id)
    needs_dc = roll and roll["dc"] is None and roll["succeeds"] is None and not roll["under"]
    if needs_dc and "dc" not in node and not node.damaged:
        scope.error("missing-key", name, "This check has no number to meet.", "Add `dc:`.")
    return id or ""


@_verb("if", allows="then else")
def _if(node: Node, scope: Scope) -> Data:
    if "then" not in node.pairs() and "else" not in node.pairs() and not node.damaged:
        scope.error("missing-key", node["if"].key, "`if` needs `then`.", "Add `then:` under it.")
    then, otherwise = actions(node, "then", scope), actions(node, "else", scope)
    return {
        "op": "if",
        "test": formula(node["if"], scope, FLAG),
        "then": then,
        "otherwise": otherwise,
    }


@_verb("repeat", needs="do")
def _repeat(node: Node, scope: Scope) -> Data:
    times = formula(node["repeat"], scope, NUMBER)
    return {"op": "repeat", "times": times, "do": actions(node, "do", scope)}


@_verb("as", needs="do")
def _as(node: Node, scope: Scope) -> Data:
    who = formula(node["as"], scope, CHARACTER)
    return {"op": "as", "who": who, "do": actions(node, "do", scope._replace(other=True))}


@_verb("table", allows="with plus")
def _table(node: Node, scope: Scope) -> Data:
    value, add = optional(node, "with", scope, NUMBER), optional(node, "plus", scope, NUMBER, 0)
    return {
        "op": "table",
        "table": _entry(node, "table", "tables", scope),
        "value": value,
        "add": add,
    }


@_verb("tell", "refuse")
def _say(node: Node, scope: Scope) -> Data:
    verb, _ = _first(node)
    return {"op": verb, "text": prose.template(node[verb], scope)}


@_verb("choose", needs="answers")
def _choose(node: Node, scope: Scope) -> Data:
    given = node["answers"]
    answers = [{"name": name, "do": actions(given, name, scope)} for name in given.pairs()]
    if len({fold(name) for name in given.pairs()}) < 2 and not given.damaged:
        scope.error("missing-key", given, "A choice needs two different answers.", "Add another.")
    return {"op": "choose", "question": prose.template(node["choose"], scope), "answers": answers}


@_verb("fill", needs="with")
def _fill(node: Node, scope: Scope) -> Data:
    id = _entry(node, "fill", "slots", scope)
    want = CONDITION._replace(tag=scope.context.slot_tags.get(id))
    return {"op": "fill", "slots": id, "condition": literals.value(node["with"], scope, want)}


@_verb("draw", "empty")
def _on_list(node: Node, scope: Scope) -> Data:
    verb, _ = _first(node)
    return {"op": verb, "slots": _entry(node, verb, "slots", scope)}


@_verb("")  # any event, by its own name
def _raise(node: Node, scope: Scope) -> Data:
    key, first = _first(node)
    event = scope.library.find(("events",), key)
    assert event is not None
    given = scope.context.given[event.id]
    if event.id in scope.context.slow_events:
        message = f"`{event.id}` takes time, so only a step can start it."
        help = "Prompt the game master with `tell`, or list it under another event's `first`."
        scope.error("not-known-here", first.key, message, help)
    written = {name: node[name] for name in given if name in node and name != key}
    if given and first.value is not None:
        written = {next(iter(given)): first} | written
    elif first.value not in (None, True):
        help = f"Write just `{event.id}`."
        scope.error("wrong-kind", first, f"`{event.id}` has no fields to give a value to.", help)
    fields = {name: literals.value(item, scope, given[name].kind) for name, item in written.items()}
    for name, tree in fields.items():
        least = scope.context.least.get((event.id, name))
        is_negated = type(tree) is list and tree[:2] == ["-", 0]
        possible = outcomes(tree) if is_negated or type(tree) is int else None
        if least is not None and possible and max(possible) < least:
            help = "Leave out the minus sign." if least == 0 else f"Make it at least {least}."
            scope.error("bad-number", written[name], f"`{name}` cannot be less than {least}.", help)
    fields["ongoing"] = optional(node, "ongoing", scope, FLAG, True)
    return {"op": "raise", "event": event.id, "fields": fields}
