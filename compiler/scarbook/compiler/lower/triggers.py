"""Triggers: what sets them off, and what their actions then know."""

from typing import Literal, get_args

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import listed
from scarbook.compiler.lower import counting, literals, members, prose, references
from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import CHARACTER, FLAG, NUMBER
from scarbook.compiler.lower.scope import Scope, merged
from scarbook.compiler.lower.verbs import actions
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Actions, End
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Call
from scarbook.table.names import closest, fold
from scarbook.table.nodes import replace
from scarbook.table.procedures import Rule

OWN_EVENTS = ("gained", "lost")
OccasionKey = Literal["event", "roll", "every", "after", "at", "before", "rises", "drops"]
_OCCASION_KEYS: tuple[OccasionKey, ...] = get_args(OccasionKey)


def rule(scope: Scope, about: About) -> Rule:
    return Rule(**about, trigger=trigger(scope.entry.node, scope))


def trigger(node: Node, scope: Scope) -> Trigger:
    heard, inner = occasion(node, scope, _OCCASION_KEYS, "A trigger")
    counting.need_tally(node, scope)
    return scope.placed(doing(heard, actions(node, "do", inner), node, inner), node)


def doing(heard: Trigger, do: Actions, node: Node, scope: Scope, renewed: bool = False) -> Trigger:
    """The trigger with its actions, under any `tally`, `limit` or `without`."""
    written = [key for key in counting.KEYS if key in node]
    if not written:
        return replace(heard, do=do)
    if heard.on in ("after", "lost"):
        message = f"This goes off only once, so there is nothing for `{written[0]}` to count."
        help = "Use `every`. To wind an `after` back, `restart` the condition in another trigger."
        scope.error("conflicting-keys", node[written[0]].key, message, help)
    for item in (*node.many("without"), *node.many("reset")):
        event = scope.library.find(("events",), item.raw)
        if not event or heard.on != "event" or not heard.names:
            continue
        if all(event.id in _brought_by(name, scope) for name in heard.names):
            why = f"`{event.id}` comes with each `{heard.names[0]}`"
            if heard.names == (event.id,):
                why = f"This hears `{event.id}` too"
            message = f"{why}, so every occasion would undo itself."
            scope.error("conflicting-keys", item, message, "Name another event.")
    is_one_unit = isinstance(heard.time, Call) and heard.time.operands[0] == 1
    if heard.on == "every" and written == ["without"] and (do == (End(),) or not is_one_unit):
        return counting.time_without(heard, node, scope, do)
    return replace(heard, when=True, do=(counting.counted(node, scope, do, heard.when, renewed),))


def _brought_by(event: str, scope: Scope) -> list[str]:
    """The event, and all that always happen with it as `first` or `then`."""
    found = [event]
    for id in found:
        node = scope.library["events"][id].node
        for item in (*node.many("first"), *node.many("then")):
            other = scope.library.find(("events",), item.raw)
            if other and other.id not in found:
                found.append(other.id)
    return found


def until(node: Node, scope: Scope) -> tuple[Trigger, ...]:
    names = scope.library.all("events", node, "until")
    if not names:
        return ()
    ending = Trigger(on="event", names=names, when=True, do=(End(),), tag=_tag(scope))
    return (scope.placed(ending, node["until"]),)


def occasion(
    node: Node, scope: Scope, keys: tuple[OccasionKey, ...], what: str
) -> tuple[Trigger, Scope]:
    """A trigger with no actions yet, and the scope that they will have."""
    on = scope.one_of(node, keys, what)
    scope = scope.with_dice()
    if on == "event" or on == "before":
        heard, scope = _hearing(node, scope, on)
    elif on == "rises" or on == "drops":
        to = optional(node, "to", scope.with_dice(False), NUMBER)
        heard = Trigger(on=on, watched=_watched(node[on], on, scope), to=to)
        scope = scope.in_any_event()._replace(lets=members.CHANGE)
    elif on == "roll":
        heard = Trigger(on=on, names=scope.library.all("rolls", node, "roll"))
        scope = scope.in_any_event()._replace(lets=members.roll_lets())
    elif on == "at":
        day, offset = literals.time_of_day(node["at"], scope)
        word = node["at"].raw.strip().lower()
        heard = Trigger(on=on, time=day, offset=offset, hour=word if word.isalpha() else "")
    else:
        heard = Trigger(on=on, time=literals.time(node[on], scope))
    if "to" in node and not heard.watched:
        scope.unwanted(node["to"], "`to` goes with `rises` or `drops`.")
    if "as" in node and heard.on not in ("event", "before"):
        scope.unwanted(node["as"], "`as` names a field of an event, and this trigger hears none.")
    if heard.watched == "self" and heard.on == "drops" and heard.to == 0:
        message = "A condition that has dropped to 0 is gone, and hears nothing."
        scope.error("conflicting-keys", node["to"], message, "Use `event: lost`.")
    when = optional(node, "when", scope, FLAG, True)
    text = prose.markdown(prose.own_words(node, scope), scope)
    heard = replace(heard, when=when, tag=_tag(scope), text=text)
    word = heard.names[0] if heard.names else heard.on
    return heard, scope._replace(occasion=word, can_cancel=on == "before")


def _tag(scope: Scope) -> str | None:
    return scope.entry.id if scope.entry.section == "tags" else None


def _watched(node: Node, on: str, scope: Scope) -> str:
    """The key of a stored value, a condition or a tag, or `self` for the condition's own stage."""
    if fold(node.raw) in ("self", "self.stage", "stage") and scope.is_own:
        return "self"
    entry = scope.library.entry(("values", "conditions", "tags"), node)
    if entry is None:
        raise Broken
    if entry.section == "values":
        known = scope.context.values.get(entry.id)
        if not references.is_stored(entry) or (known and known.kind == FLAG):
            message = f"`{on}` hears a stored number change, and `{entry.id}` is not one."
            help = "Use a condition with `while`, and a `gained` trigger."
            scope.error("not-stored", node, message, help)
    return entry.source


def _hearing(node: Node, scope: Scope, on: Literal["event", "before"]) -> tuple[Trigger, Scope]:
    context, written = scope.context, node[on].many()
    if own := [item for item in written if on == "event" and fold(item.raw) in OWN_EVENTS]:
        if scope.vars is None or len(written) > 1:
            message = f"`{own[0].raw}` can only be heard by a condition, and on its own."
            help = "Give it a trigger of its own, in the condition."
            scope.reject("not-known-here", own[0], message, help)
        heard = Trigger(on="gained" if fold(own[0].raw) == "gained" else "lost")
        return heard, scope._replace(other=True)
    for item in written:
        guess = None if scope.library.find(("events",), item.raw) else closest(item.raw, OWN_EVENTS)
        if guess:
            fix = fixes.did_you_mean(item.place, item.raw, guess)
            scope.reject("unknown-name", item, f"There is no event called `{item.raw}`.", fix)
    if not written and not node.damaged:
        scope.error("missing-key", node[on], "This trigger names no event.", "Name one.")
    names = scope.library.all("events", node, on)
    if len(names) < len(written) or not names:
        return Trigger(on=on, names=names), scope.in_any_event()
    for name in names if on == "event" and len(names) > 1 else ():
        if brought := [other for other in _brought_by(name, scope)[1:] if other in names]:
            message = f"`{brought[0]}` comes with each `{name}`, so this would go off twice."
            scope.doubt(node[on].place, message, f"Leave out `{name}`.")
    groups = [context.fields[name] for name in names]
    fields = groups[0] if len(groups) == 1 else merged(groups)
    role = None
    if field := node.get("as"):
        role = spelling.snake(field.raw)
        roles = [n for n, f in fields.items() if f.kind == CHARACTER and n not in members.EVENT]
        if role not in roles:
            message = f"{listed(names)} has no character field `{field.raw}`."
            scope.library.unknown(field.place, field.raw, message, roles, code="no-such-field")
    heard = Trigger(on=on, names=names, role=role)
    return heard, scope._replace(fields=fields, event=listed(names), other=True)
