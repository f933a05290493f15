"""The actions that give a condition, or change its stage."""

from typing import NamedTuple

from scarbook.compiler.describe import amounts, grammar
from scarbook.compiler.describe.amounts import amount, typed
from scarbook.compiler.describe.items import Item, Weight
from scarbook.compiler.describe.logic import is_notation, signed, uses
from scarbook.compiler.describe.phrases import Words, bracketed, listing, mention, say, separated
from scarbook.compiler.describe.quantities import based, if_positive, quantity
from scarbook.compiler.describe.scene import YOU, Scene, Subject, first_phrase, possessive
from scarbook.table.actions import Action, Inflict, Store
from scarbook.table.conditions import ConditionOrTag
from scarbook.table.formulas import Formula, Read
from scarbook.table.queries import stage_word
from scarbook.table.turns import NextTurn, turn_in


class StageChange(NamedTuple):
    """What happens to a condition: `end`, `become` `Minor` or `worsen` `by 2 stages`."""

    verb: str
    rest: Words = ""
    onward: str = ""  # the name of the later stage that it goes to

    @property
    def happens(self) -> Words:
        return say(grammar.third_person(self.verb), self.rest)


def fate(condition: ConditionOrTag) -> str:
    """A verb of its own for gaining a condition, such as `die`."""
    return first_phrase(condition, "do") or ("die" if is_death(condition) else "")


def is_death(condition: ConditionOrTag) -> bool:
    return condition.name.lower() == "dead" or first_phrase(condition, "do") == "die"


def kills(action: Action | None, scene: Scene) -> bool:
    id = action.condition if isinstance(action, Inflict) else None
    return isinstance(id, str) and is_death(scene.table.conditions[id])


def until_turn(turn: NextTurn, it: Subject) -> str:
    giver = "the source" if it.giver.endswith(" you") else it.giver
    whose = possessive(YOU if turn.whose == "bearer" else giver)
    return f"until the {turn.edge} of {whose} next turn"


def stages(count: Formula, word: str, scene: Scene, name: Words = "") -> Words:
    """`2 stages`, or `2 stages of Bog Rot`."""
    of = name and say("of", name)
    return quantity(count, say(word, of), say(grammar.plural(word), of), scene)


def losing(count: Formula, id: str, scene: Scene) -> Item:
    word = stage_word(scene.table.conditions[id])
    return scene.undergoes("lose", stages(count, word, scene, scene.name("conditions", id)))


def inflicted(action: Inflict, scene: Scene) -> Item:
    model: ConditionOrTag | None = None
    match action.condition:
        case str(id):
            model = scene.table.conditions[id]
        case Read("fitting", id):
            model = scene.table.tags[id]
    verb, words = _gained(action, model, scene)
    it = Subject.of(model) if model else Subject()
    if action.variant:
        words = say(words, bracketed(it.variants[action.variant - 1] or f"Form {action.variant}"))
    if turn := turn_in(action.duration):
        words = say(words, until_turn(turn, it))
    elif action.duration is not None:
        time = amount(action.duration, scene) if action.duration else "an instant"
        words = say(words, "for", time)
    long = {name: start for name, start in action.vars.items() if uses(start, "if")}
    short = [pair for pair in action.vars.items() if pair[0] not in long]
    details = [_given(name, start, scene.about(it), scene) for name, start in short]
    if action.penalties:
        details.append(say(assigned(action.penalties, scene), "in place of its own"))
    gain = scene.undergoes(verb, separated(", with ", [words, listing(details)]))
    for name, start in long.items():
        told = say(amount(Read("var", name), scene.about(it)), "is")
        gain = gain.plus(";", told, typed(it.vars[name], start, scene))
        gain = gain._replace(weight=Weight.CONDITIONAL)
    return gain


def _given(name: str, start: Formula, receiver: Scene, scene: Scene) -> Words:
    noun = amounts.noun(Read("var", name), receiver)
    head = noun.head if noun else name
    if start == Read("var", name):
        return say("the same", head)
    words = typed(receiver.it.vars[name], start, scene)
    if is_notation(start) and not grammar.is_plural(head):
        return say(grammar.a(head), "of", words)
    return say(words, "as its", head)


def assigned(formula: Formula, scene: Scene) -> Words:
    if isinstance(formula, Read) and formula.op == "event":
        noun = amounts.noun(formula, scene)
        if noun and noun.determiner == "the":
            return say("any", noun.head)
    return amount(formula, scene, "penalties")


def _gained(action: Inflict, model: ConditionOrTag | None, scene: Scene) -> tuple[str, Words]:
    what, stage = action.condition, action.stage
    verb, name = "gain", amount(what, scene, "conditions")
    if model and model.again == "worsen" and model.stages:
        count = 1 if stage is None else if_positive(stage)
        return verb, stages(count, stage_word(model), scene, name)
    if isinstance(what, str):
        if model and fate(model):
            return "", mention("conditions", what, scene.agreeing(fate(model)))
        name, is_adjective = scene.condition(what)
        verb = "become" if is_adjective else verb
    if stage is None:
        return verb, name
    if model and isinstance(stage, int) and (label := Subject.of(model).stage_name(stage)):
        if isinstance(what, str):
            return verb, say(name, bracketed(label))
        return verb, say(grammar.a(label), scene.kind([model.id]))
    return verb, say(name, "at", _stage(stage, stage_word(model) if model else "stage", scene))


def _stage(stage: Formula, word: str, scene: Scene) -> Words:
    if parts := based(stage, scene):
        return say(word, str(parts[0]), ",", parts[1])
    return say(word if is_notation(stage) else f"a {word} equal to", amount(stage, scene))


def restaged(action: Store, scene: Scene) -> StageChange:
    value, it = action.value, scene.it
    start = it.stage if action.relative else 0
    if isinstance(value, int) and start is not None:
        stage = min(start + value, len(it.stages) or start + value)
        if stage < 1:
            return StageChange("end")
        name = it.stage_name(stage)
        if name and it.stage and stage > it.stage:
            return StageChange("move", f"on to the {name} {it.stage_word}", name)
        return StageChange("become" if name else "go", name or f"to {it.stage_word} {stage}")
    if not action.relative:
        return StageChange("go", say("to", _stage(value, it.stage_word, scene)))
    verb, size = signed(value, "worsen", "improve")
    return StageChange(verb, say("by", stages(size, it.stage_word, scene)))
