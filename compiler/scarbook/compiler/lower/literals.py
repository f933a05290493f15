"""The small things that keys hold: flags, keywords, whole numbers, names, ranges and times."""

import re
from functools import reduce

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix, listed
from scarbook.compiler.lower.formulas import exact, formula, word_as
from scarbook.compiler.lower.kinds import FAULTY, NUMBER, Kind
from scarbook.compiler.lower.scope import K, Scope
from scarbook.compiler.read import limits, spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.formulas import Formula, call, number_in
from scarbook.table.limits import MAX_NUMBER
from scarbook.table.names import fold
from scarbook.table.numerals import time_terms
from scarbook.table.turns import read_turn

_SIGNS = {"+": "+", **dict.fromkeys("-−–", "-")}
_FORMULA_START = re.compile(r"""(?i)(event|self|option)\.\w|\w+\(|['"]|\[""")


def keyword(node: Node, key: str, words: tuple[K, ...]) -> K | None:
    """Which of the words is under a key. The schema allows no other."""
    written = (node.text(key) or "").lower()
    return words[words.index(written)] if written in words else None


def sign(node: Node) -> str:
    """The `+` or `-` before a plain number or plain dice, if there is one."""
    first, rest = node.raw.strip()[:1], node.raw.strip()[1:]
    return _SIGNS[first] if first in _SIGNS and re.fullmatch(r"[0-9]*d?[0-9]+", rest) else ""


def fixed(scope: Scope) -> Scope:
    """Where only numbers and options are known."""
    return Scope(scope.context, scope.entry, who=False)


def whole(node: Node, scope: Scope, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    """A whole number that is known at compile time."""
    number = number_in(exact(node, fixed(scope), NUMBER))
    if type(number) is int and least <= number <= most:
        return number
    if number is not None:
        bounds = f" to {most:,}" if most < MAX_NUMBER else ""
        if least > -MAX_NUMBER:
            bounds = f" from {least:,}{bounds or ' up'}"
        help = f"Write a whole number{bounds}."
        scope.error("bad-number", node, f"This cannot be {number}.", help)
    raise Broken


def value(node: Node, scope: Scope, want: Kind, of: str | None = None) -> Formula:
    """A field or variable. Where a name or text is wanted, it needs no quotes."""
    if not node.is_scalar:
        if want.many and type(node.value) is list:
            return call("list", *(value(item, scope, want.single) for item in node.many()))
        scope.error("wrong-kind", node, f"This needs {want}, not a list.", "Give just one.")
        return FAULTY.formula
    text, is_a_name = node.raw.strip(), want.name not in ("number", "flag", "character", "any")
    if not is_a_name or _FORMULA_START.match(text) or spelling.snake(text) in scope.lets:
        return formula(node, scope, want, of)
    word = word_as(text, want.single, node, scope).formula
    return call("list", word) if want.many else word


def span(node: Node, scope: Scope) -> tuple[int | None, int | None]:
    ends = spelling.span(node.raw)
    if ends is None:
        help = "Write `4`, `1-3`, `20+`, `up to 7` or `-3 to -1`."
        scope.reject("bad-range", node, f"`{node.raw:.40}` is not a range.", help)
    low, high = ends
    if low is not None and high is not None and low > high:
        fix = fixes.rewrite(node, f"{high} to {low}")
        scope.reject("bad-range", node, "This range runs backwards.", fix)
    return ends


def time(node: Node, scope: Scope) -> Formula:
    """A length of time, in the smallest unit."""
    terms = [_term(item, scope, *term) for item in node.many() for term in time_terms(item.raw)]
    if len(terms) > limits.TERMS_IN_TIME:
        message = f"A time has at most {limits.TERMS_IN_TIME} parts."
        scope.error("too-big", node, message, "Add them up.")
        return FAULTY.formula
    if not terms and not node.damaged:
        scope.error("bad-time", node, "This list has no time in it.", "Write a number and a unit.")
    return reduce(lambda a, b: call("+", a, b), terms) if terms else FAULTY.formula


def optional_time(node: Node, key: str, scope: Scope) -> Formula:
    return time(node[key], scope) if key in node else None


def duration(node: Node, scope: Scope) -> Formula:
    """What is under `duration`, if anything. `instant` is no time at all."""
    if "duration" not in node:
        return None
    text = node.text("duration") or ""
    if fold(text) == "instant":
        return 0
    if turn := read_turn(text):
        marks = {fold(event.node.text("marks") or "") for event in scope.library["events"].values()}
        if not marks.issuperset(("round", "turn-start")):
            help = "Extend `d20`, or give two events `marks: round` and `marks: turn_start`."
            scope.error("bad-time", node["duration"], "These rules have no turns.", help)
        return turn.formula
    return optional_time(node, "duration", scope.with_dice())


def _term(node: Node, scope: Scope, amount: str, word: str) -> Formula:
    library, units = scope.library, scope.context.units
    if mistake := _not_a_time(node, amount, word, scope):
        scope.error("bad-time", node, *mistake)
        return FAULTY.formula
    unit = library.resolve("units", node, word)
    if unit is None or unit not in units:
        return FAULTY.formula
    count = exact(node, scope, NUMBER, amount)
    if (number := number_in(count)) is not None and number * units[unit] < 1:
        help = "Make it longer. A condition that ends at once has `duration: instant`."
        scope.error("bad-time", node, "This time has no length.", help)
    return call("time", count, unit)


def moments_of(word: str, scope: Scope) -> list[str]:
    """The events that mark the start or the end of what a word such as `turn` names."""
    events = scope.library["events"].items()
    return [id for id, event in events if id.startswith(f"{word}_") and "marks" in event.node]


def _not_a_time(node: Node, amount: str, word: str, scope: Scope) -> tuple[str, str | Fix] | None:
    """The message and the cure, for what is often written where a time belongs."""
    library, text = scope.library, node.raw.strip()
    unit = library.find(("units",), word)
    is_open = node.key.raw == "every" and text.isalpha() and (unit is None or unit.pack.bundled)
    if is_open and (moments := moments_of(text.lower(), scope)):
        help = f"Hear an event instead: {listed(f'event: {id}' for id in moments)}."
        fix = fixes.rewrite_pair(node, f"event: {moments[0]}", help)
        return f"`{text}` could be its start or its end.", fix
    if unit and amount.isdigit():
        return None
    if unit:
        dice = re.fullmatch(r"([0-9]+d)([0-9]+)", amount, re.IGNORECASE)
        is_abbreviated = not word.lower().startswith(unit.id) and f"{amount}{word}" in text
        if dice and is_abbreviated and library.find(("units",), "d") not in (None, unit):
            message = f"`{text:.40}` could be dice, or two times run together."
            apart = f"{dice[1]} {dice[2]}{word}"
            help = f"Write `{apart}`, or `{amount} {unit.id}s` to roll."
            return message, fixes.rewrite(node, apart, help)
        if re.fullmatch(r"[0-9]+ ?[-–] ?[0-9]+", amount):
            return "A time cannot be a range.", f"Roll for it, as in `1d4 {word}`."
        return None
    name = re.sub(r"(?i)^(until|after) (an? |the next )?", "", text)
    if event := library.find(("events",), name):
        help = f"To end a condition, write `until: {event.id}`. In a trigger, `event: {event.id}`."
        key = {"duration": "until", "every": "event", "after": "event"}.get(node.key.raw)
        is_own_key = key == "event" or scope.entry.node.get("duration") is node
        fix = fixes.rewrite_pair(node, f"{key}: {event.id}") if is_own_key else Fix(help)
        return f"`{event.id}` is an event, not a length of time.", fix
    if text.lower() in ("permanent", "forever", "never", "none", "indefinite"):
        help = "Leave it out. If nothing ends it, add `intended: no-end`."
        return "This is not a length of time.", help
    if not word.isalpha() or word in scope.lets or library.find(("values",), word):
        example = max(scope.context.units, key=lambda id: id == "hour", default="hour")
        help = f"Add a unit, as in `{text:.40} {example}s`."
        return "This time has no unit.", fixes.rewrite(node, f"{text} {example}s", help)
    return None


def time_of_day(node: Node, scope: Scope) -> tuple[Formula, int]:
    """A day's length, and how far into the day the time is."""
    units, found = scope.context.units, spelling.time_of_day(node.raw)
    if found is None:
        help = "Write `18:00`, `6pm`, `noon` or `midnight`."
        scope.reject("bad-time", node, f"`{node.raw:.40}` is not a time of day.", help)
    if "day" not in units:
        message = "A time of day needs a unit called `day`."
        scope.library.unknown(node.place, "day", message, (), "Declare it under `units:`.")
        raise Broken
    hour, minute = found
    return call("time", 1, "day"), units["day"] * (hour * 60 + minute) // (24 * 60)
