"""The members of `self`, `event`, `option`, `roll` and `clock` in formulas."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Literal

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix, listed
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.kinds import (
    CHARACTER,
    CONDITION,
    FAULTY,
    FLAG,
    MIXED,
    NUMBER,
    POOL,
    Typed,
)
from scarbook.compiler.lower.scope import Scope
from scarbook.table.formulas import Call, Read, call
from scarbook.table.names import closest

if TYPE_CHECKING:
    from scarbook.compiler.lower.formulas import Checker

SELF = {
    "stage": Typed(Read("self", "stage"), NUMBER),
    "variant": Typed(Read("self", "variant"), NUMBER, True),
    "by": Typed(Read("self", "by"), CHARACTER, True),
    "id": Typed(Read("self", "id"), CONDITION),
}
EVENT = {
    "who": Typed(Read("event", "who"), CHARACTER),
    "ongoing": Typed(Read("event", "ongoing"), FLAG),
}
CHANGE = {
    name: Typed(Read("let", name), NUMBER)
    for name in ("change.amount", "change.before", "change.after")
}


def has_character(checker: Checker, word: str) -> bool:
    if not checker.scope.who:
        message = f"`{word}` belongs to a character, and this formula is the same for everyone."
        checker.fail("not-known-here", word, message, "Use only numbers and `option.…` here.")
    return checker.scope.who


def _member(checker: Checker, group: str, name: str, message: str, known: Iterable[str]) -> Typed:
    """Reports a member that the group does not have."""
    known = list(known)
    guess = closest(name, known)
    choices = listed((f"{group}.{other}" for other in known), "and")
    place = checker.place(f"{group}.{name}")
    help = Fix(f"There is only {choices or 'none'}.")
    if guess:
        help = fixes.did_you_mean(place, f"{group}.{name}", f"{group}.{guess}")
    code = "no-such-field" if group == "event" else "unknown-name"
    checker.scope.library.unknown(place, name, message, (), help, code)
    return FAULTY


def _self(checker: Checker, name: str) -> Typed:
    context, entry, variables = checker.scope.context, checker.scope.entry, checker.scope.vars
    if variables is None:
        message = "`self` is a condition, and there is none here."
        help = "Use `stage('some-id')`, or put this inside `each`."
        if entry.section == "tables":
            help = "Say which condition uses this table: add `self: some-id` beside `rows`."
        return checker.fail("not-known-here", f"self.{name}", message, help)
    if name in variables:
        return Typed(Read("var", name), variables[name], variables[name] not in (NUMBER, FLAG))
    if name in entry.node.pairs("vars") and entry not in context.vars:
        message = f"`{name}` has not been worked out yet."
        return checker.fail("not-known-here", f"self.{name}", message, "Put it earlier in `vars`.")
    if name in ("stage", "variant") and checker.scope.is_starting:
        message = f"This is worked out once, before the condition has a {name}."
        help = f"Use `self.{name}` in an effect or a trigger, as in `{{after: 1 day, do: end}}`."
        return checker.fail("not-known-here", f"self.{name}", message, help)
    if name in SELF:
        return SELF[name]
    owners = listed((owner.id for owner, own in context.vars.items() if name in own), "and", 5)
    if owners and entry.section not in ("conditions", "tags"):
        message = f"`{name}` belongs to {owners}, and `self` may be another condition."
        help = (
            "A tag stands for any condition that may ever have it. "
            f"Declare `{name}` in the tag's `vars`, or name the conditions by id."
        )
        return checker.fail("not-known-here", f"self.{name}", message, help)
    message = f"This condition has no variable `{name}`."
    return _member(checker, "self", name, message, [*variables, *SELF])


def _event(checker: Checker, name: str) -> Typed:
    fields, word = checker.scope.fields, f"event.{name}"
    if fields is None:
        message = f"There is no event here, so no `{word}`."
        help = "To remember a field of the event that gave a condition, put it in its `vars`."
        return checker.fail("no-such-field", word, message, help)
    if name not in fields:
        message = f"{checker.scope.event} has no field `{name}`."
        if checker.scope.event == "any event":
            message = f"No event has a field `{name}`."
        return _member(checker, "event", name, message, fields)
    if checker.scope.entry.section == "tables":
        checker.scope.context.table_fields.setdefault(checker.scope.entry.id, {})[name] = None
    if fields[name].kind == MIXED:
        message = f"`{word}` is of different types in different events."
        return checker.fail("wrong-type", word, message, "Give the fields different names.")
    return fields[name]


def _option(checker: Checker, name: str) -> Typed:
    context = checker.scope.context
    if name not in context.options:
        return _member(checker, "option", name, f"There is no option `{name}`.", context.options)
    context.options_used.setdefault(checker.scope.entry, {})[name] = None
    return context.options[name]


def _roll(checker: Checker, name: str) -> Typed:
    known = [let.removeprefix("roll.") for let in checker.scope.lets if let.startswith("roll.")]
    if not known:
        help = "It is known inside the `success` and `failure` of a check, and in a table's rows."
        return checker.fail("not-known-here", f"roll.{name}", "No roll has been made here.", help)
    found = checker.scope.lets.get(f"roll.{name}")
    return found or _member(checker, "roll", name, f"This roll has no `{name}`.", known)


def _counted(checker: Checker, group: Literal["clock", "elapsed"], name: str) -> Typed:
    """Whole units on the clock. In the singular, counted within the next larger unit."""
    scope, units = checker.scope, checker.scope.context.units
    unit = scope.library.entry(("units",), checker.node, name)
    if unit is None or unit.id not in units or not has_character(checker, group):
        return FAULTY
    count = Call("//", (Read(group), call("time", 1, unit.id)), group)
    larger = _larger_unit(unit, scope)
    if group == "clock" and name == unit.id and larger:
        count = Call("%", (count, larger // units[unit.id]), "clock-within")
    return Typed(count, NUMBER)


def _larger_unit(unit: Declaration, scope: Scope) -> int | None:
    """The length of the next. No unit that is added or replaceable changes a bundled calendar."""
    lengths, larger = scope.context.units, []
    for entry in scope.library["units"].values():
        is_spare = entry.source in (it.raw for it in entry.pack.header.many("replaceable"))
        if lengths.get(entry.id, 0) > lengths[unit.id] and not is_spare:
            larger.append((unit.pack.bundled and not entry.pack.bundled, lengths[entry.id]))
    return min(larger)[1] if larger else None


def _elapsed(checker: Checker, name: str) -> Typed:
    if checker.scope.vars is None:
        message = "`elapsed` counts from when a condition began, and there is none here."
        return checker.fail("not-known-here", "elapsed", message, f"Use `clock.{name}`.")
    return _counted(checker, "elapsed", name)


GROUPS: dict[str, Callable[[Checker, str], Typed]] = {
    "self": _self,
    "event": _event,
    "option": _option,
    "roll": _roll,
    "elapsed": _elapsed,
    "clock": lambda checker, name: _counted(checker, "clock", name),
}


@cache
def roll_lets(*names: str) -> dict[str, Typed]:
    """What is known of a roll: these members, or all of them."""
    names = names or ("total", "natural", "margin", "dc", "bonus", "faces", "success")
    kinds = {"faces": POOL, "success": FLAG}
    return {f"roll.{n}": Typed(Read("let", f"roll.{n}"), kinds.get(n, NUMBER)) for n in names}
