"""`tally`, `limit` and `without`: actions that happen only on some of their occasions."""

import re
from collections.abc import Sequence
from functools import reduce

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.lower import literals
from scarbook.compiler.lower.bookkeeping import Counter, counter, meaning, on_events
from scarbook.compiler.lower.dice_results import rolls_dice
from scarbook.compiler.lower.formulas import exact, optional
from scarbook.compiler.lower.kinds import NUMBER
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Actions, If
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Formula, Read, both, call, either, implicit, number_in
from scarbook.table.idioms import Counted, Limit, Period
from scarbook.table.nodes import replace

KEYS = ("tally", "limit", "without")
_TALLY_DETAILS = ("in_a_row", "reset", "by")
_LIMIT = r"(?P<times>.+?)(?: times?)?(?: (?P<word>an?|per|each|every|between) (?P<period>.+))?"
_TIMES = {"once": "1", "twice": "2", "thrice": "3"}
_CLOCK = Read("clock")


def counted(
    node: Node, scope: Scope, do: Actions, when: Formula = True, renewed: bool = False
) -> If:
    """Tests `without`, `when` and `limit`, and counts what is left toward the `tally`."""
    tally = node.get("tally")
    idiom = Counted(
        when=when,
        without=scope.library.all("events", node, "without"),
        limit=_limit(node["limit"], scope) if "limit" in node else None,
        tally=_at_least_one(tally, tally.raw, scope.with_dice()) if tally else None,
        by=optional(node, "by", scope, NUMBER, 1),
        in_a_row=tally is not None and node.flag("in_a_row"),
        reset=reset_of(node, scope) if tally else None,
        do=do,
    )
    _check_reach(idiom, node, scope)
    match do:
        case (If(meaning=None, otherwise=(), test=test),) if idiom.limit and not rolls_dice(test):
            message = "Each occasion uses up the `limit`, even one that then fails the `if`."
            help = "Make that test first, as a trigger's `when` is."
            scope.doubt(node["limit"].place, message, help)
    missed: Actions = ()
    if idiom.tally is not None:
        count = counter(scope, "count", renewed=renewed)
        goal, start = _goal(idiom.tally, count, scope)
        reached = If(test=call(">=", count.now, goal), then=(count.set(0), *do))
        do = (*resetting(idiom.reset, [count], scope), *start, count.add(idiom.by), reached)
        missed = (count.set(0),) if idiom.in_a_row else ()
    if idiom.limit:
        do = _limited(idiom.limit, do, scope)
    if when is not True:
        do = (If(test=when, then=do, otherwise=missed),)
    if idiom.without:
        under_way: list[Formula] = [Read("during", id) for id in idiom.without]
        is_under_way = reduce(either, under_way)
        seen = counter(scope, "_interrupted", start=call("if", is_under_way, 1, 0))
        on_events(idiom.without, seen.set(1), scope)
        do = (If(test=call("==", seen.now, 0), then=do, otherwise=(seen.set(0), *missed)),)
    return meaning(idiom, *do)


def time_without(timer: Trigger, node: Node, scope: Scope, do: Actions) -> Trigger:
    """`every: 7 days, without: x`, where the days start again at each `x`.

    A timer that falls due too soon does nothing, and is set for the time that is still to go.
    """
    events, goal = scope.library.all("events", node, "without"), counter(scope, "_due")
    on_events(events, goal.set(call("+", _CLOCK, timer.time)), scope)
    is_early = call("<", _CLOCK, goal.now)
    time = implicit("if", is_early, call("-", goal.now, _CLOCK), timer.time)
    idiom = Counted(when=timer.when, without=events, clear_for=timer.time, do=do)
    acting = If(test=both(call("not", is_early), timer.when), then=do)
    return replace(timer, time=time, when=True, do=(meaning(idiom, acting),))


def _check_reach(idiom: Counted, node: Node, scope: Scope) -> None:
    """A limit that is never renewed can stop the count short of its tally."""
    if idiom.limit is None or idiom.limit.period != Period() or "by" in node:
        return
    most, goal = number_in(idiom.limit.times), number_in(idiom.tally)
    if most is not None and goal is not None and most < goal:
        message = f"`limit` comes first, so the count stops at {most} and never reaches {goal}."
        enough = f"{most * goal} times"
        fix = fixes.rewrite(node["limit"], enough, f"It limits what is counted: write `{enough}`.")
        scope.error("conflicting-keys", node["limit"], message, fix)


def _goal(tally: Formula, count: Counter, scope: Scope) -> tuple[Formula, Actions]:
    """The number to reach. Dice in it are rolled once, as the count starts."""
    if not rolls_dice(tally):
        return tally, ()
    goal = counter(scope, "goal")
    return goal.now, (If(test=call("==", count.now, 0), then=(goal.set(tally),)),)


def need_tally(node: Node, scope: Scope) -> None:
    """Reports the keys that only say how a tally is kept, where they would do nothing."""
    if node.pairs().keys().isdisjoint(_TALLY_DETAILS):
        return
    for key in _TALLY_DETAILS:
        scope.needs(node, key, "tally")
    can_break = "when" in node or "without" in node
    if "tally" in node and node.flag("in_a_row") and not can_break and not node.damaged:
        help = "Say what breaks it, with `without` or `when`."
        scope.error("missing-key", node["in_a_row"].key, "Nothing could break this run.", help)


def reset_of(node: Node, scope: Scope) -> Period | None:
    return period(node["reset"], scope) if "reset" in node else None


def period(node: Node, scope: Scope) -> Period:
    """Events, or a length of time."""
    library = scope.library
    last_word = re.split(r"[ 0-9]", node.raw.strip())[-1]
    is_time = node.raw[:1].isdigit() or library.find(("units",), last_word)
    if is_time and not library.find(("events",), node.raw):
        return Period(time=literals.time(node, scope))
    events = [library.resolve("events", item) for item in node.many()]
    return Period(events=tuple(filter(None, events)))


def resetting(reset: Period | None, counts: Sequence[Counter], scope: Scope) -> Actions:
    """Clears the counts at the reset's events, or once its time passes with nothing counted."""
    if reset is None:
        return ()
    clear = tuple(count.set(0) for count in counts)
    for store in clear:
        on_events(reset.events, store, scope)
    if reset.time is None:
        return ()
    lapses = counter(scope, "_lapses")
    lapsed = If(test=call(">", _CLOCK, lapses.now), then=clear)
    return lapsed, lapses.set(call("+", _CLOCK, reset.time))


def _limit(node: Node, scope: Scope) -> Limit:
    """Reads `once`, `twice a day`, `1/day`, `3 times per some_event` or `once every 8 hours`."""
    text = re.sub(r"^([0-9]+) ?/ ?(?=[^\W\d])", r"\1 per ", " ".join(node.raw.split()))
    match = re.fullmatch(_LIMIT, text, re.IGNORECASE)
    if match is None:
        raise Broken
    count = _TIMES.get(match["times"].lower(), match["times"])
    times = _at_least_one(node, count, scope.with_dice(False))
    if not match["period"]:
        return Limit(times=times, period=Period())
    unit = scope.library.find(("units",), match["period"])
    if unit and unit.pack.bundled and (moments := literals.moments_of(unit.id, scope)):
        message = f"A `{unit.id}` counts as {unit.node.text('length')}, whoever's it is."
        scope.doubt(node.place, message, f"Say that, or write `per {moments[0]}` for your own.")
    if unit:
        time, by_the_clock = call("time", 1, unit.id), match["word"].lower() != "every"
        return Limit(times=times, period=Period(time=time, by_the_clock=by_the_clock))
    name = match["period"]
    if not scope.library.find(("events",), name) and scope.library.find(("events",), name[:-1]):
        name = name[:-1]  # "between long rests"
    is_known = scope.library.find(("events",), name) or name[0].isdigit()
    events = scope.library["events"].values()
    like = (e.id for e in events if name.lower() in (*e.id.split("_"), *e.name.lower().split()))
    if not is_known and (guess := next(like, None)):
        fix = fixes.did_you_mean(node.find(name), name, guess)
        scope.reject("unknown-name", node.find(name), f"There is no event called `{name}`.", fix)
    return Limit(times=times, period=period(node.holding(name, name), scope))


def _at_least_one(node: Node, text: str, scope: Scope) -> Formula:
    count = exact(node, scope, NUMBER, text)
    number = number_in(count)
    if number is not None and (number < 1 or not isinstance(number, int)):
        help = "Count from 1, in whole numbers."
        scope.error("bad-number", node, f"This cannot be {number}.", help)
    return count


def _limited(limit: Limit, do: Actions, scope: Scope) -> Actions:
    uses, time = counter(scope, "uses"), limit.period.time
    on_events(limit.period.events, uses.set(0), scope)
    allowed = If(test=call("<", uses.now, limit.times), then=(uses.add(1), *do))
    if time is None:
        return (allowed,)
    renews, end = counter(scope, "_renews"), call("+", _CLOCK, time)
    if limit.period.by_the_clock:
        end = call("-", end, call("%", _CLOCK, time))
    return If(test=call(">=", _CLOCK, renews.now), then=(uses.set(0), renews.set(end))), allowed
