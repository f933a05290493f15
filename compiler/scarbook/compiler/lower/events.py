"""Events: their fields first, so that any formula can use them, and then what they do."""

from contextlib import suppress
from typing import NamedTuple, get_args

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.link.sections import make_id
from scarbook.compiler.lower import fields, fights, literals, members, prose, references, shares
from scarbook.compiler.lower.entries import About, wording
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import ANY, CHARACTER, FAULTY, FLAG, NUMBER, Kind, Typed
from scarbook.compiler.lower.scope import Context, Scope, TypedFields, merged
from scarbook.compiler.lower.triggers import OWN_EVENTS
from scarbook.compiler.lower.verbs import actions
from scarbook.compiler.lower.verbs.registry import RESERVED
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.formulas import Constant, Formula, Read, call, number_in
from scarbook.table.terms import (
    RESERVED_FIELDS,
    DerivedField,
    Event,
    Field,
    FightMoment,
    ModifiedField,
)

_RESERVED_FIELDS = frozenset((*RESERVED_FIELDS, *members.EVENT, "expect", "note"))


class _Declared(NamedTuple):
    fields: dict[str, Field]
    amounts: list[ModifiedField]
    derived: dict[str, DerivedField]
    first: tuple[str, ...]
    then: tuple[str, ...]


class Events:
    def __init__(self, context: Context) -> None:
        self.context = context
        events = context.library["events"]
        self.declared = {id: self._declare(Scope(context, entry)) for id, entry in events.items()}
        everything = merged(context.fields.values())
        context.any_fields = {name: f._replace(optional=True) for name, f in everything.items()}
        preceded: dict[str, list[str]] = {}
        for id, declared in self.declared.items():
            for first in (*declared.first, *declared.then):
                preceded.setdefault(first, []).append(id)
        slow = [id for id, entry in events.items() if "takes" in entry.node]
        for id in slow:
            context.slow_events.add(id)
            slow += [later for later in preceded.pop(id, ()) if later not in context.slow_events]

    def _declare(self, scope: Scope) -> _Declared:
        context, entry = self.context, scope.entry
        if entry.id in (*RESERVED, *OWN_EVENTS, "displace"):
            message = f"`{entry.id}` is already a word of the language."
            scope.error("bad-id", entry.place(), message, "Give the event another name.")
        given = context.given[entry.id] = {}
        first, then = (scope.library.all("events", entry.node, key) for key in ("first", "then"))
        lowered = _Declared({}, [], {}, first, then)
        for node in entry.node.pairs("fields").values():
            name = _field_name(node, given, scope)
            given[name] = FAULTY._replace(optional=True)
            with suppress(Broken):
                lowered.fields[name] = _field(name, node, given, scope)
        for name, node in zip(given, entry.node.pairs("fields").values(), strict=False):
            if like := node.get("like"):
                fights.field_named(like, given, CHARACTER, scope)
            for item in node.many("through"):
                with suppress(Broken):
                    lowered.amounts.append(_amount(name, item, given, scope))
        known = context.fields[entry.id] = given | members.EVENT
        if "roll" in entry.node and "total" in given:
            known["total"] = given["total"]._replace(optional=False)  # if not given, it is rolled
        for node in entry.node.pairs("derived").values():
            name = _field_name(node, known, scope)
            derived, kind = fields.worked_out(node, self._within(scope))
            shares.check_kept(derived, node, scope)
            known[name] = Typed(Read("event", name), kind, kind not in (NUMBER, FLAG))
            lowered.derived[name] = DerivedField(formula=derived, type=kind.type_name)
        return lowered

    def _within(self, scope: Scope) -> Scope:
        id, known = scope.entry.id, self.context.fields
        return scope._replace(fields=known[id], event=f"`{id}`", other=True, dice=True)

    def lower(self, scope: Scope, about: About) -> Event:
        entry, node, inner = scope.entry, scope.entry.node, self._within(scope)
        for item in (*node.many("first"), *node.many("then")):
            other = scope.library.find(("events",), item.raw)
            if other and not all(field.optional for field in self.context.given[other.id].values()):
                reason = f"`{other.id}` has fields that must be given"
                message = f"{reason}, so it cannot come with this one."
                scope.error("missing-key", item, message, "Raise it under `do` instead.")
        for_all = inner._replace(fields=self.context.given[entry.id], who=False, other=False)
        needs_who = node.flag("needs_who", True)
        says = prose.template(node["says"], inner._replace(dice=False)) if "says" in node else None
        declared = self.declared[entry.id]
        return Event(
            **about,
            wording=wording(node, scope, self.context.fields[entry.id]),
            fields=declared.fields,
            amounts=tuple(declared.amounts),
            derived=declared.derived,
            first=declared.first,
            guard=optional(node, "guard", inner, FLAG, True),
            takes=literals.optional_time(node, "takes", for_all),
            needs_who=needs_who,
            says=says or _plain_saying(entry, needs_who),
            do=actions(node, "do", inner),
            last=actions(node, "finally", inner),
            then=declared.then,
            repeats=optional(node, "repeats", for_all._replace(dice=False), NUMBER),
            caution=_caution(node.get("caution"), for_all._replace(dice=False)),
            parts=fights.parts(node, scope),
            roll=fights.roll(node.get("roll"), declared.fields, inner),
            marks=literals.keyword(node, "marks", get_args(FightMoment)),
            followed_by=fights.sequel(node.get("followed_by"), declared.fields, scope),
        )


def _caution(node: Node | None, scope: Scope) -> Formula:
    if node is None:
        return None
    test = optional(node, "when", scope, FLAG, True)
    return call("if", test, prose.template(node["text"], scope), None)


def _plain_saying(entry: Declaration, needs_who: bool) -> Formula:
    who = call("name", None, Read("who"))
    return call("join", f"{entry.name} for ", who) if needs_who else entry.name


def _field_name(node: Node, taken: TypedFields, scope: Scope) -> str:
    name = make_id(node.key, "fields", scope.context.problems)
    if name in _RESERVED_FIELDS:
        message = f"`{name}` is a key of steps, so it cannot be a field."
        scope.error("bad-id", node.key, message, "Choose another name.")
    elif name in taken:
        message = f"The event already has a field `{name}`."
        scope.error("duplicate-id", node.key, message, "Rename one.")
    return name


def _field(name: str, node: Node, given: TypedFields, scope: Scope) -> Field:
    kind = fields.declared_kind(node, scope)
    declared = fields.declared(name, node, kind, scope)
    if spelling.snake(node.text("type") or node.raw) == "decimal":
        declared["type"] = "decimal"
    least, most = (_bound(node.get(key), kind, scope) for key in ("min", "max"))
    default = _default(node["default"], kind, scope) if "default" in node else None
    scope.context.least[scope.entry.id, name] = least
    is_optional = node.flag("optional") or "default" in node
    given[name] = Typed(Read("event", name), kind, is_optional or kind == ANY)
    return Field(
        **declared,
        min=least,
        max=most,
        optional=is_optional,
        default=default,
        like=spelling.snake(node["like"].raw) if "like" in node else None,
        words=fights.words(node, kind, scope),
        wording=wording(node, scope, [name, "event"], kind.words),
    )


def _bound(node: Node | None, kind: Kind, scope: Scope) -> int | None:
    if node and kind.single not in (NUMBER, ANY):
        scope.unwanted(node, f"Only a number has a `{node.key.raw}`.", "wrong-type")
        return None
    return None if node is None else literals.whole(node, scope)


def _default(node: Node, kind: Kind, scope: Scope) -> Constant:
    default = literals.value(node, literals.fixed(scope), kind)
    if isinstance(default, Constant):
        return default
    if number_in(default) is not None or kind.many:
        message = "A field's default must be one whole number, word or yes/no."
        scope.error("wrong-type", node, message, "Make it `optional` instead.")
    return None


def _amount(field: str, node: Node, given: TypedFields, scope: Scope) -> ModifiedField:
    owner, _, name = node.raw.strip().rpartition(".")
    value = scope.library.entry(("values",), node, name)
    owner = spelling.snake(owner)
    if owner and given.get(owner, FAULTY).kind != CHARACTER:
        characters = [name for name, typed in given.items() if typed.kind == CHARACTER]
        message = f"This event has no character field `{owner}`."
        scope.library.unknown(node.place, owner, message, characters, code="no-such-field")
    if given[field].kind not in (NUMBER, ANY):
        message = "Only a number can pass through an amount."
        scope.error("wrong-type", node, message, "Leave it out.")
    if value is None:
        raise Broken
    if not references.is_amount(value) and not value.node.damaged:
        help = f"Declare `{value.id}` with `amount: true`, or name one that is."
        scope.error("wrong-type", node, f"`{value.id}` is not an amount.", help)
    scope.context.carriers.setdefault(value.id, []).append(scope.entry.id)
    return ModifiedField(field=field, value=value.id, of=owner or None)
