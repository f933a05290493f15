"""A roll and what follows from it: successes, failures, their degrees, and counts of them."""

from collections.abc import Sequence

from scarbook.compiler.describe import actions, clauses, counts, grammar, stores
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.items import Item, Weight, inline, sentence, under
from scarbook.compiler.describe.logic import ONLY_END, extras, is_notation, signed, uses
from scarbook.compiler.describe.phrases import Words, bracketed, listing, say, separated
from scarbook.compiler.describe.quantities import based
from scarbook.compiler.describe.scene import YOU, Scene
from scarbook.table.actions import Action, Check, End, If, Inflict, Raise
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.idioms import ByDegree, Outcome, Series
from scarbook.table.walk import find

_MOST_IN_A_PARAGRAPH = 3


def roll(ids: Sequence[str], dc: Formula, scene: Scene, many: bool = False) -> Words:
    """`DC 13 Agility check`, without its article."""
    name, *remarks = attempt(ids, dc, scene, many)
    return say(name, bracketed(separated("; ", remarks)))


def attempt(ids: Sequence[str], dc: Formula, scene: Scene, many: bool = False) -> list[Words]:
    """Its name, and then any remarks."""
    names, first = listing(scene.rolls(ids, many), "or"), scene.table.rolls[ids[0]]
    if dc is None:
        return [names]
    if first.under:
        target = call("+", first.bonus, dc) if first.bonus and first.adds else dc
        under = say("at or under", amount(target, scene))
        return [say(names, under)] if isinstance(target, Call) else [names, under]
    match dc:
        case Call("min", (int(most), it) | (it, int(most))) if parts := based(it, scene):
            return [names, say(f"DC {parts[0]},", parts[1], ",", f"up to DC {most}")]
    base, sometimes = extras(dc)
    match base, sometimes:
        case int(usual), [(int(by), test)]:
            otherwise = say("DC", amount(usual + by, scene), clauses.proviso(test, scene))
            return [say("DC", amount(usual, scene), names), say("or", otherwise)]
    ways = [(*signed(by, "harder", "easier"), test) for by, test in sometimes]
    remarks = [say(amount(n, scene), way, clauses.proviso(test, scene)) for way, n, test in ways]
    size = amount(base, scene)
    if isinstance(base, int):
        return [say("DC", size, names), *remarks]
    against = "against a DC of" if _opens_with_a_number(base) else "against a DC equal to"
    if isinstance(base, Read) and base.op == "var" and (var := scene.it.vars.get(base.name)):
        against = "against" if var.name.lower() in ("dc", "difficulty") else against
        if isinstance(var.default, int) and var.default:
            is_moving = base.name in scene.it.moving
            remarks.insert(0, f"{var.default} " + ("at first" if is_moving else "if none is given"))
    return [say(names, against, size), *remarks]


def _opens_with_a_number(formula: Formula) -> bool:
    match formula:
        case Call("+" | "-", (first, _)) | Call("if", (_, _, first)):
            return _opens_with_a_number(first)
        case Call("min" | "max", (int(), inner) | (inner, int())):
            return _opens_with_a_number(inner)
    return is_notation(formula)


def check(action: Check, scene: Scene) -> Item:
    making = scene.does("make", grammar.a(roll([action.roll], action.dc, scene)))
    failure = branches("failure", action.failure, scene)
    match action.success, action.failure:
        case [End()], _:
            return _followed(making.plus("to end it"), failure)
        case [], [Inflict() | Raise()] if scene.who == YOU and not uses(action.dc, "+", "-", "*"):
            (harm,) = actions.steps(action.failure, scene)
            return making.plus("or", harm.text)._replace(weight=Weight.CONDITIONAL)
        case [Raise() as less], [Raise() as whole] if _is_half(less, whole):
            half = say("on a success,", scene.says("take"), "half as much")
            return _followed(making, [*failure, Item(half)])
    return _followed(making, branches("success", action.success, scene) + failure)


def _is_half(less: Raise, whole: Raise) -> bool:
    halved = (whole.fields | {name: call("/", size, 2)} for name, size in whole.fields.items())
    return less.event == whole.event and less.fields in halved


def branches(
    side: str, done: Sequence[Action], scene: Scene, most: Weight = Weight.CONDITIONAL
) -> list[Item]:
    """`on a success, …`, and the same for each of its degrees."""
    degrees: Sequence[Outcome] = ()
    match done:
        case [If(meaning=ByDegree() as idiom)]:
            done, degrees = idiom.plain, idiom.outcomes
    scene = scene._replace(has_succeeded=side == "success")
    plain, found = actions.steps(done, scene), []
    for outcome in degrees:
        head, tail = say("on", grammar.a(grammar.spaced(outcome.degree))), "instead"
        if outcome.margin is not None:
            head, tail = say(f"on a {side} by {outcome.margin} or more"), "as well"
        elif pair := stores.alike(outcome.do, done):
            size = amount(signed(pair[0].value, "", "")[1], scene)
            plain = [plain[0].plus(bracketed(say(size, head)))]
            continue
        body = actions.steps(outcome.do, scene)
        if plain and not body:
            body = [Item("nothing happens")]
        elif plain and inline(body):
            body[-1] = body[-1].plus(tail)
        elif plain:
            head = say(head, tail)
        found += [under(head, body, most)] if body else []
    return [under(f"on a {side}", plain, most), *found] if plain else found


def _followed(making: Item, after: list[Item]) -> Item:
    if not after:
        return making
    if len(after) > _MOST_IN_A_PARAGRAPH or (after[1:] and any(item.children for item in after)):
        return Item(say(making.text, ":"), Weight.SENTENCES, after, making.actor)
    text = say(making.text, ".", *(sentence(item.words) for item in after))
    return Item(text, Weight.SENTENCES, after[-1].children, making.actor)


def series(idiom: Series, scene: Scene) -> list[Item]:
    plain = idiom.check
    moves = idiom.dc_on_success is not None or idiom.dc_on_failure is not None
    making = grammar.a(roll([plain.roll], plain.dc, scene))
    if moves and not isinstance(plain.dc, Read):
        first = bracketed(say("DC", amount(plain.dc, scene), "at first"))
        making = say(grammar.a(roll([plain.roll], None, scene)), first)
    run = "in a row" if idiom.in_a_row and (idiom.successes or 0) > 1 else ""
    finish = actions.steps(idiom.after_successes, scene)
    after = branches("success", plain.success, scene) + branches("failure", plain.failure, scene)
    if idiom.successes and idiom.after_successes == ONLY_END:
        if idiom.successes == 1:
            making = say(making, "to end it")
        else:
            it = "this condition" if find([plain.success, plain.failure], Inflict) else "it"
            after.append(Item(say(grammar.spelled(idiom.successes), "successes", run, "end", it)))
    elif idiom.successes and finish:
        after.append(under(say("on the", grammar.ordinal(idiom.successes), "success", run), finish))
    after += _moves(idiom, scene)
    if idiom.until_dc is not None and finish:
        after.append(under(f"when the DC drops to {idiom.until_dc}", finish))
    if idiom.failures and (body := actions.steps(idiom.after_failures, scene)):
        row = "in a row" if idiom.in_a_row and not run else ""
        after.append(under(say("on the", grammar.ordinal(idiom.failures), "failure", row), body))
    if idiom.reset:
        what = "the count starts again" if idiom.successes or idiom.failures else ""
        what = " and ".join(filter(None, (what, "the DC goes back" if moves else "")))
        again = say(what, counts.at_its_end(idiom.reset, scene))
        after[-1:] = [after[-1].then(again) if after else Item(again)]
    return [_followed(scene.does("make", making), after), *actions.steps(plain.do, scene)]


def _moves(idiom: Series, scene: Scene) -> list[Item]:
    changes: dict[str, Formula] = {"success": idiom.dc_on_success, "failure": idiom.dc_on_failure}
    if idiom.dc_on_success == idiom.dc_on_failure:
        changes = {"try": idiom.dc_on_success}
    found = []
    for what, change in changes.items():
        if change is not None:
            verb, size = signed(change, "raises", "lowers")
            found.append(Item(say("each", what, verb, "the DC by", amount(size, scene))))
    return found
