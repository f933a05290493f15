"""Triggers that go off ahead of an event, or when a number rises or drops."""

from scarbook.compiler.describe import grammar, timing
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.items import Item
from scarbook.compiler.describe.phrases import Words, say
from scarbook.compiler.describe.quantities import is_countable
from scarbook.compiler.describe.scene import YOU, Scene
from scarbook.compiler.describe.timing import When
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.queries import stage_word


def ahead_of(when: When) -> When:
    """`when you would fall`, or `when a night's rest would take effect`."""
    if when.opening == "when you":
        return when._replace(lead="", before=say("would", "be" if when.lead else "", when.before))
    if when.opening == "after" and when.lead:
        return when._replace(opening="when", after=say(when.after, "would take effect"))
    before = say("whatever happens", when.opening, when.lead, when.before)
    return when._replace(opening="just before", lead="", before=before)


def cancelled(scene: Scene) -> Item:
    if scene.event is None:
        return Item("it does not happen")
    when = timing.when(scene.event, scene.role, definite=True)
    if when.opening == "when you":
        return Item(say("are not" if when.lead else "do not", when.rest), actor=YOU)
    return Item(say("the", timing.noun(scene.event), "has no effect"), is_statement=True)


def change(trigger: Trigger, test: Formula, scene: Scene) -> tuple[Words, Formula, Scene]:
    """What follows `when`, what that leaves of the test, and a scene with words for the change."""
    section, _, id = trigger.watched.partition(".")
    is_value, way = section == "values", "gained" if trigger.on == "rises" else "lost"
    what = "amount" if is_value else "number of stages"
    moments = {"amount": way, "before": "before", "after": "now"}
    lets = {f"change.{name}": f"the {what} {moment}" for name, moment in moments.items()}
    words = _of_value(id, trigger, scene) if is_value else _of_stage(trigger, scene)
    match test:
        case Call(">=", (Read("let", "change.amount"), int(n))) if is_value and trigger.to is None:
            words, test = say(words, f"by {n} or more at once"), True
    counted = {} if is_value else {"change.amount": "stage " + way}
    return words, test, scene._replace(lets={**scene.lets, **lets}, counted=counted)


def _of_value(id: str, trigger: Trigger, scene: Scene) -> Words:
    value, rises = scene.table.values[id], trigger.on == "rises"
    if trigger.to == 0 == value.min and not rises and is_countable(value):
        return scene.says("drop to 0", scene.name("values", id))
    verb = "rise" if rises else "drop"
    verb = verb if grammar.is_plural(value.name) else grammar.third_person(verb)
    words = say(amount(Read("value", id), scene), verb)
    if trigger.to is None:
        return words
    is_bound = trigger.to == (value.max if rises else value.min)
    further = "" if is_bound else "or more" if rises else "or less"
    return say(words, "to", amount(trigger.to, scene), further)


def _of_stage(trigger: Trigger, scene: Scene) -> Words:
    rises, to = trigger.on == "rises", trigger.to
    word = scene.it.stage_word
    name: Words = "it"
    owned: Words = "it"
    if trigger.watched != "self":
        name, is_adjective = scene.having(trigger.watched)
        word = stage_word(holder := scene.holder(trigger.watched))
        if to == 0 and not rises and holder.again == "worsen" and holder.stages:
            last = say(scene.pronoun, "last", word, "of")
            return scene.says("lose", last, scene.source(trigger.watched))
        if not holder.stages or to == (1 if rises else 0):
            verbs = ("become", "stop being") if is_adjective else ("gain", "lose")
            return scene.says(verbs[0] if rises else verbs[1], name)
        is_tag = trigger.watched.startswith("tags.")
        owned = name if is_tag else scene.owned(scene.source(trigger.watched))
    if to is not None:
        stage = say(word, amount(to, scene))
        return say(owned, "reaches", stage) if rises else say(owned, "drops to", stage, "or below")
    if rises:
        return say(scene.says("gain"), name, "or it worsens")
    return say(owned, "improves" if name == "it" else "improves or ends")
