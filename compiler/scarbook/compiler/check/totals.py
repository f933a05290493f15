"""Refuses effects on a running total. They would hide or scale what is added to it or taken."""

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.lower.scope import Context
from scarbook.table.actions import Store
from scarbook.table.formulas import Read
from scarbook.table.walk import find


def check_totals(context: Context) -> None:
    values = context.table.values
    limits = {
        id: [it.name for it in find(value.max, Read) if it.op == "value"]
        for id, value in values.items()
    }
    totals = context.totals.difference(*limits.values())  # a limit that is drained is still a limit
    drawn_on = _drawn_on(context, totals)
    for id, op, amount, node in context.value_effects:
        value = values.get(id)
        if value is None or value.kind != "stored" or context.library.author(node).bundled:
            continue
        is_pool = limits[id] and (id in totals or value.formula == value.max)
        never_runs_out = id in drawn_on and not (isinstance(amount, int) and amount < 0)
        if not (is_pool or never_runs_out or (id in totals and op != "add")):
            continue
        message = f"`{id}` is a running total, so an effect would hide or scale each change to it."
        once = f"use a trigger with `event: gained` and `{'change' if op == 'add' else 'set'}`"
        help = Fix(f"To alter it once, {once}.")
        if limits[id]:
            limit = limits[id][0]
            help = fixes.rewrite(node, limit, f"Write `{limit}` to alter its limit. {help.help}")
        context.problems.add("running-total", node.place, message, help)


def _drawn_on(context: Context, totals: set[str]) -> set[str]:
    """Those that give what they have, down to a `min`. What an effect added would never run out."""
    table, found = context.table, set[str]()
    for event in table.events.values():
        for store in find(event.do, Store):
            fields = [event.derived.get(it.name) for it in find(store.value, Read)]
            if store.name in totals and Read("value", store.name) in find(fields, Read):
                found.add(store.name)
    bounded = {id for id, value in table.values.items() if value.min is not None}
    return bounded & (found | context.spent)
