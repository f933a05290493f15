"""What a condition does at every stage, at one stage or in one variant; and penalties."""

from typing import assert_never

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.lower import literals, prose, triggers
from scarbook.compiler.lower.bookkeeping import hidden_condition
from scarbook.compiler.lower.effects import effects
from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.formulas import formula, optional
from scarbook.compiler.lower.kinds import FLAG, NUMBER
from scarbook.compiler.lower.recovery import recoveries
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.lower.selectors import named
from scarbook.compiler.read import limits
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.compiler.read.spelling import YES
from scarbook.table.actions import Inflict
from scarbook.table.conditions import Hold, Part, Penalty, Trigger
from scarbook.table.formulas import Formula, Read, call
from scarbook.table.names import fold
from scarbook.table.nodes import KeyForm, pack_keys, replace, unchecked, with_fields

BLANK = Part()
_TRIGGER_KEYS = frozenset(("triggers", "until", "recovery"))
_BASE_KEYS = frozenset(("until", *Part.defaults)) - {"name", "description"}


def part(node: Node, scope: Scope) -> Part:
    is_base = node is scope.entry.node
    written = node.pairs()
    if node.value is None or (is_base and _BASE_KEYS.isdisjoint(written)):
        return BLANK
    own = _triggers(node, is_base, scope) if not _TRIGGER_KEYS.isdisjoint(written) else ()
    made = Part(
        name=None if is_base else part_name(node),
        description="" if is_base else prose.markdown(node.get("description"), scope),
        effects=effects(node, scope) if "effects" in written else (),
        penalties=scope.library.all("penalties", node, "penalties")
        if "penalties" in written
        else (),
        weight=literals.whole(node["weight"], scope, 1, limits.STAGES) if "weight" in node else 1,
        notes=_notes(node, scope) if "notes" in written else (),
        triggers=own,
    )
    if "holds" in written and (held := node.many("holds")):
        always = each([it for it in held if "when" not in it], _hold, scope)
        sometimes = each([it for it in held if "when" in it], _while, node, scope)
        made = replace(made, holds=always, holds_while=sometimes)
    return with_fields(made, plain_keys(Part, node, scope))


def _triggers(node: Node, is_base: bool, scope: Scope) -> tuple[Trigger, ...]:
    own = each(node.many("triggers"), _trigger, is_base, scope)
    if is_base:
        return own + triggers.until(node, scope)
    ways = recoveries(node, scope)  # one that is due as the stage is left still counts
    return (*(one for one in ways if one.time), *own, *(one for one in ways if not one.time))


def _trigger(node: Node, is_base: bool, scope: Scope) -> Trigger:
    trigger = triggers.trigger(node, scope)
    if is_base and trigger.on == "gained" and "tally" in node:
        message = "A condition is `gained` only once, however many doses follow."
        help = "To count doses, give it `again: worsen` and `stages`, or put `tally` on a rule."
        scope.error("conflicting-keys", node["tally"].key, message, help)
    elif is_base and trigger.on == "gained" and "limit" in node:
        message = "A condition's counts end with it, so this limit starts afresh each time."
        scope.doubt(node["limit"].place, message, "Put it on a rule that has `rises`.")
    return trigger


def joined(wider: Part, narrower: Part) -> Part:
    """A tag's part, with what a narrower tag or a condition adds to it."""
    if wider is BLANK or narrower is BLANK:
        return narrower if wider is BLANK else wider
    fields = vars(wider).copy()
    for name, own in vars(narrower).items():
        if own != Part.defaults[name]:
            fields[name] = fields[name] + own if isinstance(own, tuple) else own
    return unchecked(Part, fields)


def written_parts(scope: Scope, key: str) -> list[Node]:
    """The stages or variants as written. A count stands for that many blank stages."""
    node = scope.entry.node
    if key == "stages" and key in node and node[key].is_scalar:
        if is_unlimited(node):
            return [node.holding(None)] * limits.STAGES
        counts = each([node[key]], literals.whole, scope, 1, limits.STAGES)
        return [node.holding(None)] * max(counts, default=limits.STAGES)
    return node.many(key)[: limits.STAGES]


def is_unlimited(node: Node) -> bool:
    written = node.text("stages")
    return written is not None and fold(written) == "unlimited"


def part_name(node: Node) -> str | None:
    return (node.raw if node.is_scalar and node.value else node.text("name")) or None


def penalty(scope: Scope, about: About) -> Penalty:
    node = scope.entry.node
    ids = scope.library.all("conditions", node, "inflicts")
    giving = Trigger(on="gained", when=True, do=tuple(Inflict(condition=id) for id in ids))
    return Penalty(
        **about,
        effects=effects(node, scope._replace(vars={})),
        notes=_notes(node, scope),
        triggers=(giving,) if ids else (),
        inflicts=ids,
    )


def _notes(node: Node, scope: Scope) -> tuple[str, ...]:
    return tuple([prose.markdown(note, scope) for note in node.many("notes")])


def _hold(node: Node, scope: Scope) -> Hold:
    id = scope.library.resolve("conditions", node if node.is_scalar else node["id"])
    if id is None:
        raise Broken
    duration = scope.library.inherited(scope.library["conditions"][id], "duration")
    if fold(duration or "") == "instant":
        message = f"`{id}` is instant: it ends as soon as it is gained, so it cannot be held."
        trigger = f"triggers: {{event: gained, do: {{inflict: {id}}}}}"
        help = Fix(f"Give it once instead: `{trigger}`.")
        if node is scope.entry.node.get("holds") and "triggers" not in scope.entry.node:
            help = fixes.rewrite_pair(node, trigger, help.help)
        scope.error("conflicting-keys", node, message, help)
    most = scope.context.shapes[id].stages
    stages = literals.whole(node["stages"], scope, 1, most) if "stages" in node else 1
    return Hold(condition=id, stages=stages)


def _while(node: Node, part: Node, scope: Scope) -> tuple[Hold, Formula]:
    """A hidden condition holds it, and lasts while both the part and the test are in force."""
    entry, hold = scope.entry, _hold(node, scope)
    test = optional(node, "when", Scope(scope.context, entry), FLAG)
    stages = entry.node.many("stages")
    in_force: Formula = Read("has", entry.source)
    if part in stages:
        is_cumulative = fold(scope.library.inherited(entry, "cumulative") or "") in YES
        stage = Read("stage", entry.source)
        in_force = call(">=" if is_cumulative else "==", stage, stages.index(part) + 1)
    elif part is not entry.node:
        message = "A variant cannot hold a condition only sometimes."
        scope.error("conflicting-keys", node["when"].key, message, "Say it under `notes`.")
    name = f"{scope.library['conditions'][hold.condition].name} (from {entry.name})"
    lasts = call("and", in_force, test)
    hidden_condition(scope, f"{hold.condition}:while", name, Part(holds=(hold,)), lasts=lasts)
    return hold, test


def plain_keys(cls: type, node: Node, scope: Scope) -> dict[str, object]:
    """The keys that go into the table as they are written. Their `pack_key` fields say how."""
    forms, found = pack_keys(cls), {}
    for key in node.pairs():
        if key in forms and key in node:
            found[key] = _plain_key(forms[key], node, key, scope)
    return found


def _plain_key(form: KeyForm, node: Node, key: str, scope: Scope) -> object:
    match form:
        case "flag":
            return node.flag(key)
        case "names":
            return each(node.many(key), lambda it: named(it, scope, "conditions", "tags").source)
        case "test" | "number":
            return formula(node[key], scope, FLAG if form == "test" else NUMBER)
        case _:
            assert_never(form)
