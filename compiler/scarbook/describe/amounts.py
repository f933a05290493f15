"""Formulas that give a number, a name or a time, as noun phrases."""

from __future__ import annotations

import re
from fractions import Fraction

from scarbook.describe import clauses, grammar
from scarbook.describe.markup import Data, capital, clean
from scarbook.describe.scene import YOU, Scene, character, the, wording
from scarbook.lower.kinds import Tree, constant, subtrees

_MULTIPLES = {2: "twice", Fraction(1, 2): "half"}
_SHARES = {Fraction(1, 3): "a third", Fraction(2, 3): "two thirds", Fraction(1, 4): "a quarter"}
_ROLLED = {
    "roll.total": "the total",
    "roll.natural": "the natural roll",
    "roll.margin": "the margin",
    "roll.dc": "the DC",
    "roll.bonus": "the bonus",
    "roll.faces": "the dice",
}
_SELF = {"stage": "its stage", "variant": "its form", "by": "its source", "id": "it"}
_NOTATION = frozenset(("dice", "sum", "+", "-", "*"))


def amount(tree: Tree, scene: Scene, section: str | None = None) -> str:
    """Where the formula gives the id of an entry, `section` says of which kind."""
    if (fixed := constant(tree)) is not None:
        return grammar.number(fixed)
    match tree:
        case None:
            return "nothing"
        case bool():
            return "yes" if tree else "no"
        case str():
            known = section and tree in scene.table[section]
            return scene.name(section, tree) if section and known else word(tree)
        case ["sum" | "fold", inner] | ["else", inner, 0]:
            return amount(inner, scene, section)
        case ["if", ["==", _, None], None, ["list", inner]]:
            return amount(inner, scene, section)
        case ["else", first, second]:
            return f"{amount(first, scene, section)} (or else {amount(second, scene, section)})"
        case ["if", test, then, otherwise]:
            first, second = amount(then, scene, section), amount(otherwise, scene, section)
            return f"{first} if {clauses.clause(test, scene)}, otherwise {second}"
        case ["list", *items]:
            return grammar.listing([amount(item, scene, section) for item in items])
        case ["name", named, inner]:
            return amount(inner, scene, named)
        case ["join", *_]:
            return filled(tree, scene)
        case ["of", person, inner]:
            return amount(inner, scene.turned_to(amount(person, scene)), section)
    return (
        _looked_up(tree, scene)
        or _timed(tree, scene)
        or _dice(tree, scene)
        or _arithmetic(tree, scene)
        or "whether " + clauses.clause(tree, scene)
    )


def word(text: str) -> str:
    return clean(text) if " " in text else grammar.spaced(text) or clean(text)


def is_notation(tree: Tree) -> bool:
    """Whether it reads like `3` or `2d6 + 1`, and so can stand before a noun."""
    return constant(tree) is not None or all(node[0] in _NOTATION for node in subtrees(tree))


def opposite(tree: Tree) -> Tree:
    """The formula without its minus sign, or None if it has none."""
    if (fixed := constant(tree)) is not None:
        return None if fixed >= 0 else -tree if type(tree) is int else ["/", -tree[1], tree[2]]
    match tree:
        case ["-", 0, inner] | ["*", -1, inner] | ["*", inner, -1]:
            return inner
        case ["*" | "/" as op, left, right] if (size := opposite(left)) is not None:
            return [op, size, right]
        case ["*", left, right] if (size := opposite(right)) is not None:
            return ["*", left, size]
    return None


def operand(tree: Tree, scene: Scene, loose: tuple[str, ...] = ("+", "-", "if")) -> str:
    while type(tree) is list and (tree[0] == "sum" or (tree[0] == "else" and tree[2] == 0)):
        tree = tree[1]
    text = amount(tree, scene)
    needs_brackets = type(tree) is list and tree[0] in loose and constant(tree) is None
    return f"({text})" if needs_brackets else text


def field_of(name: str, scene: Scene) -> tuple[Data, Data]:
    """The event that a field belongs to, and the field. Either may be empty."""
    event = scene.event or {}
    if name not in event.get("fields", ()) and name not in event.get("derived", ()):
        event = scene.fields.get(name, event)
    return event, event.get("fields", {}).get(name, {})


def variable(name: str, scene: Scene) -> str:
    words = clean(scene.vars[name]["name"]) if name in scene.vars else grammar.spaced(name)
    return the(words) if words.count(" ") > 1 or the(words) == words else "its " + words


def _looked_up(tree: Tree, scene: Scene) -> str | None:
    match tree:
        case ["value", id] if scene.table["values"][id]["type"] != "flag":
            return scene.owned(scene.name("values", id))
        case ["bonus", id]:
            return scene.owned(scene.name("rolls", id) + " bonus")
        case ["event", "who"]:
            return scene.target
        case ["event", name]:
            event, field = field_of(name, scene)
            if field.get("type") == "character":
                return YOU if name == scene.role else character(field["name"])
            if name != "ongoing" and (field or event["derived"][name])["type"] != "flag":
                given = scene.retold(wording(event, "event." + name))
                return given or the(field.get("name") or grammar.spaced(name))
        case ["let", name] if name != "roll.success":
            return _ROLLED.get(name) or the(grammar.spaced(name))
        case ["var", name] if scene.vars.get(name, {}).get("type") != "flag":
            return variable(name, scene)
        case ["self", member]:
            return _SELF[member]
        case ["who"]:
            return scene.who
        case ["other"]:
            return scene.other
        case ["fitting", tag]:
            return f"the {scene.kind([tag])} that fits"
        case ["stage", key] if key.startswith("tags."):
            return f"the stage of {scene.owned('worst ' + scene.kind([key[5:]]))}"
        case ["stage", key]:
            return scene.owned(f"stage of {scene.source(key)}")
        case ["count" | "marked", *_]:
            return f"the number of {clauses.instances(tree, scene)} {scene.says('have')}"
    return None


def _timed(tree: Tree, scene: Scene) -> str | None:
    units = scene.table["units"]
    match tree:
        case ["time", count, id]:
            unit = clean(units[id]["name" if count == 1 else "plural"])
            if is_notation(count):
                return f"{amount(count, scene)} {unit}"
            return f"a number of {unit} equal to {amount(count, scene)}"
        case ["//", [clock], ["time", 1, id]]:
            since = "it has lasted" if clock == "elapsed" else "since play began"
            return f"the number of {clean(units[id]['plural'])} {since}"
        case ["%", ["//", ["clock"], ["time", 1, id]], int(count)]:
            whole = [u for u in units.values() if u["length"] == count * units[id]["length"]]
            return f"the {units[id]['name']} of the {whole[0]['name']}" if whole else None
    return None


def _dice(tree: Tree, scene: Scene) -> str | None:
    match tree:
        case ["dice", count, sides, explodes]:
            kind = "exploding " * explodes
            if type(count) is int and type(sides) is int:
                return f"{kind}{grammar.number(count)}d{sides}"
            if type(sides) is int:
                return f"a number of {kind}d{sides}s equal to {operand(count, scene)}"
            dice = grammar.a(kind + "die") if count == 1 else f"{operand(count, scene)} {kind}dice"
            return f"{dice} with sides equal to {operand(sides, scene)}"
        case ["highest" | "lowest" as end, pool, keep]:
            kept = "" if keep == 1 else " " + operand(keep, scene)
            return f"the {end}{kept} of {operand(pool, scene)}"
        case ["hits", pool, least]:
            among = "" if pool[0] == "let" else f" among {operand(pool, scene)}"
            return f"the number of dice showing {operand(least, scene)} or more{among}"
    return None


def _arithmetic(tree: Tree, scene: Scene) -> str | None:
    tight = ("+", "-", "if", "*", "/", "//", "%")
    match tree:
        case ["-", 0, inner]:
            return "minus " + operand(inner, scene)
        case ["+" | "-", _, _]:
            terms = []
            while type(tree) is list and tree[0] in ("+", "-") and tree[1] != 0:
                op, tree, term = tree
                if (size := opposite(term)) is not None:
                    op, term = "+" if op == "-" else "-", size
                loose = ("if",) if op == "+" else ("+", "-", "if")
                terms.append(f" {'+' if op == '+' else '−'} {operand(term, scene, loose)}")
            return operand(tree, scene, ("if",)) + "".join(reversed(terms))
        case ["*", left, right]:
            for factor, rest in ((left, right), (right, left)):
                if (fixed := constant(factor)) is not None and (fixed < 1 or not is_notation(rest)):
                    return _multiple(fixed, operand(rest, scene))
            return f"{operand(left, scene)} × {operand(right, scene, tight)}"
        case ["/", left, 2 | 3 | 4 as parts]:
            return _multiple(Fraction(1, parts), operand(left, scene))
        case ["/", left, right]:
            return f"{operand(left, scene)} ÷ {operand(right, scene, tight)}"
        case ["//", left, right]:
            return amount(["floor", ["/", left, right]], scene)
        case ["%", left, right]:
            return f"the remainder of {operand(left, scene)} ÷ {operand(right, scene, tight)}"
        case ["floor" | "ceil" as op, inner]:
            return f"{amount(inner, scene)} (rounded {'down' if op == 'floor' else 'up'})"
        case ["abs", ["-", left, right]]:
            return f"the difference between {operand(left, scene)} and {operand(right, scene)}"
        case ["abs", inner]:
            return f"{operand(inner, scene)} (ignoring any minus sign)"
        case ["min" | "max" as op, *items]:
            return _extreme(op, items, scene)
    return None


def _multiple(factor: int | Fraction, text: str) -> str:
    if factor == 1:
        return text
    if factor in _MULTIPLES:
        return f"{_MULTIPLES[factor]} {'of ' * (factor < 1 and text[0] in '(0123456789')}{text}"
    if 0 < factor < 1 and (factor in _SHARES or 100 % factor.denominator == 0):
        return f"{_SHARES.get(Fraction(factor)) or f'{factor * 100}%'} of {text}"
    return f"{grammar.number(factor)} × {text}"


def _extreme(op: str, items: list[Tree], scene: Scene) -> str:
    limits = [item for item in items if constant(item) is not None]
    if len(items) == 2 and len(limits) == 1:
        rest = items[0] if items[1] is limits[0] else items[1]
        limit = f"at {'least' if op == 'max' else 'most'} {amount(limits[0], scene)}"
        return remarked(operand(rest, scene, ("if",)), limit)
    end = ("high" if op == "max" else "low") + ("er" if len(items) == 2 else "est")
    return f"the {end} of {grammar.listing([operand(item, scene) for item in items])}"


def remarked(text: str, remark: str) -> str:
    """Adds a remark in brackets, or to the one that is there."""
    if text.endswith(")") and text[text.rfind("(") :].startswith(("(rounded ", "(at ")):
        return f"{text[:-1]}, {remark})"
    return f"{text} ({remark})"


def filled(template: Tree, scene: Scene) -> str:
    """A prompt, with each formula in words. Prompts speak of the character, not to them."""
    if type(template) is str:
        return capital(clean(template))
    who, other, target = (
        "the character" if person == YOU else person
        for person in (scene.who, scene.other, scene.target)
    )
    scene = scene._replace(who=who, other=other, target=target, role=None)
    text = ""
    for part in template[1:]:
        if type(part) is str:
            text += re.sub(r"\s+", " ", part)
        elif part is not None:
            words = amount(part, scene)
            words = words if is_notation(part) or part[0] == "name" else f"[{words}]"
            text += capital(words) if text.endswith((". ", "! ", "? ")) else words
    return capital(text)
