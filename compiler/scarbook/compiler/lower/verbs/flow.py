"""Actions that branch, repeat, ask or tell, and those on tables and slot lists."""

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import counting, literals, prose
from scarbook.compiler.lower.formulas import formula, optional
from scarbook.compiler.lower.kinds import CHARACTER, CONDITION, FLAG, NUMBER
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.selectors import selectors
from scarbook.compiler.lower.verbs.checks import RESET
from scarbook.compiler.lower.verbs.dispatch import actions
from scarbook.compiler.lower.verbs.registry import Key, verb
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import (
    Answer,
    As,
    Cancel,
    Choose,
    Consult,
    Draw,
    Empty,
    Fill,
    If,
    Refuse,
    Repeat,
    Selector,
    Tell,
)
from scarbook.table.formulas import Read
from scarbook.table.names import fold

DO = Key("do", "actions", "what happens", needed=True)
_GROUPS = {"everyone": Read("everyone"), "others": Read("others")}


@verb(
    Key("if", "formula", "Does `then` if this formula is true, and `else` if not."),
    Key("then", "actions", "what happens if it is true"),
    Key("else", "actions", "what happens if it is false"),
)
def _if(node: Node, scope: Scope) -> If:
    if "then" not in node.pairs() and "else" not in node.pairs() and not node.damaged:
        scope.error("missing-key", node["if"].key, "`if` needs `then`.", "Add `then:` under it.")
    then, otherwise = actions(node, "then", scope), actions(node, "else", scope)
    return If(test=formula(node["if"], scope, FLAG), then=then, otherwise=otherwise)


@verb(Key("repeat", "formula", "Does `do` this many times."), DO)
def _repeat(node: Node, scope: Scope) -> Repeat:
    return Repeat(times=formula(node["repeat"], scope, NUMBER), do=actions(node, "do", scope))


@verb(
    Key(
        "limit", "text", "Does `do` only this often: `once`, `twice a day`, `once per some_event`."
    ),
    DO,
)
@verb(
    Key("tally", "formula", "Counts one, and does `do` when the count reaches this number."),
    DO,
    Key("by", "formula", "how much to count, in place of one"),
    RESET,
)
def _counted(node: Node, scope: Scope) -> If:
    return counting.counted(node, scope, actions(node, "do", scope))


@verb(
    Key(
        "as",
        "formula",
        "Does `do` to another character, such as `event.by` or `other`, or to `everyone` or the "
        "`others`. With nobody there, nothing happens.",
    ),
    DO,
    Key("ask", "text", "a question that finds out who, if there is nobody there"),
)
def _as(node: Node, scope: Scope) -> As:
    who = _GROUPS.get(fold(node["as"].raw)) or formula(node["as"], scope, CHARACTER)
    question = prose.template(node["ask"], scope) if "ask" in node else None
    return As(who=who, question=question, do=actions(node, "do", scope._replace(other=True)))


@verb(
    Key("table", "name", "Rolls on this table, or looks it up."),
    Key("with", "formula", "the number to look up in place of its roll"),
    Key("plus", "formula", "a number to add to its roll"),
)
def _table(node: Node, scope: Scope) -> Consult:
    action = Consult(
        table=scope.library.resolve("tables", node["table"]) or "",
        value=optional(node, "with", scope, NUMBER),
        add=optional(node, "plus", scope, NUMBER, 0),
    )
    table = scope.library["tables"].get(action.table)
    if table and "self" in table.node:
        _need_subject(table, node["table"], scope)
    if action.value is not None or action.add != 0:
        scope.context.shifted_tables.add(action.table)
    scope.context.table_uses.setdefault(action.table, []).append((action, node["table"], scope))
    return action


def _need_subject(table: Declaration, name: Node, scope: Scope) -> None:
    """A table that has a `self` takes it from where it is used, which must be that condition."""
    library, wanted = scope.library, selectors(table.node["self"], scope)

    def fits(here: Selector, there: Selector) -> bool:
        sure = [{*here.tags, *library.tags_of(library["conditions"][id])} for id in here.ids]
        wider = (tag for id in here.tags for tag in (id, *library.tags_of(library["tags"][id])))
        has_tags = all(tags.issuperset(there.tags) for tags in sure or [set(wider)])
        return has_tags and (not there.ids or (bool(here.ids) and set(here.ids) <= set(there.ids)))

    if not scope.selected or not all(any(fits(h, t) for t in wanted) for h in scope.selected):
        message = f"`{table.id}` acts on a condition, and `self` is not such a one here."
        help = "Use it in that condition's triggers, in a treatment of it, or inside `each`."
        scope.error("not-known-here", name, message, help)


@verb(
    Key(
        "tell",
        "text",
        "A prompt for the game master. A formula in braces, such as `{who}`, is filled in.",
    )
)
def _tell(node: Node, scope: Scope) -> Tell:
    return Tell(text=prose.template(node["tell"], scope))


@verb(Key("cancel", "", "Stops the event, in a trigger with `before`."), bare=True)
def _cancel(node: Node, scope: Scope) -> Cancel:
    word = node.pairs()["cancel"]
    if not scope.can_cancel:
        message = "`cancel` stops an event that has not happened yet, and there is none here."
        scope.error("not-known-here", word.key, message, "Use it in a trigger with `before`.")
    elif word.value not in (None, True):
        scope.error("wrong-kind", word, "`cancel` takes nothing after it.", "Say why with `tell`.")
    return Cancel()


@verb(Key("refuse", "text", "Refuses the whole step, with this reason."))
def _refuse(node: Node, scope: Scope) -> Refuse:
    return Refuse(text=prose.template(node["refuse"], scope))


@verb(
    Key(
        "choose",
        "text",
        "Asks the player this question, and does the answer picked from `answers`.",
    ),
    Key("answers", "answers", "each answer, and what it does", needed=True),
)
def _choose(node: Node, scope: Scope) -> Choose:
    given = node["answers"]
    answers = tuple(Answer(name=name, do=actions(given, name, scope)) for name in given.pairs())
    if len({fold(name) for name in given.pairs()}) < 2 and not given.damaged:
        scope.error("missing-key", given, "A choice needs two different answers.", "Add another.")
    return Choose(question=prose.template(node["choose"], scope), answers=answers)


@verb(
    Key("fill", "name", "Marks the condition `with` in the lowest blank slot of this list."),
    Key("with", "formula", "the condition to mark", needed=True),
)
def _fill(node: Node, scope: Scope) -> Fill:
    id = scope.library.resolve("slots", node["fill"]) or ""
    slots = scope.library["slots"].get(id)
    tag = slots and scope.library.find(("tags",), slots.node.text("tag") or id)
    want = CONDITION._replace(tag=tag.id if tag else None)
    return Fill(slots=id, condition=literals.value(node["with"], scope, want))


@verb(Key("draw", "name", "Rolls this list's die. The entry that it lands on becomes active."))
def _draw(node: Node, scope: Scope) -> Draw:
    return Draw(slots=scope.library.resolve("slots", node["draw"]) or "")


@verb(Key("empty", "name", "Blanks every slot of this list."))
def _empty(node: Node, scope: Scope) -> Empty:
    return Empty(slots=scope.library.resolve("slots", node["empty"]) or "")
