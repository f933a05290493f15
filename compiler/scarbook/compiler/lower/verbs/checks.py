"""The action that makes a roll, and may keep count of how a series of them goes."""

from scarbook.compiler.lower import counting, literals, members
from scarbook.compiler.lower.bookkeeping import Counter, counter, meaning, named_counter
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import NUMBER
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.verbs.degrees import DEGREE, by_degree
from scarbook.compiler.lower.verbs.dispatch import actions
from scarbook.compiler.lower.verbs.registry import Key, verb
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Action, Actions, Check, End, If
from scarbook.table.formulas import Formula, Read, call
from scarbook.table.idioms import Period, Series

RESET = Key("reset", "names", "events, or a time with nothing counted, that start the count again")
_SERIES = ("successes", "failures", "dc_change", "dc_on_success", "dc_on_failure")
_JUDGING = ("success", "failure", *_SERIES)
# Each key of a series, and those of which it needs one.
_NEEDS = {
    "after_successes": ("successes", "until_dc"),
    "after_failures": ("failures",),
    "failures": ("after_failures",),
    "until_dc": ("dc_change", "dc_on_success", "dc_on_failure"),
    "dc_change": ("dc",),
    "dc_on_success": ("dc",),
    "dc_on_failure": ("dc",),
    "reset": (*_SERIES, "tally"),
    "in_a_row": ("successes", "failures", "tally"),
}


@verb(
    Key(
        "check",
        "name",
        "The character makes this roll; then `success` or `failure` happens, and then `do`.",
    ),
    Key("dc", "formula", "the number to meet"),
    Key("success", "actions", "what happens on a success"),
    Key("failure", "actions", "what happens on a failure"),
    Key("do", "actions", "what happens whatever the outcome"),
    Key("successes", "number", "how many successes it takes for `after_successes` to happen"),
    Key("after_successes", "actions", "what enough successes do. The default is `end`"),
    Key("failures", "number", "how many failures it takes for `after_failures` to happen"),
    Key("after_failures", "actions", "what enough failures do"),
    Key("in_a_row", "flag", "if true, the other outcome starts the count again"),
    Key("dc_change", "formula", "what is added to the DC after each roll"),
    Key("dc_on_success", "formula", "what is added to the DC after each success"),
    Key("dc_on_failure", "formula", "what is added to the DC after each failure"),
    Key("until_dc", "number", "when the DC is down to this, `after_successes` happens"),
    RESET,
    further=DEGREE,
)
def _check(node: Node, scope: Scope) -> Action:
    is_judged = any(key in _JUDGING or DEGREE.match(key) for key in node.pairs())
    if not is_judged and "do" not in node and not node.damaged:
        help = "Add `failure:` or `success:`, lined up under `check`."
        scope.error("missing-key", node["check"].key, "Nothing hangs on this check.", help)
    action = check(node, scope, is_judged, is_recovery=False)
    always = node.many("do") if not is_judged and "dc" in node else []
    if always and "roll." not in str(node["do"].plain()):
        message = "`do` happens whatever the outcome of the check."
        scope.doubt(node["do"].key.place, message, "Write `failure` or `success`.")
    return action


def check(node: Node, scope: Scope, is_judged: bool, is_recovery: bool) -> Action:
    """The roll, and all that follows from it. A recovery ends `self`, unless it says otherwise."""
    inner = scope._replace(lets=scope.lets | members.roll_lets())
    roll = checked_roll(node, node["check"], scope, is_judged)
    for key in filter(_NEEDS.__contains__, node.pairs()):
        scope.needs(node, key, *_NEEDS[key])
    ends = is_recovery and not any(map(node.get, ("success", "successes", "until_dc")))
    plain = Check(
        roll=roll,
        dc=optional(node, "dc", scope, NUMBER),
        success=by_degree(node, "success", [roll], inner, (End(),) if ends else ()),
        failure=by_degree(node, "failure", [roll], inner),
        do=actions(node, "do", inner),
    )
    if not any(map(node.get, _SERIES)):
        return plain
    return _counting(_series(node, plain, inner), scope, is_recovery)


def _series(node: Node, plain: Check, scope: Scope) -> Series:
    def whole(key: str, least: int) -> int | None:
        return literals.whole(node[key], scope, least) if key in node else None

    finish = actions(node, "after_successes", scope)
    if "after_successes" not in node and (goal := node.get("successes") or node.get("until_dc")):
        finish = (End(),)
        if scope.vars is None:
            message = "There is no condition here for the successes to end."
            scope.error("missing-key", goal.key, message, "Add `after_successes:`.")
    each_roll = optional(node, "dc_change", scope, NUMBER)
    changes = [node[key].value for key in _SERIES[2:] if key in node]
    if "until_dc" in node and changes and all(type(n) is int and n >= 0 for n in changes):
        help = "Write the change with a minus sign."
        scope.error("bad-number", node["until_dc"].key, "The DC never comes down.", help)
    return Series(
        check=plain,
        successes=whole("successes", 1),
        after_successes=finish,
        failures=whole("failures", 1),
        after_failures=actions(node, "after_failures", scope),
        in_a_row=node.flag("in_a_row"),
        dc_on_success=optional(node, "dc_on_success", scope, NUMBER, each_roll),
        dc_on_failure=optional(node, "dc_on_failure", scope, NUMBER, each_roll),
        until_dc=whole("until_dc", 0),
        reset=counting.reset_of(node, scope) or _breaks(node, scope),
    )


def _breaks(node: Node, scope: Scope) -> Period | None:
    """An event that makes it skip a roll breaks a run of them."""
    events = scope.library.all("events", node, "without")
    return Period(events=events) if events and node.flag("in_a_row") else None


def _counting(series: Series, scope: Scope, is_recovery: bool) -> Action:
    def count_of(what: str) -> Counter:
        if is_recovery and not scope.occasion and what == "successes":
            return named_counter(scope, "recovery_successes", what)  # as in format 1 saves
        return counter(scope._replace(occasion=scope.occasion or "recovery"), what)

    plain = series.check
    wins = count_of("successes") if (series.successes or 0) > 1 else None
    losses = count_of("failures") if (series.failures or 0) > 1 else None
    counts = [count for count in (wins, losses) if count]
    clear = tuple(count.set(0) for count in counts)
    success, failure, dc = plain.success, plain.failure, plain.dc
    if series.dc_on_success is not None or series.dc_on_failure is not None:
        if isinstance(dc, Read) and dc.op == "var" and series.reset is None:
            moved = Counter("var", dc.name)  # so that the condition's other rolls move with it
        else:
            moved = count_of("DC change")
            dc, counts = call("+", dc, moved.now), [*counts, moved]
        success += _added(moved, series.dc_on_success)
        failure += _added(moved, series.dc_on_failure)
    if series.in_a_row and wins:
        failure = (wins.set(0), *failure)
    elif series.in_a_row and losses:
        success = (losses.set(0), *success)
    success += _toward(series.successes, wins, clear + series.after_successes)
    failure += _toward(series.failures, losses, clear + series.after_failures)
    last = plain.do
    if series.until_dc is not None:
        last += (If(test=call("<=", dc, series.until_dc), then=series.after_successes),)
    rolled = Check(roll=plain.roll, dc=dc, success=success, failure=failure, do=last)
    return meaning(series, *counting.resetting(series.reset, counts, scope), rolled)


def _added(count: Counter, change: Formula) -> Actions:
    return () if change is None else (count.add(change),)


def _toward(goal: int | None, count: Counter | None, then: Actions) -> Actions:
    if count is None:
        return then if goal else ()
    return count.add(1), If(test=call(">=", count.now, goal), then=then)


def checked_roll(node: Node, name: Node, scope: Scope, is_judged: bool = True) -> str:
    """The roll that a check makes. It needs a DC, unless the roll brings its own."""
    id = scope.library.resolve("rolls", name) or ""
    roll = scope.context.rolls.get(id)
    needs_dc = roll and roll.dc is None and roll.succeeds is None and not roll.under
    if roll and roll.dice is None:
        message = f"`{id}` only groups other rolls."
        scope.error("not-a-roll", name, message, "Name one that has dice.")
    elif needs_dc and is_judged and "dc" not in node and not node.damaged:
        scope.error("missing-key", name, "This check has no number to meet.", "Add `dc:`.")
    return id
