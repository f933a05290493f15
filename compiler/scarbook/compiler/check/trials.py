"""Reads the `odds` settings of the packs."""

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import literals
from scarbook.compiler.lower.formulas import formula
from scarbook.compiler.lower.kinds import FLAG
from scarbook.compiler.lower.scope import Context, Scope, each
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.packs import Pack
from scarbook.table.trials import Pace, Trial

_MOST_TIMES = 1_000


def read_trial(context: Context, packs: list[Pack]) -> Trial:
    """The last pack to give a key wins."""
    settings = {key: node for pack in packs for key, node in pack.header.pairs("odds").items()}
    last = context.library.packs[-1]
    scope = Scope(context, Declaration("packs", last.id, last, last.header))
    given = last.header.holding(settings)
    return Trial(
        characters={name: _sheet(node, scope) for name, node in given.pairs("characters").items()},
        paces=each(given.many("paces"), _pace, scope),
        fatal=formula(given["fatal"], scope, FLAG) if "fatal" in given else None,
        perils={name: formula(node, scope, FLAG) for name, node in given.pairs("perils").items()},
    )


def _sheet(node: Node, scope: Scope) -> dict[str, int | None]:
    sheet = {}
    for child in node.pairs().values():
        if entry := scope.library.entry(("values", "rolls", "facts"), child.key):
            sheet[entry.id] = child.plain()
    return sheet


def _pace(node: Node, scope: Scope) -> Pace:
    for step in node.many("steps"):
        if "event" not in step and not step.damaged:
            scope.error("missing-key", step, "This step names no event.", "Add `event:`.")
    steps = (
        step.plain() | {"event": scope.library.resolve("events", step["event"])}
        for step in node.many("steps")
    )
    times = literals.whole(node["times"], scope, 1, _MOST_TIMES)
    return Pace(name=node["name"].raw, times=times, steps=tuple(steps))
