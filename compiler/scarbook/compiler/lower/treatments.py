"""Treatments."""

from typing import Literal

from scarbook.compiler.lower import counting, literals, members, prose
from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import FLAG, NUMBER
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.selectors import pick, selectors, with_self
from scarbook.compiler.lower.verbs.checks import checked_roll
from scarbook.compiler.lower.verbs.degrees import DEGREE, by_degree
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import End
from scarbook.table.formulas import Read
from scarbook.table.names import fold
from scarbook.table.procedures import Retry, Treatment

_HEALER = Read("other")


def treatment(scope: Scope, about: About) -> Treatment:
    node = scope.entry.node
    treats = selectors(node["treats"], scope)
    scope = with_self(treats, scope)._replace(other=True, dice=True)
    checks = tuple(checked_roll(node, name, scope) for name in node.many("check"))
    for key in ("dc", "challenge", "retry", "failure", *filter(DEGREE.match, node.pairs())):
        if key in node and not checks and not node.damaged:
            message = f"`{key}` is for a treatment with a roll, and this has none."
            scope.error("missing-key", node[key].key, message, "Add `check:`, or leave this out.")
            break
    rolled = scope._replace(lets=members.roll_lets()) if checks else scope
    challenge = node.get("challenge")
    ending = () if "success" in node else (End(),)
    success = by_degree(node, "success", checks, rolled, ending, _HEALER)
    if "tally" in node:
        success = (counting.counted(node, scope, success),)
    counting.need_tally(node, scope)
    lifting = (scope.library.find(("events",), item.raw) for item in node.many("once_per"))
    return Treatment(
        **about,
        treats=treats,
        pick=pick(node["treats"], "worst"),
        requires=optional(node, "requires", scope, FLAG, True),
        materials=prose.markdown(node.get("materials"), scope),
        checks=checks,
        dc=optional(node, "dc", scope, NUMBER),
        time=literals.optional_time(node, "time", scope),
        retry=_retry(node["retry"], scope) if "retry" in node else None,
        once_every=literals.optional_time(node, "once_every", scope),
        once_for=tuple(dict.fromkeys(_once_for(item, scope) for item in node.many("once_per"))),
        once_until=tuple(event.source for event in lifting if event),
        success=success,
        failure=by_degree(node, "failure", checks, rolled, roller=_HEALER),
        successes=literals.whole(challenge["successes"], scope, 1) if challenge else 1,
        failures=literals.whole(challenge["failures"], scope, 1) if challenge else 1,
    )


def _once_for(node: Node, scope: Scope) -> Literal["patient", "healer", "condition"]:
    """A tag or a condition stands for `condition`. An event only says when the bar is lifted."""
    word, library = fold(node.raw), scope.library
    if word == "healer":
        return "healer"
    if word == "patient" or library.find(("events",), word):
        return "patient"
    if word != "condition" and not library.find(("tags", "conditions"), word):
        help = "Use `condition`, `healer`, `patient` or an event. For a time, use `once_every`."
        scope.error("unknown-name", node, f"`once_per` cannot be `{node.raw}`.", help)
    return "condition"


def _retry(node: Node, scope: Scope) -> Retry:
    """A failed healer waits for an event, for a list to be emptied, for a time, or for ever."""
    library, word = scope.library, node.raw.strip()
    if fold(word) == "never":
        return Retry(until=(), after=None)
    is_time = library.find(("units",), word.split(" ")[-1]) or word[:1].isdigit()
    if is_time and not library.find(("events", "slots"), word):
        return Retry(until=(), after=literals.time(node, scope))
    entry = library.entry(("events", "slots"), node)
    return Retry(until=(entry.source,) if entry else (), after=None)
