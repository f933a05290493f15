"""The idioms of rulebooks, each as it was meant and not as it was lowered."""

from collections import Counter
from typing import assert_never

from scarbook.compiler.describe import actions, changes, counts, grammar, outcomes, stores, timing
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.effects import effect_clause
from scarbook.compiler.describe.items import Item, Weight, under
from scarbook.compiler.describe.logic import is_notation, signed
from scarbook.compiler.describe.phrases import Words, bracketed, listing, say, separated
from scarbook.compiler.describe.quantities import is_countable, so_many
from scarbook.compiler.describe.scene import Scene
from scarbook.table.actions import If, Inflict, Store
from scarbook.table.idioms import (
    Absorbing,
    AnyIdiom,
    Bookkeeping,
    ByDegree,
    Counted,
    Given,
    Overflowing,
    Passing,
    Restaging,
    Series,
    Spending,
    TakenBack,
    Ticking,
    TiedChange,
)
from scarbook.table.turns import turn_in


def idiom_items(idiom: AnyIdiom, scene: Scene) -> list[Item]:
    match idiom:
        case Counted():
            return counts.counted(idiom, scene)
        case Series():
            return outcomes.series(idiom, scene)
        case ByDegree():
            return outcomes.branches(idiom.side, [If(test=True, then=(), meaning=idiom)], scene)
        case Restaging():
            return [actions.restaging(idiom.select, idiom.pick, idiom.stages, scene)]
        case Given():
            return [_given(idiom, scene)]
        case Passing():
            return [_passing(idiom, scene)]
        case TakenBack():
            return [_taken_back(idiom, scene)]
        case TiedChange():
            (change,) = actions.steps([idiom.change], scene)
            way, _ = signed(idiom.change.value, "increase", "reduction")
            return [change.plus(";", f"the {way} lasts", f"until {scene.named} ends")]
        case Spending():
            return _spending(idiom, scene)
        case Overflowing():
            return _overflowing(idiom, scene)
        case Ticking():
            return _ticking(idiom, scene)
        case Absorbing():
            return _absorbing(idiom, scene)
        case Bookkeeping():
            return []
        case _:
            assert_never(idiom)


def _given(idiom: Given, scene: Scene) -> Item:
    item = changes.inflicted(idiom.inflict, scene)
    given = scene.table.conditions.get(str(idiom.inflict.condition))
    rest: Words = f"until {scene.named} ends"
    if given and given.again == "worsen" and not (idiom.until or idiom.after):
        return item.plus(",", "which lasts", rest)
    if idiom.until:
        ends = [timing.until(scene.table.events[id], scene) for id in idiom.until]
        rest = say("or until" if idiom.inflict.duration else "until", listing(ends, "or"))
    elif idiom.after and idiom.after.time is not None:
        rest = say(amount(idiom.after.time, scene), "later")
        if idiom.inflict != Inflict(condition=idiom.inflict.condition):
            return under(rest, [item], Weight.SENTENCES)
    elif idiom.after:
        rest = counts.at_its_end(idiom.after, scene)
    return item.plus(rest)


def _passing(idiom: Passing, scene: Scene) -> Item:
    ends: list[Words] = []
    if turn := turn_in(idiom.duration):
        ends.append(turn.words)
    elif idiom.duration is not None:
        ends.append(say("for", amount(idiom.duration, scene)))
    ends += [say("until", timing.until(scene.table.events[id], scene)) for id in idiom.until]
    clauses = [effect_clause(effect, scene) for effect in idiom.effects]
    return Item(say(listing(clauses), listing(ends, "or")), is_statement=True)


def _taken_back(idiom: TakenBack, scene: Scene) -> Item:
    if idiom.stages is not None and scene.table.conditions[idiom.condition].stages:
        return changes.losing(idiom.stages, idiom.condition, scene).plus("gained in this way")
    name = scene.name("conditions", idiom.condition)
    return scene.undergoes("lose any", name, f"that {scene.named} caused")


def _spending(idiom: Spending, scene: Scene) -> list[Item]:
    value = scene.table.values[idiom.value]
    name, deed = value.name, "lost" if idiom.in_part else "spent"
    lets = {**scene.lets, "the spent": "the amount " + deed, "the excess": "the shortfall"}
    inner, size = scene._replace(lets=lets), amount(idiom.amount, scene)
    what: Words = say(scene.name("values", value.id), "equal to", size)
    if is_countable(value):
        what = so_many(idiom.amount, name, scene)
        inner = inner._replace(counted={"the spent": f"{grammar.singular(name)} {deed}"})
    elif is_notation(idiom.amount):
        what = say(size, name)
    then, otherwise = actions.steps(idiom.then, inner), actions.steps(idiom.otherwise, inner)
    short = say("if", scene.says("have"), "too few" if grammar.is_plural(name) else "too little")
    if idiom.in_part:
        lose = scene.undergoes("lose", what, ",", "up to all that", scene.says("have"))
        return [lose, *then, *([under(short, otherwise)] if otherwise else [])]
    spend, can = scene.does("spend", what), say("if", scene.says("can"))
    if idiom.refuses:
        return [scene.undergoes("must spend", what), *then]
    if not then and not otherwise:
        return [spend.plus(can)]
    paid = under(can, [spend, *then])._replace(is_test=True)
    return [paid, under("otherwise", otherwise, Weight.SENTENCES)] if otherwise else [paid]


def _overflowing(idiom: Overflowing, scene: Scene) -> list[Item]:
    change = Store(kind="value", name=idiom.value, value=idiom.by, relative=True)
    value, found = scene.table.values[idiom.value], [stores.stored(change, scene)]
    side, _ = signed(idiom.by, "above", "below")
    bound = value.max if side == "above" else value.min
    past = "past its limit" if bound is None else say(side, amount(bound, scene))
    it = "them" if grammar.is_plural(value.name) else "it"
    if body := actions.steps(idiom.overflow, scene):
        found.append(under(say("if that would take", it, past), body, Weight.SENTENCES))
    return found


def _ticking(idiom: Ticking, scene: Scene) -> list[Item]:
    boxes = [
        say(scene.name("conditions", id), bracketed(f"{grammar.spelled(n)} boxes" if n > 1 else ""))
        for id, n in Counter(idiom.boxes).items()
    ]
    usable = boxes[idiom.start - 1 :] if isinstance(idiom.start, int) else boxes
    tick = scene.does("tick", "the first free box of" if idiom.boxes[1:] else "", listing(usable))
    full = "if no box is free" if idiom.boxes[1:] else "if it is already ticked"
    found = [tick]
    if not isinstance(idiom.start, int):
        rungs = separated("; ", [say(str(place), ",", box) for place, box in enumerate(boxes, 1)])
        tick = scene.does("tick a box that matches", amount(idiom.start, scene), ":", rungs)
        tick = tick.plus(".", "If those are full, move up to the next free box")
        found = [tick._replace(weight=Weight.SENTENCES)]
    otherwise = actions.steps(idiom.otherwise, scene) or [Item("nothing happens")]
    return found if idiom.refuses else [*found, under(full, otherwise)]


def _absorbing(idiom: Absorbing, scene: Scene) -> list[Item]:
    sizes = [say(scene.name("conditions", id), f"({size})") for id, size in idiom.sizes.items()]
    total = say("adding up to at least", amount(idiom.amount, scene))
    choice = say("any of", listing(sizes), "that", scene.says("do"), "not have yet,", total)
    found = [scene.does("take", choice)._replace(weight=Weight.CONDITIONAL)]
    if body := actions.steps(idiom.otherwise, scene):
        found.append(under(say("if", scene.says("take"), "none"), body))
    return found
