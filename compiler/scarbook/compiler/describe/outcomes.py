"""A roll and what follows from it: successes, failures, their degrees, and counts of them."""

from collections.abc import Sequence

from scarbook.compiler.describe import actions, counts, grammar, rolls, stores
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.items import Item, Weight, inline, sentence, under
from scarbook.compiler.describe.logic import ONLY_END, signed, uses
from scarbook.compiler.describe.phrases import bracketed, say
from scarbook.compiler.describe.scene import YOU, Scene
from scarbook.table.actions import Action, Check, End, If, Inflict, Raise
from scarbook.table.formulas import Formula, Read, call
from scarbook.table.idioms import ByDegree, Outcome, Series
from scarbook.table.walk import find

_MOST_IN_A_PARAGRAPH = 3


def check(action: Check, scene: Scene) -> Item:
    attempt = scene.does("make", grammar.a(rolls.roll([action.roll], action.dc, scene)))
    failure = branches("failure", action.failure, scene)
    match action.success, action.failure:
        case [End()], _:
            return _followed(attempt.plus("to end it"), failure)
        case [], [Inflict() | Raise()] if scene.who == YOU and not uses(action.dc, "+", "-", "*"):
            (harm,) = actions.steps(action.failure, scene)
            return attempt.plus("or", harm.text)._replace(weight=Weight.CONDITIONAL)
        case [Raise() as less], [Raise() as whole] if _is_half(less, whole):
            half = say("on a success,", scene.says("take"), "half as much")
            return _followed(attempt, [*failure, Item(half)])
    return _followed(attempt, branches("success", action.success, scene) + failure)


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


def _followed(attempt: Item, after: list[Item]) -> Item:
    if not after:
        return attempt
    if len(after) > _MOST_IN_A_PARAGRAPH or (after[1:] and any(item.children for item in after)):
        return Item(say(attempt.text, ":"), Weight.SENTENCES, after, attempt.actor)
    text = say(attempt.text, ".", *(sentence(item.words) for item in after))
    return Item(text, Weight.SENTENCES, after[-1].children, attempt.actor)


def series(idiom: Series, scene: Scene) -> list[Item]:
    plain = idiom.check
    moves = idiom.dc_on_success is not None or idiom.dc_on_failure is not None
    attempt = grammar.a(rolls.roll([plain.roll], plain.dc, scene))
    if moves and not isinstance(plain.dc, Read):
        first = bracketed(say("DC", amount(plain.dc, scene), "at first"))
        attempt = say(grammar.a(rolls.roll([plain.roll], None, scene)), first)
    run = "in a row" if idiom.in_a_row and (idiom.successes or 0) > 1 else ""
    finish = actions.steps(idiom.after_successes, scene)
    after = branches("success", plain.success, scene) + branches("failure", plain.failure, scene)
    if idiom.successes and idiom.after_successes == ONLY_END:
        if idiom.successes == 1:
            attempt = say(attempt, "to end it")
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
        again = say(what, counts.resets(idiom.reset, scene))
        after[-1:] = [after[-1].then(again) if after else Item(again)]
    return [_followed(scene.does("make", attempt), after), *actions.steps(plain.do, scene)]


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
