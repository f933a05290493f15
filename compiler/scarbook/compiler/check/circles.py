"""Refuses things that depend on one another in a circle, or through too long a chain."""

from collections.abc import Iterable, Mapping, Sequence

from scarbook.compiler.check.dependencies import values_read
from scarbook.compiler.check.graphs import along, circles, drawn, latest
from scarbook.compiler.lower.scope import Context, Dependency
from scarbook.compiler.read import limits
from scarbook.table.queries import parts_of


def check_circles(context: Context, dependencies: list[Dependency]) -> None:
    _check_values(context, dependencies)
    table = context.table
    holds = {
        id: [hold.condition for part in parts_of(condition) for hold in part.holds]
        for id, condition in table.conditions.items()
    }
    firsts = {id: (*event.first, *event.then) for id, event in table.events.items()}
    wholes = {id: roll.part_of for id, roll in table.rolls.items()}
    _check_links(context, "conditions", "holds", holds, "Conditions hold one another")
    _check_links(context, "events", "first", firsts, "Events come before one another")
    _check_links(context, "rolls", "part_of", wholes, "Rolls are part of one another")


def _check_links(
    context: Context, section: str, key: str, edges: Mapping[str, Sequence[str]], what: str
) -> None:
    for circle in circles(edges):
        entries = [context.library[section][id] for id in circle]
        start = latest(context.library, entries)
        message = f"{what} in a circle: {drawn(circle, start)}."
        context.problems.add("cycle", entries[start].place(key), message, "Take out one link.")


def _check_values(context: Context, dependencies: list[Dependency]) -> None:
    table = context.table
    modified = {id for id, *_ in context.value_effects}
    # A stored value that no effect changes is read as it is stored, without its bounds.
    plain = {id for id, value in table.values.items() if value.kind == "stored"} - modified
    at_start = [each for each in dependencies if each.role in ("default", "formula")]
    on_reading = [
        each
        for each in dependencies
        if each.role != "default" and not (each.role == "bound" and each.target in plain)
    ]
    seen: set[frozenset[str]] = set()
    for chosen in (at_start, on_reading):
        edges: dict[str, dict[str, Dependency]] = {}
        for dependency in chosen:
            for name in values_read(dependency.formula):
                edges.setdefault(dependency.target, {})[name] = dependency
        order: dict[str, None] = {}
        for circle in circles(edges, order):
            if frozenset(circle) not in seen:
                seen.add(frozenset(circle))
                _report_circle(context, circle, edges)
        if not seen and not _check_depth(context, order, edges):
            return


def _report_circle(
    context: Context, circle: list[str], edges: dict[str, dict[str, Dependency]]
) -> None:
    links = along(circle, edges)
    start = latest(context.library, [link.entry for link in links])
    message = f"This is worked out from itself: {drawn(circle, start)}."
    help = "Work one of them out from something else. For a share of a value, use `multiply`."
    context.problems.add("cycle", links[start].node.place, message, help)


def _check_depth(
    context: Context, order: Iterable[str], edges: dict[str, dict[str, Dependency]]
) -> bool:
    depths: dict[str, int] = {}
    for name in order:
        depths[name] = max((1 + depths[read] for read in edges.get(name, ())), default=0)
        if depths[name] > limits.DERIVED_DEPTH:
            most, place = limits.DERIVED_DEPTH, next(iter(edges[name].values())).node.place
            message = f"`{name}` is worked out through more than {most} other values."
            help = "Join some of the steps into one formula."
            context.problems.add("too-big", place, message, help)
            return False
    return True
