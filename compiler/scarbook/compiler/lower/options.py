"""Options: settings that are fixed before any other formula or prose is read."""

from contextlib import suppress

from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.formulas import exact, infer, word_as
from scarbook.compiler.lower.kinds import ANY, FAULTY, FLAG, NUMBER, Kind, Typed
from scarbook.compiler.lower.scope import Context, Scope
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.book import Option
from scarbook.table.formulas import Formula, number_in
from scarbook.table.names import fold


def declare_options(context: Context) -> None:
    library = context.library
    settings = [node for pack in library.packs for node in pack.header.pairs("options").values()]
    for id, entry in library["options"].items():
        context.options[id] = FAULTY
        own = [node for node in settings if library.find(("options",), node.key.raw) is entry]
        scope = Scope(context, entry, who=False)
        with suppress(Broken):
            values = [_setting(node, scope) for node in (entry.node["default"], *own)]
            context.options[id] = values[-1]


def option(scope: Scope, about: About) -> Option:
    scope = scope._replace(who=False)
    return Option(
        **about,
        value=scope.context.options[scope.entry.id].formula,
        default=_setting(scope.entry.node["default"], scope).formula,
        one_of=_kind(scope).words,
        min=_bound("min", scope),
        max=_bound("max", scope),
    )


def _kind(scope: Scope) -> Kind:
    node = scope.entry.node
    if words := tuple(fold(word.raw) for word in node.many("one_of")):
        return Kind("word", words, f"option.{scope.entry.id}")
    kind = infer(node["default"], scope).kind
    return kind if kind.name in ("word", "number", "flag", "any") else NUMBER


def _bound(key: str, scope: Scope) -> Formula:
    node = scope.entry.node.get(key)
    return None if node is None else exact(node, scope)


def _setting(node: Node, scope: Scope) -> Typed:
    kind, id = _kind(scope), scope.entry.id
    if kind.name == "word":
        return word_as(node.raw.strip(), kind, node, scope)
    if kind == ANY:
        return FAULTY
    if node.raw.strip().isidentifier() and node.raw.lower() not in (*spelling.YES, *spelling.NO):
        help = "Write `true` or `false`." if kind == FLAG else "Write a number."
        scope.error("wrong-type", node, f"`{id}` is {kind}, and cannot be `{node.raw}`.", help)
        return FAULTY
    setting = exact(node, scope, kind)
    number = number_in(setting)
    if number is None:
        return Typed(setting, kind) if isinstance(setting, bool) else FAULTY
    low, high = number_in(_bound("min", scope)), number_in(_bound("max", scope))
    if (low is not None and number < low) or (high is not None and number > high):
        limits = [f"at {word} {n}" for word, n in (("least", low), ("most", high)) if n is not None]
        help = f"It must be {' and '.join(limits)}."
        scope.error("bad-number", node, f"`{id}` cannot be {number}.", help)
        return FAULTY
    return Typed(setting, kind)
