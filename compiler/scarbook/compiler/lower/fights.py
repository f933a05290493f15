"""The keys that let a front end run a fight in any game's own words."""

from collections.abc import Mapping

from scarbook.compiler.lower import literals, members
from scarbook.compiler.lower.formulas import formula
from scarbook.compiler.lower.kinds import ANY, CHARACTER, FLAG, NUMBER, Kind
from scarbook.compiler.lower.scope import Scope, TypedFields
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Node
from scarbook.table.names import fold
from scarbook.table.terms import EventRoll, Field, Sequel


def words(node: Node, kind: Kind, scope: Scope) -> dict[str, int]:
    if "words" in node and kind != NUMBER:
        scope.unwanted(node["words"], "Only a number has `words`.", "wrong-type")
    return {fold(word): literals.whole(item, scope) for word, item in node.pairs("words").items()}


def field_named(node: Node, among: TypedFields, kind: Kind | None, scope: Scope) -> str | None:
    """One of the event's fields, of that kind if one is given.

    A pack may take a field from a bundled event with no thought of what else names it.
    """
    fitting = [name for name, typed in among.items() if kind is None or typed.kind in (kind, ANY)]
    if (name := spelling.snake(node.raw)) in fitting:
        return name
    if not scope.library.author(node).bundled:
        message = f"This event has no field `{name}`" + (f" that is {kind}." if kind else ".")
        scope.library.unknown(node.place, name, message, fitting, code="no-such-field")
    return None


def parts(node: Node, scope: Scope) -> tuple[str, ...]:
    single = {n: t for n, t in scope.context.given[scope.entry.id].items() if not t.kind.many}
    names = [
        field_named(item, single, None if place else NUMBER, scope)
        for place, item in enumerate(node.many("parts"))
    ]
    return tuple(filter(None, names)) if names and names[0] else ()


def roll(node: Node | None, fields: Mapping[str, Field], scope: Scope) -> EventRoll | None:
    if node is None:
        return None
    given, known = scope.context.given[scope.entry.id], scope.context.fields[scope.entry.id]
    derived = {name: typed for name, typed in known.items() if name not in given | members.EVENT}
    total = fields.get("total")
    if total is None or total.type != "number":
        help = "Add `total: {type: number, optional: true}` to its `fields`."
        scope.error("missing-key", node.key, "An event that is a roll needs a `total`.", help)
    id = scope.library.resolve("rolls", node["check"])
    by = field_named(node["by"], given, CHARACTER, scope)
    success = field_named(node["success"], derived, FLAG, scope)
    kind = field_named(node["kind"], given, None, scope) if "kind" in node else None
    dc = formula(node["dc"], scope._replace(fields=given, dice=False), NUMBER)
    if id is None or by is None or success is None:
        return None
    return EventRoll(roll=id, by=by, kind=kind, dc=dc, success=success)


def sequel(node: Node | None, fields: Mapping[str, Field], scope: Scope) -> Sequel | None:
    if node is None:
        return None
    library, known = scope.library, scope.context.fields[scope.entry.id]
    flags = [name for name, typed in known.items() if typed.kind == FLAG]
    numbers = {word: {name: n} for name, field in fields.items() for word, n in field.words.items()}
    numbers = {fold(name): {name: 1} for name in flags} | numbers
    when, word = spelling.snake(node["when"].raw), fold(node.text("doubles_dice") or "")
    if library.author(node).bundled:
        # A pack may change a bundled event, or drop its sequel, with no thought of `play`.
        if when not in flags or not library.find(("events",), node["event"].raw):
            return None
    elif when not in flags:
        message = f"This event has no yes/no field `{when}`."
        library.unknown(node["when"].place, when, message, flags, code="no-such-field")
    elif word and word not in numbers:
        message = f"`{word}` is no yes/no field of this event, nor one of its fields' `words`."
        library.unknown(node["doubles_dice"].place, word, message, list(numbers))
    event, command = library.resolve("events", node["event"]), fold(node["command"].raw)
    if event is None:
        return None
    return Sequel(command=command, event=event, when=when, doubles_dice=numbers.get(word, {}))
