"""Formulas that give yes or no, as clauses."""

from __future__ import annotations

from functools import reduce

from scarbook.describe import amounts, grammar
from scarbook.describe.markup import Data, clean, mention, plain
from scarbook.describe.scene import YOU, Scene, part_names, wording
from scarbook.lower.kinds import Tree, constant, subtrees
from scarbook.lower.operators import both, either, negate

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_RELATIONS = {
    "==": "{}",
    "!=": "not {}",
    "<": "less than {}",
    "<=": "at most {}",
    ">": "more than {}",
    ">=": "at least {}",
}
_TO_NUMBERS = _RELATIONS | {"<=": "{} or less", ">=": "{} or more"}
_SECTIONS = {"condition": "conditions", "penalty": "penalties"}


def terms(tree: Tree, op: str = "and") -> list[Tree]:
    """The operands of a run of `and` or `or`, less the checks that the others imply."""
    found, waiting = [], [tree]
    while waiting:
        if type(node := waiting.pop()) is list and node[0] == op:
            waiting += node[:0:-1]
        else:
            found.append(node)
    if op == "and" and len(found) > 1:
        tests = (t for t in found if type(t) is list and t[0] not in ("!=", "not", "or"))
        implied = [["!=", node, None] for test in tests for node in subtrees(test)]
        return [term for term in found if term not in implied]
    return found


def all_of(trees: list[Tree]) -> Tree:
    return reduce(both, trees, True)


def settled(tree: Tree, scene: Scene) -> Tree:
    """The test, without the variables that are the same for every instance of this condition."""
    match tree if scene.known else None:
        case ["var", name]:
            return scene.known.get(name, tree)
        case ["not", inner]:
            return negate(settled(inner, scene))
        case ["and" | "or" as op, left, right]:
            return (both if op == "and" else either)(settled(left, scene), settled(right, scene))
    return tree


def proviso(tree: Tree, scene: Scene, word: str = "if") -> str:
    """`if …`, `while …` or `unless …`; nothing if it always holds."""
    if tree is True:
        return ""
    if type(tree) is list and tree[0] == "not":
        denial = clause(tree, scene)
        if " not " in denial or " cannot " in denial:
            return "unless " + clause(tree[1], scene)
    return f"{word} {clause(tree, scene)}"


def clause(tree: Tree, scene: Scene, true: bool = True) -> str:
    """Says that the formula holds or, if not `true`, that it does not."""
    match tree:
        case ["not", inner]:
            return clause(inner, scene, not true)
        case ["and" | "or" as op, *_]:
            return _joined(terms(tree, op), (op == "and") == true, scene, true)
        case ["else", inner, False] | ["==", inner, True] | ["!=", inner, False] if _is_flag(tree):
            return clause(inner, scene, true)
        case ["==", inner, False] | ["!=", inner, True]:
            return clause(inner, scene, not true)
        case ["else", first, second]:
            return clause(["or", first, second], scene, true)
        case ["if", test, then, otherwise]:
            either_way = either(both(test, then), both(negate(test), otherwise))
            return clause(either_way, scene, true)
        case ["of", person, inner]:
            return clause(inner, scene.turned_to(amounts.amount(person, scene)), true)
        case [str(op), left, right] if op in _OPPOSITE:
            return _compared(op if true else _OPPOSITE[op], left, right, scene)
        case ["in", item, ["list", *items]]:
            choices = grammar.listing([choice(item, each, scene) for each in items], "or")
            return _is(item, "not " * (not true) + choices, scene)
        case ["in", item, ["let", "roll.faces"]]:
            return f"{'a' if true else 'no'} die shows {amounts.amount(item, scene)}"
        case ["in", item, items]:
            among = f"{'not ' * (not true)}among {amounts.amount(items, scene)}"
            return f"{choice(items, item, scene)} is {among}"
        case ["has", key]:
            return scene.says(_denied(scene.having(key), true))
        case ["during", id]:
            return f"it is {'not ' * (not true)}{during(id, scene)}"
        case ["let", "roll.success"]:
            return "the roll succeeds" if true else "the roll fails"
        case [str(), str()]:
            return _flag(tree, scene, true)
    return "this always holds" if bool(tree) == true else "this never holds"


def _is_flag(tree: Tree) -> bool:
    return type(tree[2]) is bool


def _denied(phrase: str, true: bool) -> str:
    return (
        phrase if true else "are not" + phrase[3:] if phrase[:4] == "are " else "do not " + phrase
    )


def _joined(parts: list[Tree], is_and: bool, scene: Scene, true: bool) -> str:
    if true and all(type(part) is list and part[0] == "during" for part in parts) and not is_and:
        return "it is " + grammar.alternatives([during(part[1], scene) for part in parts])
    texts = [clause(part, scene, true) for part in parts]
    if len(texts) == 1:
        return texts[0]
    mixed = " or " if is_and else " and "
    nested = [type(part) is list and part[0] in ("and", "or", "not", "if") for part in parts]
    if any(inner and mixed in text for inner, text in zip(nested, texts, strict=True)):
        if not is_and:
            return ", or ".join(texts)
        texts = [
            "either " * (inner and mixed in text) + text
            for inner, text in zip(nested, texts, strict=True)
        ]
        return ", and ".join(texts)
    return grammar.listing(texts, "and" if is_and else "or")


def during(id: str, scene: Scene) -> str:
    event = scene.table["events"][id]
    phrase = wording(event, "during")
    return naming(event, phrase) if phrase else "during " + scene.name("events", id)


def naming(event: Data, phrase: str) -> str:
    """The phrase, with the event's name in it made a mention."""
    before, name, after = f" {phrase} ".partition(f" {grammar.lowered(event['name'])} ")
    if not name:
        return phrase
    return f"{before} {mention('events', event['id'], name.strip())} {after}".strip(" ")


def _flag(tree: Tree, scene: Scene, true: bool) -> str:
    op, name = tree
    yes = no = ""
    words, subject = grammar.spaced(name), "it is"
    if op in ("fact", "value"):
        entry = scene.table[op + "s"][name]
        words, no, subject = entry["name"], wording(entry, "not"), "you are"
        if op == "fact" and (words != grammar.spaced(name) or grammar.is_clause(words)):
            yes = words
        elif op == "fact":
            yes, no = f"“{words}” applies", no or f"“{words}” does not apply"
    elif op == "event":
        event, field = amounts.field_of(name, scene)
        yes, no = wording(event, f"event.{name}"), wording(event, f"not event.{name}")
        words = clean(field.get("name", words))
        if event:
            subject = f"the {grammar.lowered(event['name'])} is"
    elif op == "var" and name in scene.vars:
        words = clean(scene.vars[name]["name"])
    yes = yes or (words if grammar.is_clause(words) else f"{subject} {words}")
    text = scene.retold(yes if true else no or grammar.negated(yes))
    return mention(op + "s", name, text) if op in ("fact", "value") else text


def choice(subject: Tree, tree: Tree, scene: Scene) -> str:
    """`tree`, as one of the things that `subject` can be."""
    subject = subject[1] if type(subject) is list and subject[0] == "fold" else subject
    declared: Data = {}
    match subject:
        case ["event", name]:
            declared = amounts.field_of(name, scene)[1]
        case ["var", name]:
            declared = scene.vars.get(name, {})
        case ["self", "id"] | ["fitting", _] | ["let", _]:
            declared = {"type": "condition"}
    return typed(declared, tree, scene)


def typed(declared: Data, tree: Tree, scene: Scene) -> str:
    """What a field or variable is given."""
    phrase = wording(declared, f"word.{tree}") if type(tree) is str else ""
    return phrase or amounts.amount(tree, scene, _SECTIONS.get(declared.get("type", "")))


def instances(tree: Tree, scene: Scene, many: bool = True) -> str:
    """What `count` or `marked` counts."""
    op, key, stage = (*tree, None)[:3]
    section, _, id = key.partition(".")
    noun = (
        scene.kind([id], many) if section == "tags" else f"case{'s' * many} of {scene.source(key)}"
    )
    if stage is None:
        return "marked " * (op == "marked") + noun
    name = scene.about(scene.table[section][id]).stage_name(stage) if type(stage) is int else None
    return f"{name} {noun}" if name else f"{noun} at stage {amounts.amount(stage, scene)}"


def _is(subject: Tree, rest: str, scene: Scene) -> str:
    text = amounts.operand(subject, scene, ("if",))
    return f"{text} {verb(subject, text, scene)} {rest}"


def verb(tree: Tree, text: str, scene: Scene) -> str:
    """`is` or `are`, for a formula and its words."""
    if (
        type(tree) is list
        and tree[0] == "value"
        and wording(scene.table["values"][tree[1]], "plural")
    ):
        return "are"
    is_name = type(tree) is list and tree[0] in ("value", "var", "event", "let")
    return "are" if text == YOU or (is_name and grammar.is_plural(plain(text))) else "is"


def _compared(op: str, left: Tree, right: Tree, scene: Scene) -> str:
    if type(left) is not list or constant(left) is not None:
        op, left, right = _MIRRORED.get(op, op), right, left
    if right is None:
        return _present(left, scene, op == "!=")
    if type(right) is int and (said := _counted(op, left, right, scene)):
        return said
    relation = (_RELATIONS if constant(right) is None else _TO_NUMBERS)[op]
    return _is(left, relation.format(choice(left, right, scene)), scene)


def _present(tree: Tree, scene: Scene, true: bool) -> str:
    text = amounts.amount(tree, scene)
    if tree[0] == "event" and (phrase := wording(amounts.field_of(tree[1], scene)[1], "any")):
        return f"there is {'no ' * (not true)}{phrase}"
    if text.startswith("the ") and tree[0] != "of":
        return "there is " + (grammar.a(text[4:]) if true else "no " + text[4:]).replace(
            "an other", "another"
        )
    return _is(tree, "known" if true else "not known", scene)


def _counted(op: str, left: Tree, count: int, scene: Scene) -> str | None:
    """Comparisons with a number that have a more natural form than `this is that`."""
    op, count = {">": (">=", count + 1), "<": ("<=", count - 1)}.get(op, (op, count))
    none, some = count == 0 and op in ("==", "<="), (op, count) in ((">=", 1), ("!=", 0))
    match left:
        case ["else", inner, 0]:
            return _counted(op, inner, count, scene)
        case ["count" | "marked", *_] if op != "!=" or some:
            noun = instances(left, scene, many=not some and (op, count) != ("==", 1))
            size = "no" if none else _TO_NUMBERS[op].format(count).replace("less", "fewer")
            return scene.says("have " + (grammar.a(noun) if some else f"{size} {noun}"))
        case ["stage", key] if none or some:
            return clause(["has", key], scene, some)
        case ["stage", key]:
            section, _, id = key.partition(".")
            what = "worst " + scene.kind([id]) if section == "tags" else scene.source(key)
            names = part_names(scene.table[section][id]["stages"])
            return f"{scene.owned(what)} is {_at_stage(op, count, names)}"
        case ["self", "stage"]:
            return "it is " + _at_stage(op, count, scene.stages)
        case ["self", "variant"] if op in ("==", "!=") and 0 < count <= len(scene.variants):
            return f"its form is {_RELATIONS[op].format(scene.variants[count - 1] or count)}"
        case ["//", ["elapsed"], ["time", 1, unit]] if op == ">=":
            return "it has lasted " + amounts.amount(["time", count, unit], scene)
    return None


def _at_stage(op: str, stage: int, names: tuple[str | None, ...]) -> str:
    name = names[stage - 1] if 0 < stage <= len(names) else None
    more = {">=": " or worse" * (stage != len(names)), "<=": " or better" * (stage != 1)}
    return f"{'not ' * (op == '!=')}{name or f'at stage {stage}'}{more.get(op, '')}"
