"""Reads a list of actions: finds what each one is, and sees that it has the right keys."""

from functools import cache

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.hints import meant_key, punctuation_cure
from scarbook.compiler.diagnostics.problems import Fix, listed
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.lower.verbs.raising import event_verb
from scarbook.compiler.lower.verbs.registry import RESERVED, VERBS, Verb
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.compiler.validate.layout import rejoin
from scarbook.table.actions import Action, Actions, acts_on_self
from scarbook.table.names import fold


def actions(node: Node, key: str, scope: Scope) -> Actions:
    """Lowers the actions under a key. A name from `let` is known to those that follow it."""
    if (items := node.get(key)) is None:
        return ()
    scope = scope._replace(lets=dict(scope.lets), dice=True)
    if type(items.value) is list and len(items.value) > 1:
        rejoin(items, lambda pairs: _continues(pairs, scope), scope.context.problems)
    return each(items.many(), _action, scope)


def _continues(pairs: dict[str, Node], scope: Scope) -> bool:
    """Whether these keys could only be the rest of another action."""
    known = (key in _companions() or key in scope.context.any_fields for key in pairs)
    return all(known) and not any(_verb(key, scope) for key in pairs)


@cache
def _companions() -> set[str]:
    return {key.name for verb in VERBS.values() for key in verb.companions}


def _action(written: Node, scope: Scope) -> Action:
    node = written
    if node.is_scalar:
        word = node.holding(None)
        word.label = node.raw, node.line, node.column
        node = node.holding({spelling.snake(node.raw): word}, node.raw)
    keys = node.pairs()
    verb = _verb(next(iter(keys)), scope) if keys else None
    if verb is None or not verb.takes(keys):
        verb = _meant_verb(node, scope)
        node = _as_taken_by(verb, node, scope)
    name = verb.key.name
    missing = [key for key in verb.needed if key not in node]
    if missing and not node.damaged and not any(child.damaged for child in node.pairs().values()):
        what = "something after its colon" if name in missing else listed(missing, "and")
        help = "Write each key of the action on its own line, lined up under the first."
        scope.error("missing-key", keys[name].key, f"`{name}` needs {what}.", help)
    action = verb.lower(node, scope)
    if scope.vars is None and acts_on_self(action):
        message = f"`{name}` acts on the condition that it is in, and there is none here."
        help = f"Name the condition: `{'remove' if name == 'end' else name}: some-id`."
        scope.error("not-known-here", keys[name].key, message, help)
    return scope.placed(action, written)


def _meant_verb(node: Node, scope: Scope) -> Verb:
    """The first verb that takes all the keys, or else the first."""
    verbs = [verb for key in node.pairs() if (verb := _verb(key, scope))]
    if not verbs:
        _report_unknown(node, scope)
        raise Broken
    return next((verb for verb in verbs if verb.takes(node.pairs())), verbs[0])


def _verb(key: str, scope: Scope) -> Verb | None:
    """An event of the pack's own outranks a verb of the same name, where that is allowed."""
    if key in VERBS and key not in scope.context.given:
        return VERBS[key]
    return VERBS[key] if key in RESERVED else event_verb(key, scope)


def _as_taken_by(verb: Verb, node: Node, scope: Scope) -> Node:
    """With the verb first, and with no key that does not go with it."""
    name, known = verb.key.name, verb.keys
    kept = {name: node.pairs()[name]}
    mended = node.holding(kept)
    mended.damaged = node.damaged
    for key, child in node.pairs().items():
        if verb.takes([key]):
            kept[key] = child
            continue
        guess = meant_key(key, [other for other in known if other not in node.pairs()])
        takes = listed(dict.fromkeys(known[1:]), "and") or "no other keys"
        help: str | Fix = f"`{name}` takes {takes}."
        if guess:
            help = fixes.did_you_mean(child.key.place, key, guess)
        if (name, key) in (("change", "to"), ("set", "by")):
            other = "set" if name == "change" else "change"
            help = fixes.rewrite(node.pairs()[name].key, other, f"With `{key}`, write `{other}`.")
        elif not guess and _verb(key, scope):
            help = f"`{key}` is an action of its own: start it with a dash."
            help = fixes.start_item(child, help)
        if not child.damaged and fold(key) not in scope.context.problems.excused:
            scope.error("unknown-key", child.key, f"`{key}` does not go with `{name}`.", help)
        if guess:
            kept[guess] = child
        mended.damaged |= not guess
    return mended


def _report_unknown(node: Node, scope: Scope) -> None:
    verbs = [*VERBS, *scope.library["events"]]
    keys = sorted(node.pairs(), key=_companions().__contains__)
    if node.damaged:
        return
    if not keys:
        scope.error("missing-key", node, "This action is empty.", f"Start it with {listed(verbs)}.")
        return
    key = node.pairs()[keys[0]].key
    help: str | Fix = f"The actions are {listed(VERBS, 'and', 30)}, and the name of any event."
    first, _, rest = key.raw.partition(" ")
    if rest and _verb(first, scope):
        help, verbs = f"Put a colon after the first word: `{first}: {rest}`.", []
        if node.key is node:
            help = fixes.replace(key.place, first, f"{first}:", help)
    elif cure := punctuation_cure(key) or _named_entry_cure(node.pairs()[keys[0]], scope):
        help, verbs = cure, []
    elif guess := meant_key(key.raw, verbs):
        help, verbs = fixes.did_you_mean(key.place, key.raw, guess), []
    message = f"There is no action or event called `{key.raw:.60}`."
    sections = ("events", "conditions")
    scope.library.unknown(key.place, keys[0], message, verbs, help, sections=sections)


def _named_entry_cure(node: Node, scope: Scope) -> Fix | None:
    """For an action that is just the name of a condition or a value, as in `some-id: 1`."""
    if roll := scope.library.find(("rolls",), f"{node.key.raw}.{node.raw}"):
        return fixes.rewrite_pair(node, f"check: {roll.id}")
    entry = scope.library.find(("conditions", "values", "tables"), node.key.raw)
    if entry is None or not node.is_scalar:
        return None
    if entry.section == "values":
        return fixes.rewrite_pair(node, f"change: {entry.id}\nby: {node.raw or 1}")
    action = f"{'table' if entry.section == 'tables' else 'inflict'}: {entry.id}"
    if node.value is None:
        return fixes.rewrite(node.key, f"{{{action}}}")
    if entry.section == "conditions" and node.raw.lower() not in ("1", "true", "yes"):
        action += f"\n{'duration' if ' ' in node.raw else 'stage'}: {node.raw}"
    return fixes.rewrite_pair(node, action)
