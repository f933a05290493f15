"""Effects: what is affected, how, and when."""

from typing import Literal

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import literals, members, prose, references
from scarbook.compiler.lower.dice_results import rolls_dice
from scarbook.compiler.lower.formulas import exact, is_share
from scarbook.compiler.lower.kinds import ANY, FLAG, NUMBER, Kind
from scarbook.compiler.lower.scope import Dependency, Scope, each, merged
from scarbook.compiler.lower.shares import check_whole
from scarbook.compiler.read.nodes import Node
from scarbook.table.conditions import Effect
from scarbook.table.formulas import Formula, Operation, Read, number_in
from scarbook.table.names import fold
from scarbook.table.operators import Number

_Operation = Literal["add", "multiply", "set", "at_most", "at_least", "roll"]
_OPERATIONS: tuple[_Operation, ...] = ("add", "multiply", "set", "at_most", "at_least", "roll")


def effects(node: Node, scope: Scope) -> tuple[Effect, ...]:
    return each(node.many("effects"), _effect, scope)


def _effect(node: Node, scope: Scope) -> Effect:
    names = node["affects"].many()
    if not names and not node.damaged:
        message = "This effect affects nothing."
        scope.error("missing-key", node["affects"], message, "Name a roll or value.")
    context = scope.context
    targets: dict[Declaration, Node] = {}
    for name in names:
        if target := context.library.entry(("rolls", "values"), name):
            targets[target] = name
    op = scope.one_of(node, _OPERATIONS, "An effect")
    against = node.flag("against")
    values = [entry for entry in targets if entry.section == "values"]
    for entry in values if op == "roll" or against else ():
        what = f"`roll: {node.text('roll')}`" if op == "roll" else "`against`"
        message = f"`{entry.id}` is not a roll, and {what} is only for rolls."
        help = "Change a value with `add`, `multiply`, `set`, `at_most` or `at_least`."
        scope.error("not-a-roll", targets[entry], message, help)
    test, written = node.get("when"), node[op]
    is_a_formula = op != "roll" and type(written.value) is not int
    if test or is_a_formula:
        scope = _scope_for(targets, values, scope)
    when = True if test is None else exact(test, scope.with_dice(False), FLAG)
    amount: Formula
    if op == "roll":
        amount = written.raw.strip().lower()
    else:
        amount = exact(written, scope, _kind(targets, op, scope))
    if op == "multiply":
        _check_multiplier(amount, written, scope)
    elif is_a_formula:
        _refuse_share(amount, op, written, scope)
        check_whole(written, scope)
    if op in ("set", "at_most", "at_least") and _reads_as_a_change(written, values):
        message = f"With that sign this reads as a change, and `{op}` needs the number itself."
        pair = f"add: {written.raw.strip()}"
        fix = fixes.rewrite_pair(written, pair, f"Write `{pair}`, or leave out the sign.")
        scope.error("bad-number", written, message, fix)
    if op not in ("add", "roll"):
        _check_bonus(targets, op, node, scope)
    for entry in values:
        context.value_effects.append((entry.id, op, amount, targets[entry]))
    for source, formula in ((test, when), (written, amount)):
        if source and isinstance(formula, Operation):
            context.dependencies += [
                Dependency(entry.id, "effect", formula, source, scope.entry) for entry in targets
            ]
    group = node.text("group")
    effect = Effect(
        affects=tuple([entry.id for entry in targets]),
        op=op,
        amount=amount,
        random=is_a_formula and rolls_dice(amount),
        when=when,
        against=against,
        group=group and fold(group),
        text=prose.markdown(node.get("text"), scope),
    )
    return scope.placed(effect, node)


def _reads_as_a_change(amount: Node, values: list[Declaration]) -> bool:
    """Whether it is `+2` for a value with a default, or `-2` for one that cannot be negative."""
    key = {"+": "default", "-": "min"}.get(literals.sign(amount))
    return key is not None and any((entry.node.text(key) or "").isdigit() for entry in values)


def _check_multiplier(amount: Formula, node: Node, scope: Scope) -> None:
    number, text = number_in(amount), node.raw.strip()
    is_signed = text.startswith("+") or (number or 0) < 0
    if number is not None and is_signed and (-1 < number < 1 or "%" in text) and number >= -1:
        message = f"`{text}` is a change, and `multiply` needs the share that results."
        scope.error("bad-number", node, message, fixes.rewrite(node, _percentage(1 + number)))
    elif (number or 0) < 0:
        help = "To halve, write `multiply: 1/2`. To take away, write `add` with a minus sign."
        scope.error("bad-number", node, "A multiplier cannot be negative.", help)
    elif type(node.value) is int and node.value in (20, 25, 50, 75, 125, 150, 200):
        scope.doubt(node.place, f"This makes it {text} times as much.", f"Write `{text}%`.")
    elif isinstance(amount, Read) and amount.op in ("var", "value"):
        owner = scope.entry if amount.op == "var" else scope.library["values"][amount.name]
        if start := scope.context.rounded.get((owner, amount.name)):
            message = f"`{text}` is kept as a whole number, so it loses its fraction."
            scope.error("bad-number", node, message, f"Multiply by `{start.raw.strip()}` itself.")


def _percentage(share: Number) -> str:
    return f"{share * 100}%" if (share * 100).denominator == 1 else str(share)


def _refuse_share(amount: Formula, op: str, node: Node, scope: Scope) -> None:
    if not is_share(amount, node):
        return
    number = number_in(amount)
    message = f"`{node.raw.strip():.40}` is a share, and `{op}` needs a whole number."
    help = Fix("For a share of the number, use `multiply`: `multiply: 1/2` halves it.")
    if number is not None and op in ("add", "set") and number >= (-1 if op == "add" else 0):
        pair = f"multiply: {_percentage(1 + number if op == 'add' else number)}"
        help = fixes.rewrite_pair(node, pair, f"For a share, use `multiply`: write `{pair}`.")
    scope.reject("bad-number", node, message, help)


def _check_bonus(targets: dict[Declaration, Node], op: str, node: Node, scope: Scope) -> None:
    """Where a bonus is added to dice, a reader would take this to be about their total."""
    for entry in targets:
        roll = scope.context.rolls.get(entry.id) if entry.section == "rolls" else None
        if roll and roll.adds and not roll.under and "applies_to" not in node:
            message = f"`{op}` would act on the bonus to `{entry.id}`, not on what is rolled."
            help = "If that is meant, add `applies_to: bonus`. If not, say it under `notes`."
            fix = fixes.add_key(node, "applies_to: bonus", help)
            scope.error("missing-key", node[op].key, message, fix)
            return


def _scope_for(targets: dict[Declaration, Node], values: list[Declaration], scope: Scope) -> Scope:
    """A roll or an amount is modified at one moment, so it may use dice and the event."""
    if not all(map(references.is_amount, values)):
        return scope
    context = scope.context
    events = tuple({id: None for entry in values for id in context.carriers.get(entry.id, ())})
    if len(values) < len(targets) or not events:
        return scope.in_any_event(dice=True)
    if events not in context.carried:
        fields = merged(context.given[id] | members.EVENT for id in events)
        context.carried[events] = {name: it._replace(optional=True) for name, it in fields.items()}
    label = " or ".join(f"`{id}`" for id in events)
    return scope._replace(fields=context.carried[events], event=label, other=True, dice=True)


def _kind(targets: dict[Declaration, Node], op: str, scope: Scope) -> Kind:
    if not targets:
        return ANY
    flags = []
    for entry in targets:
        value = scope.context.values.get(entry.id)
        if value and value.kind == ANY:
            return ANY
        if value and value.kind == FLAG:
            flags.append(entry)
    if flags and (op != "set" or len(flags) < len(targets)):
        message = f"`{flags[0].id}` is a yes/no, not a number."
        help = "Give it an effect of its own, with `set: true` or `set: false`."
        scope.reject("wrong-type", targets[flags[0]], message, help)
    return FLAG if flags else NUMBER
