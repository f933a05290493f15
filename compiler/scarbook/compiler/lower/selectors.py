"""The one way in which actions and treatments say which conditions they mean."""

from typing import Literal

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import literals
from scarbook.compiler.lower.kinds import Kind
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.read import limits
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Selector
from scarbook.table.nodes import replace

_State = Literal["active", "marked", "any"]
_Pick = Literal["all", "worst"]
_STATES: tuple[_State, ...] = ("active", "marked", "any")
_PICKS: tuple[_Pick, ...] = ("all", "worst")


def selectors(node: Node, scope: Scope, state: _State = "active") -> tuple[Selector, ...]:
    """A condition is selected if any of these matches. One that names only dropped entries goes."""
    return each(node.many(), _selector, scope, state)


def pick(node: Node, default: _Pick) -> _Pick:
    picks = [literals.keyword(item, "pick", _PICKS) for item in node.many()]
    return next(filter(None, picks), default)


def _selector(node: Node, scope: Scope, state: _State) -> Selector:
    if node.is_scalar:
        return replace(itself(named(node, scope, "conditions", "tags")), state=state)
    ids = each(node.many("id"), lambda item: named(item, scope, "conditions").id)
    tags = tuple(named(item, scope, "tags").id for item in node.many("tag"))
    if node.many("id") and not ids:
        raise Broken
    stages: set[int] = set()
    for item in node.many("stage"):
        low, high = literals.span(item, scope)
        if (high is not None and high < 1) or (low or 1) > limits.STAGES:
            message = "No condition has such a stage."
            scope.error("bad-number", item, message, "Stages count from 1.")
        stages.update(range(max(low or 1, 1), min(high or limits.STAGES, limits.STAGES) + 1))
    return Selector(
        ids=ids,
        tags=tags,
        stages=tuple(sorted(stages)),
        state=literals.keyword(node, "state", _STATES) or state,
        unless=selectors(node["except"], scope, "any") if "except" in node else (),
    )


def itself(entry: Declaration) -> Selector:
    """What selects a condition, or every condition with a tag."""
    return Selector(tags=(entry.id,)) if entry.section == "tags" else Selector(ids=(entry.id,))


def with_self(selected: tuple[Selector, ...], scope: Scope) -> Scope:
    """The scope in which `self` is any of these."""
    whole = tuple(Selector(ids=one.ids, tags=one.tags, state="any") for one in selected)
    return scope._replace(vars=shared_vars(selected, scope), selected=whole)


def named(node: Node, scope: Scope, *sections: str) -> Declaration:
    """The entry that a node names. Gives up on one that is unknown or, quietly, was dropped."""
    dropped = scope.library.was_dropped(sections, node.raw)
    entry = None if dropped else scope.library.entry(sections, node)
    if entry is None:
        raise Broken
    return entry


def shared_vars(selected: tuple[Selector, ...], scope: Scope) -> dict[str, Kind]:
    """The variables that every selected condition is sure to have."""
    context, groups = scope.context, []
    for selector in selected:
        of_tags = (context.vars[scope.library["tags"][tag]] for tag in selector.tags)
        tagged = {name: kind for own in of_tags for name, kind in own.items()}
        groups += [tagged | context.shapes[id].vars for id in selector.ids] or [tagged]
    first, *rest = groups or [{}]
    return {name: kind for name, kind in first.items() if all(g.get(name) == kind for g in rest)}
