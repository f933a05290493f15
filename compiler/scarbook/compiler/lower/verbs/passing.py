"""Effects that an action gives for a while, with no condition of their own to name."""

from scarbook.compiler.lower import literals
from scarbook.compiler.lower.bookkeeping import ending_at, hidden_condition, meaning
from scarbook.compiler.lower.effects import effects
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.verbs.registry import Key, verb
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Action, Inflict
from scarbook.table.conditions import Part
from scarbook.table.idioms import Passing


@verb(
    Key("effects", "effects", "Changes rolls or values for a while. Done again, it starts afresh."),
    Key("duration", "time", "how long they last"),
    Key("until", "names", "events that end them"),
)
def _passing(node: Node, scope: Scope) -> Action:
    duration = literals.duration(node, scope)
    events = scope.library.all("events", node, "until")
    if "duration" not in node and "until" not in node:
        message, help = "Nothing would end these effects.", "Add `duration` or `until`."
        scope.reject("missing-key", node["effects"].key, message, help)
    given = effects(node, Scope(scope.context, scope.entry))
    base = Part(effects=given, triggers=ending_at(events))
    holder = hidden_condition(scope, "effects", f"{scope.entry.name} (passing effect)", base)
    passing = Passing(effects=given, duration=duration, until=events)
    return meaning(passing, Inflict(condition=holder, duration=duration))
