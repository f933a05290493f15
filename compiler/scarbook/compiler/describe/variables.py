"""A condition's variables: which are fixed, and how each starts."""

from collections.abc import Iterator

from scarbook.compiler.describe import amounts, clauses, grammar
from scarbook.compiler.describe.amounts import amount, noun, typed
from scarbook.compiler.describe.logic import is_notation, uses
from scarbook.compiler.describe.phrases import Words, listing, say, separated
from scarbook.compiler.describe.scene import Scene, Subject, possessive, tag_noun
from scarbook.table.actions import Check, Store
from scarbook.table.conditions import ConditionOrTag, Tag, Variable
from scarbook.table.entries import LineKind
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.walk import find


def with_variables(it: Subject, entry: ConditionOrTag, scene: Scene) -> Subject:
    """A number or a tag's yes/no that nothing changes is printed as what it is."""
    moving = frozenset([store.name or "" for store in find(entry, Store) if store.kind == "var"])
    tags, known = _tags(entry, scene), dict[Read, Formula]()
    for name, var in entry.vars.items():
        if name in moving or name in scene.influences.changed_vars:
            continue
        read = Read("var", name)
        if isinstance(var.default, int):
            is_own_number = type(var.default) is int and not isinstance(entry, Tag)
            if is_own_number or any(name in tag.vars for tag in tags):
                known[read] = var.default
        elif (
            is_notation(var.default)
            and uses(var.default, "dice")
            and _is_used_once(read, entry, scene)
        ):
            known[read] = var.default
    kind = next(filter(None, map(tag_noun, tags)), "condition" if it.is_adjective else "")
    whose = f"the {kind}" if kind else it.name or "this condition"
    owner = possessive(whose) if kind or not whose.endswith("s") else it.owner
    return it._replace(known=known, moving=moving, owner=owner)


def _tags(entry: ConditionOrTag, scene: Scene) -> list[Tag]:
    return [] if isinstance(entry, Tag) else [scene.table.tags[id] for id in entry.tags]


def _is_used_once(read: Read, entry: ConditionOrTag, scene: Scene) -> bool:
    """Whether a roll that is made on gaining it is only its duration, or a change to a score."""
    scores = {id for id, value in scene.table.values.items() if value.kind != "amount"}
    amounts = [effect.amount for effect in entry.base.effects if scores.issuperset(effect.affects)]
    return find([entry.duration, *amounts], Read).count(read) == find(entry, Read).count(read) == 1


def starts(
    entry: ConditionOrTag, treated: set[Read], scene: Scene
) -> Iterator[tuple[LineKind, Words]]:
    """How they start, and which its cause may set. `treated` is what treatments read."""
    needed: list[Words] = []
    adjustable = []
    worded = find([it for it in entry.base.triggers if it.text], Read)
    for name, var in entry.vars.items():
        if var.hidden:
            continue
        read = Read("var", name)
        inherited = [tag.vars[name].default for tag in _tags(entry, scene) if name in tag.vars]
        is_the_authors = read in worded and find(entry, Read).count(read) == worded.count(read)
        is_the_authors &= not isinstance(var.default, Call | Read)  # what is worked out must show
        if is_the_authors or (read in scene.it.known and uses(var.default, "dice")):
            continue
        if var.default is None and name not in scene.it.moving and read in find(entry, Read):
            needed.append(amount(read, scene))
        elif read not in scene.it.known:
            if var.default and not _is_said_where_used(read, var, entry):
                yield "trigger", _start(read, var, scene)
        elif not inherited:
            head = named.head if (named := noun(read, scene)) else name
            adjustable.append("number of " + head if grammar.is_plural(head) else head)
        elif var.default not in inherited:
            is_put_in = var.type == "number" and (read in treated or read in find(entry, Read))
            yield "trigger", "" if is_put_in else _start(read, var, scene)
    sets = [say("lists", listing(needed))] if needed else []
    sets += [say("may list a different", listing(adjustable, "or"))] if adjustable else []
    yield "cause", say("the effect that causes it", separated(", and ", sets)) if sets else ""


def _is_said_where_used(read: Read, var: Variable, entry: ConditionOrTag) -> bool:
    """True of text that it only remembers, and of a DC."""
    if isinstance(var.default, int):
        return any(check.dc == read for check in find(entry, Check))
    return var.type == "text" and isinstance(var.default, Call | Read)


def _start(read: Read, var: Variable, scene: Scene) -> Words:
    at_first = "at first," if read.name in scene.it.moving else ""
    if var.type == "flag":
        stated = clauses.clause(read, scene, var.default is not False)
        return say(at_first, stated, clauses.proviso(var.default or True, scene))
    start = typed(var, var.default, scene)
    if uses(var.default, "dice"):
        return say("when you gain it, roll", start, "for", amount(read, scene))
    then = "when you gain it" if isinstance(var.default, Call | Read) else ""
    if not (then or at_first or read in scene.it.known):
        then = "unless the effect that causes it lists another"
    said = say(amount(read, scene), amounts.verb(read, scene), start)
    return say(said, then) if then else say(at_first, said)
