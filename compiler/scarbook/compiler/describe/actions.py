"""Actions, as instructions."""

from collections.abc import Sequence
from typing import assert_never

from scarbook.compiler.describe import (
    changes,
    clauses,
    events,
    grammar,
    idioms,
    outcomes,
    selectors,
    stores,
    watching,
)
from scarbook.compiler.describe.amounts import amount, person
from scarbook.compiler.describe.items import Item, Weight, guarded, inline, sentence, under
from scarbook.compiler.describe.logic import negation, signed, with_names_put_in
from scarbook.compiler.describe.phrases import Words, quoted, say
from scarbook.compiler.describe.prompts import asked, tells_of_a_loss, told
from scarbook.compiler.describe.quantities import if_positive, quantity, rate
from scarbook.compiler.describe.scene import Scene
from scarbook.table.actions import (
    Action,
    As,
    Cancel,
    Check,
    Choose,
    Consult,
    Draw,
    Each,
    Empty,
    End,
    Fill,
    If,
    Inflict,
    Raise,
    Refuse,
    Repeat,
    Restart,
    Selector,
    Store,
    Tell,
)
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.idioms import AnyIdiom
from scarbook.table.nodes import replace
from scarbook.table.walk import actions_in, find


def steps(actions: Sequence[Action], scene: Scene) -> list[Item]:
    items: list[Item] = []
    actions = with_names_put_in(actions)
    for before, action in zip([None, *actions], actions, strict=False):
        if items and isinstance(before, As) and not isinstance(action, As):
            # Run on, this instruction would seem to be for that other character.
            items[-1] = items[-1]._replace(weight=max(items[-1].weight, Weight.CONDITIONAL))
        match before, action:
            case _, End() if changes.kills(before, scene):
                continue  # it goes without saying
            case Tell(text=prompt), Cancel() if tells_of_a_loss(prompt):
                continue  # the author has said it
            case Store() as one, Store() as two if also := stores.likewise(one, two, scene):
                items[-1] = items[-1].plus("and", also)
                continue
            case Store(kind="stage"), Store(kind="stage"):
                scene.doubt("it starts a stage again by hand")
            case End(), Inflict(vars=kept) if kept:
                scene.doubt("it starts the condition again by hand")
        items += _step(action, before, scene)
    return items


def _step(action: Action, before: Action | None, scene: Scene) -> list[Item]:
    match action:
        case Inflict():
            return [changes.inflicted(action, scene)]
        case Store():
            return [stores.stored(action, scene)]
        case Raise():
            return [events.raised(action, scene)]
        case End():
            return [Item("ends" if scene.it.noun == "it" else "is removed", actor=scene.it.noun)]
        case Restart():
            if not scene.it.stages:
                return [Item(f"count your time with {scene.named} from zero again")]
            first = scene.it.stage_name(1) or "stage 1"
            return [Item(f"starts over from {first}", actor=scene.it.noun)]
        case Cancel():
            return [watching.cancelled(scene)]
        case Tell():
            return [told(action.text, scene)]
        case Refuse():
            return [Item("this is not allowed")]
        case Consult():
            return [_consult(action, scene)]
        case Check():
            return [outcomes.check(action, scene), *steps(action.do, scene)]
        case Each():
            return _each(action, scene)
        case As():
            return _as(action, scene)
        case If(meaning=idiom) if isinstance(idiom, AnyIdiom):
            return idioms.idiom_items(idiom, scene)
        case If():
            return _if(action, scene)
        case Repeat():
            return _repeat(action, scene)
        case Choose():
            return [_choose(action, scene)]
        case Fill():
            what = amount(action.condition, scene, "conditions")
            where = say("on", _slot_list(action.slots, before, scene))
            is_long = isinstance(action.condition, Call)
            return [scene.does("mark", *((where, what) if is_long else (what, where)))]
        case Draw():
            return [scene.does("roll on", _slot_list(action.slots, before, scene))]
        case Empty():
            return [scene.does("empty", _slot_list(action.slots, before, scene))]
        case _:
            assert_never(action)


def _each(action: Each, scene: Scene) -> list[Item]:
    if not (chosen := action.select):
        return []
    what = selectors.selected(chosen, action.pick, scene)
    inner = scene.about(selectors.subject(chosen, scene))
    match action.do:
        case [End()]:
            if tuple(chosen) == (Selector(ids=chosen[0].ids[:1]),) and chosen[0].ids:
                name, is_adjective = scene.condition(chosen[0].ids[0])
                if selectors.is_single(chosen, scene) or (is_adjective and action.pick == "all"):
                    return [scene.undergoes("are no longer" if is_adjective else "lose", name)]
            return [Item(say("remove", what))]
        case [Store(kind="stage", relative=True, value=value)]:
            return [restaging(chosen, action.pick, value, inner)]
    head = say("for", selectors.selected(chosen, action.pick, scene, "each of"))
    return [guarded(head, body)] if (body := steps(action.do, inner)) else []


def restaging(chosen: Sequence[Selector], pick: str, by: Formula, scene: Scene) -> Item:
    verb, size = signed(by, "worsen", "improve")
    if selectors.is_single(chosen, scene) and not chosen[0].stages and verb == "improve":
        return changes.losing(size, chosen[0].ids[0], scene)
    what = selectors.selected(chosen, pick, scene)
    return Item(say(verb, what, "by", changes.stages(size, scene.it.stage_word, scene)))


def _as(action: As, scene: Scene) -> list[Item]:
    match action.who:
        case Read("everyone" | "others" as group):
            each = "each character" if group == "everyone" else "each other character"
            if len(actions_in(action.do)) == 1 and not find(action.do, Read):
                return steps(action.do, scene.turned_to(each))
            body = steps(action.do, scene.turned_to("that character"))
            if len(body) == 1 and body[0].actor == "that character":
                return [body[0]._replace(actor=each)]
            return [guarded(say("for", each), body)] if body else []
    return steps(action.do, scene.turned_to(person(action.who, scene)))


def _if(action: If, scene: Scene) -> list[Item]:
    test = action.test
    if pair := stores.alike(action.then, action.otherwise):
        rare, usual = pair
        return steps([replace(usual, value=call("if", test, rare.value, usual.value))], scene)
    then, otherwise = steps(action.then, scene), steps(action.otherwise, scene)
    if isinstance(test, bool) or not (then or otherwise):
        return then if test else otherwise
    if not then or not otherwise:
        test = test if then else negation(test)
        head = clauses.chance(test, scene) or clauses.proviso(test, scene)
        return [guarded(head, then or otherwise)._replace(is_test=True)]
    head = say("if", clauses.clause(test, scene))
    if len(then) == len(otherwise) == 1 and not (then[0].weight or otherwise[0].weight):
        match test, action.otherwise:
            case Read("has", key), [Inflict(condition=id)] if key == f"conditions.{id}":
                head = say(head, "already")
        instead = sentence(say(head, ",", then[0].words, "instead"))
        return [otherwise[0].plus(".", instead)._replace(weight=Weight.CONDITIONAL)]
    first = under(head, then, Weight.SIMPLE if then[0].is_headed else Weight.SENTENCES)
    first = first._replace(is_test=True)
    second, *rest = otherwise
    if len(action.otherwise) == 1 and second.is_test:
        return [first, second._replace(text=say("otherwise,", second.text), is_test=False), *rest]
    return [first, under("otherwise", otherwise, Weight.SENTENCES)]


def _repeat(action: Repeat, scene: Scene) -> list[Item]:
    count, body = if_positive(action.times), steps(action.do, scene)
    steady, times = rate(count, scene), quantity(count, "time", "times", scene)
    times = steady.for_each if steady and steady.size == 1 else "twice" if count == 2 else times
    if len(body) == 1 and (words := inline(body)):
        return [Item(say(words, times), Weight.CONDITIONAL)]
    return [Item(say("do this", times, ":"), Weight.SENTENCES, body)] if body else []


def _consult(action: Consult, scene: Scene) -> Item:
    name = scene.table_name(action.table)
    if action.value == Read("let", "roll.natural") and not action.add:
        return scene.does("look up the number just rolled on", name)
    if action.value is not None:
        total = call("+", action.value, action.add) if action.add else action.value
        return scene.does("look up", amount(total, scene), "on", name)
    verb = "roll on" if scene.table.tables[action.table].rolled else "consult"
    if not action.add:
        return scene.does(verb, name)
    word, size = signed(action.add, "adding", "subtracting")
    return scene.does(verb, name, ",", word, amount(size, scene))


def _choose(action: Choose, scene: Scene) -> Item:
    answers = []
    for answer in action.answers:
        body = steps(answer.do, scene) or [Item("nothing happens")]
        answers.append(under(grammar.spaced(answer.name), body, Weight.CONDITIONAL, ":"))
    asking = scene.does("decide", ":", quoted(asked(action.question, scene)))
    return asking._replace(weight=Weight.SENTENCES, children=answers)


def _slot_list(id: str, before: Action | None, scene: Scene) -> Words:
    if isinstance(before, Fill | Draw | Empty) and before.slots == id:
        return "it"
    return say(scene.pronoun, scene.name("slots", id))
