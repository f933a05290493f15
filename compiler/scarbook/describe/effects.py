"""Effects, as the short phrases of a stat block."""

from __future__ import annotations

from fractions import Fraction

from scarbook.describe import clauses, grammar
from scarbook.describe.amounts import amount, is_notation, opposite
from scarbook.describe.markup import Data
from scarbook.describe.scene import Scene
from scarbook.lower.kinds import Tree, constant, subtrees

_OWN = {
    "advantage": "advantage on {}",
    "disadvantage": "disadvantage on {}",
    "fail": "you automatically fail {}",
    "succeed": "you automatically succeed on {}",
    "forbid": "you cannot make {}",
}
_AGAINST = {
    "advantage": "{} have advantage",
    "disadvantage": "{} have disadvantage",
    "fail": "{} automatically fail",
    "succeed": "{} automatically succeed",
    "forbid": "{} are impossible",
}
_FACTORS = {Fraction(1, 2): "half", Fraction(1, 4): "quarter", 2: "double", 3: "triple"}
_BOUNDS = {"set": "", "at_most": "at most ", "at_least": "at least "}


def effect_phrase(effect: Data, scene: Scene) -> str:
    """Nothing, for an effect that can never apply."""
    test = clauses.settled(effect["when"], scene)
    if test is False or not effect["affects"]:
        return ""
    rolls = [id for id in effect["affects"] if id not in scene.table["values"]]
    values = [id for id in effect["affects"] if id in scene.table["values"]]
    if not values:
        scene = scene._replace(other="the roller" if effect["against"] else "the target")
    text = _change(effect, rolls, values, scene)
    if test is not True:
        is_moment = any(node[0] in ("event", "other") for node in subtrees(test))
        text += " " + clauses.proviso(test, scene, "if" if is_moment else "while")
    return text


def stacking(effect: Data) -> str:
    if effect["group"] is None or effect["op"] not in ("add", "multiply"):
        return ""
    return f" (does not stack with other {grammar.spaced(effect['group'])} effects)"


def _change(effect: Data, rolls: list[str], values: list[str], scene: Scene) -> str:
    op, size = effect["op"], effect["amount"]
    rolled = scene.rolls(rolls) + " against you" * effect["against"] if rolls else ""
    if op == "roll":
        return (_AGAINST if effect["against"] else _OWN)[size].format(rolled)
    if values and scene.table["values"][values[0]]["type"] == "flag":
        stated = grammar.listing(
            [clauses.clause(["value", id], scene, size is not False) for id in values]
        )
        return stated if type(size) is bool else f"{stated} only if {clauses.clause(size, scene)}"
    names = [scene.name("values", id) for id in values]
    if op == "add":
        return _added(size, grammar.listing([rolled, *names] if rolls else names), scene)
    what = grammar.listing([*names, "the bonus to " + rolled] if rolls else names)
    verb = (
        "is"
        if not values
        else "are"
        if rolls or values[1:]
        else clauses.verb(["value", values[0]], what, scene)
    )
    factor = constant(size)
    if op != "multiply" or factor == 0:
        return f"{what} {verb} {_BOUNDS.get(op, '')}{amount(size, scene)}"
    if factor in _FACTORS:
        return f"{_FACTORS[factor]} {what}"
    if factor is not None and not rolls and 0 < factor < 2 and 100 % factor.denominator == 0:
        return f"{abs(factor - 1) * 100}% {'more' if factor > 1 else 'less'} {what}"
    return f"{what} {verb} multiplied by {amount(size, scene)}"


def _added(size: Tree, what: str, scene: Scene) -> str:
    less = opposite(size)
    sign, size = ("+", size) if less is None else ("−", less)
    if is_notation(size) and (type(size) is not list or size[0] not in ("+", "-")):
        return f"{sign}{amount(size, scene)} to {what}"
    match size:
        case ["*", int(step), unit] | ["*", unit, int(step)]:
            pass
        case unit:
            step = 1
    match unit:
        case ["self", "stage"]:
            return f"{sign}{step} to {what} per stage"
        case ["count" | "marked", *_]:
            return f"{sign}{step} to {what} per {clauses.instances(unit, scene, many=False)}"
    words = amount(size, scene)
    return f"add {words} to {what}" if less is None else f"subtract {words} from {what}"
