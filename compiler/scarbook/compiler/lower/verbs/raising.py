"""Any event is an action too, under its own name."""

from functools import lru_cache, partial

from scarbook.compiler.lower import literals
from scarbook.compiler.lower.dice_results import outcomes
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import FLAG
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.verbs.registry import Key, Verb, first_of
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Raise
from scarbook.table.formulas import Call, Formula


def event_verb(key: str, scope: Scope) -> Verb | None:
    """The verb that raises the event of this name. Its first field follows the name."""
    event = scope.library.find(("events",), key)
    if event is None or event.id not in scope.context.given:
        return None
    fields = scope.context.given[event.id].items()
    return _verb_for(key, event.id, tuple([(name, field.optional) for name, field in fields]))


@lru_cache(maxsize=256)
def _verb_for(key: str, event: str, fields: tuple[tuple[str, bool], ...]) -> Verb:
    given = dict(fields)  # whether each is optional
    first, *others = given or [""]
    companions = [Key(name, "formula", "", needed=not given[name]) for name in others]
    return Verb(
        partial(_raise, event),
        Key(key, "formula", ""),
        (*companions, Key("ongoing", "formula", "")),
        bare=not given or given[first],
    )


def _raise(event: str, node: Node, scope: Scope) -> Raise:
    key, first = first_of(node)
    given = scope.context.given[event]
    if event in scope.context.slow_events:
        message = f"`{event}` takes time, so only a step can start it."
        help = "Prompt the game master with `tell`, or list it under another event's `first`."
        scope.error("not-known-here", first.key, message, help)
    written = {name: node[name] for name in given if name in node and name != key}
    if given and first.value is not None:
        written = {next(iter(given)): first} | written
    elif first.value not in (None, True):
        help = f"Write just `{event}`."
        scope.error("wrong-kind", first, f"`{event}` has no fields to give a value to.", help)
    fields = {name: literals.value(item, scope, given[name].kind) for name, item in written.items()}
    for name, amount in fields.items():
        least = scope.context.least.get((event, name))
        if least is not None and _is_always_below(amount, least):
            help = "Leave out the minus sign." if least == 0 else f"Make it at least {least}."
            scope.error("bad-number", written[name], f"`{name}` cannot be less than {least}.", help)
    fields["ongoing"] = optional(node, "ongoing", scope, FLAG, True)
    return Raise(event=event, fields=fields)


def _is_always_below(amount: Formula, least: int) -> bool:
    match amount:
        case int() | Call("-", (0, _)):
            return max(outcomes(amount) or [least]) < least
    return False
