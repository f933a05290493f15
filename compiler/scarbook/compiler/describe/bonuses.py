"""What an effect falls on, and what it adds: `−1 to attacks for each scar`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scarbook.compiler.describe import amounts, grammar
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.arithmetic import operand
from scarbook.compiler.describe.items import line
from scarbook.compiler.describe.logic import bare, is_notation, signed
from scarbook.compiler.describe.phrases import Words, glued, listing, say, separated
from scarbook.compiler.describe.quantities import Rate, rate
from scarbook.compiler.describe.scene import Scene, roll_name, wording
from scarbook.table.conditions import Effect
from scarbook.table.entries import Line
from scarbook.table.formulas import Call, Formula, Read


def targets(
    affects: Sequence[str], scene: Scene, penalties: Mapping[str, str | None] | None = None
) -> Words:
    """`attacks, and Strength and Wisdom saves`. Each mentions its penalty, if it has one."""
    table = scene.table
    families: dict[str, dict[str, str]] = {}  # by the noun that they share: ids and names
    for id in affects:
        name = roll_name(table.rolls[id], True) if id in table.rolls else table.values[id].name
        name = name.removeprefix("all ") if affects[1:] else name
        is_qualified = id in table.rolls and " " in name and not wording(table.rolls[id], "plural")
        families.setdefault(name.split()[-1] if is_qualified else "", {})[id] = name
    # Plain names go first: in `Keen rolls and dodges`, the proper name would seem to cover both.
    plain = [{id: name} for id, name in families.pop("", {}).items()]
    plain.sort(key=lambda group: any(id in table.rolls and " " in group[id] for id in group))
    groups = [*plain, *families.values()]
    has_value = any(id in table.values for id in affects)
    if has_value and families and len(groups[len(plain)]) > 1:  # it would seem to share their noun
        groups = [*families.values(), *plain]
    worded = []
    for group in groups:
        names = []
        for id, name in zip(group, grammar.elided(list(group.values())), strict=True):
            section = "rolls" if id in table.rolls else "values"
            penalty = penalties.get(id) if penalties else None
            names.append(scene.name("penalties" if penalty else section, penalty or id, name))
        worded.append(listing(names))
    if len(groups) > 1 and any(len(group) > 1 for group in groups):
        return say(separated(", ", worded[:-1]), ",", "and", worded[-1])
    return listing(worded)


def added(formula: Formula, what: Words, affects: Sequence[str], scene: Scene) -> Words:
    sign, size = signed(formula, "+", "−")
    changed = {scene.modified(id) for id in affects}
    is_pool = changed == {"dice"} and isinstance(size, int)
    if changed in ({"dice"}, {"target"}) and not is_pool:
        what = say("the number of dice" if "dice" in changed else "the target number", "for", what)
    if steady := stepped(size, sign, scene):
        step = say(scene.have, glued(sign, amount(steady.size, scene)))
        if is_pool:
            return say(step, "die" if size == 1 else "dice", "on", what)
        if steady.is_per_stage:  # not to be lost after a list
            return say(step, "per", scene.it.stage_word, "to", what)
        return say(step, "to", what, steady.for_each)
    if not all(id in scene.table.values for id in affects):
        if sign == "+":
            return say("add", amount(size, scene), "to", what)
        return say("you take a penalty to", what, "equal to", amount(size, scene))
    by = amount(size, scene)
    if multiple := rate(size, scene, of_any_size=True):
        by = say(operand(multiple.size, scene), multiple.for_each)
    verb = "are" if affects[1:] else amounts.verb(Read("value", affects[0]), scene)
    return say("your", what, verb, "increased by" if sign == "+" else "reduced by", by)


def stepped(size: Formula, sign: str, scene: Scene) -> Rate | None:
    """A size that can stand before what it changes, and what follows: `2` and `for each stage`."""
    match size := bare(size):
        case Call("+" | "-"):
            return None
        case _ if is_notation(size):
            return Rate(size, "")
        case _ if steady := rate(size, scene):
            return steady
        case Call("min" | "max" as op, (int(limit), inner) | (inner, int(limit))):
            steady = stepped(inner, sign, scene)
            return steady and steady.within(
                f"{'up to' if op == 'min' else 'at least'} {sign}{limit}"
            )
    return None


class Modifier(NamedTuple):
    """An effect or a penalty, and its lines when it stands alone."""

    lines: Sequence[Line]
    effect: Effect | None = None  # if that is all there is to it
    penalty: str | None = None

    @property
    def flat(self) -> tuple[int, tuple[str, ...]]:
        """Its size and what it affects, if it could share a sentence."""
        match self.effect:
            case Effect(op="add", amount=int(size), when=True, against=False, group=None, text=""):
                return size, self.effect.affects
        return 0, ()


def joined(modifiers: list[Modifier], scene: Scene) -> list[Line]:
    """Makes one sentence of flat modifiers of one size: `−1 to this, that and the other`."""
    groups: dict[object, list[Modifier]] = {}
    reached: dict[int, set[str]] = {}
    for place, modifier in enumerate(modifiers):
        size, affects = modifier.flat
        reach = {id for wide in affects for id in scene.influences.narrower.get(wide, [wide])}
        # Two that fall on the same roll add up, which one sentence would hide.
        if reach and reached.setdefault(size, set()).isdisjoint(reach):
            reached[size] |= reach
            groups.setdefault(size, []).append(modifier)
        else:
            groups["alone", place] = [modifier]
    return [each for group in groups.values() for each in _as_one(group, scene)]


def _as_one(group: list[Modifier], scene: Scene) -> list[Line]:
    penalties = {id: modifier.penalty for modifier in group for id in modifier.flat[1]}
    ids = list(penalties)
    values = [scene.table.values.get(id) for id in ids]
    has_own_words = any(wording(it, "unit") or wording(it, "do") for it in values)
    if len(group) == 1 or has_own_words or len(set(map(scene.modified, ids))) > 1:
        return [each for modifier in group for each in modifier.lines]
    return [line("effect", added(group[0].flat[0], targets(ids, scene, penalties), ids, scene))]
