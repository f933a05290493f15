"""The course of a condition: its stages and forms, what a second dose does, and how it ends."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scarbook.compiler.describe import changes, clauses, grammar
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.effects import stacking
from scarbook.compiler.describe.logic import bare, substituted, terms
from scarbook.compiler.describe.penalties import use_the_worst
from scarbook.compiler.describe.phrases import LASTS, Words, listing, say, separated
from scarbook.compiler.describe.scene import Scene, giving, tag_noun, wording
from scarbook.compiler.describe.triggers import kind_of
from scarbook.table.actions import Raise, Store
from scarbook.table.conditions import Condition, ConditionOrTag, Part, Trigger
from scarbook.table.formulas import Call, Read
from scarbook.table.queries import eases, parts_of, stage_word, variant_faces
from scarbook.table.turns import turn_in
from scarbook.table.walk import find
from scarbook.table.words import uncapitalised

_SEVERAL = "you can have it more than once"
_ONCE = ("gained", "after")


def introduction(entry: ConditionOrTag, stages: Sequence[Part], scene: Scene) -> Words:
    """What named stages, once described, leave unsaid."""
    names = [stage.name for stage in stages if stage.name]
    if len(stages) < 2 or len(names) < len(stages):
        return ""
    if not all(stage.text for stage in stages):
        return say(f"its {grammar.plural(stage_word(entry))} are", listing(names))
    is_treated = any(it.kind == "treatment" for it in stages[0].mechanics)
    leads_on = is_treated or any(it.on == "after" for it in stages[0].triggers)
    is_plain = leads_on or scene.influences.is_staged(entry)
    return "" if is_plain else f"you begin at the {names[0]} {stage_word(entry)}"


def part_names(entry: ConditionOrTag) -> list[str]:
    """Of its forms, and then of its stages."""
    word = stage_word(entry).capitalize()
    forms = [part.name or f"Form {number}" for number, part in enumerate(entry.variants, 1)]
    return forms + [part.name or f"{word} {number}" for number, part in enumerate(entry.stages, 1)]


def picking_a_form(entry: ConditionOrTag) -> Words:
    names, faces = part_names(entry)[: len(entry.variants)], variant_faces(entry)
    if entry.question:
        asked = uncapitalised(entry.question.removesuffix("?"))
        first, *rest = asked.split()
        what = asked if first in ("which", "what") and len(rest) == 1 else "one"
        return say("when you gain it, choose", what, ":", listing(names, "or"))
    if faces[-1][-1] == len(names) == 2:
        return say("when you gain it, flip a coin: heads for", names[0], ",", "tails for", names[1])
    results = []
    for name, run in groupby(zip(names, faces, strict=True), lambda pair: pair[0]):
        sides = [side for _, some in run for side in some]
        results.append(say(grammar.span(sides[0], sides[-1]), ",", name))
    return say(f"when you gain it, roll a d{faces[-1][-1]}:", separated("; ", results))


def second_dose(
    entry: ConditionOrTag, stages: Sequence[Part], what: Sequence[Words], scene: Scene
) -> Iterator[Words]:
    """What gaining it again does, how far that goes, and `what` its penalties do not add up on."""
    again: Words = _again(entry, scene)
    has_penalties = any(part.penalties for part in parts_of(entry))
    kinds = [id for id in entry.tags if has_penalties and tag_noun(scene.table.tags[id])][:1]
    if kinds and entry.again == scene.table.tags[kinds[0]].again == "separate":
        again = say(scene.kind(kinds, many=True), "stack")
        if what:  # as one sentence, it can be one footnote on the screen
            again, what = say(again, ",", "but", use_the_worst(what, "several")), []
    word = scene.it.stage_word
    if not stages[1:] or entry.unlimited or stages[-1].text or all(it.name for it in stages):
        yield again
    elif again and entry.again in ("worsen", "refresh"):
        yield say(again, f"(up to {word} {len(stages)})")
    else:
        yield separated("; ", [again, f"the highest {word} is {len(stages)}"])
    yield use_the_worst(what) if what else ""


def _again(entry: ConditionOrTag, scene: Scene) -> str:
    if entry.duration == 0 or (entry.lasts and entry.again == "refresh"):
        return ""
    if entry.again == "separate":
        return _separately(entry, scene)
    is_counted = any(var.hidden and var.renewed for var in entry.vars.values())
    has_stages, word = len(entry.stages) > 1, scene.it.stage_word
    clock = "its duration" if entry.duration is not None else "the count" if is_counted else ""
    if entry.again == "ignore":
        matters = clock or has_stages or entry.vars or _adds_up([entry.base])
        return "gaining it again does nothing" if matters else ""
    is_staged = has_stages and scene.influences.is_staged(entry)
    if entry.again == "worsen" and has_stages:
        adds = f"adds the new {grammar.plural(word)} to those you have"
        worsens = adds if is_staged else f"worsens it by 1 {word}"
        return f"gaining it again {clock and f'restarts {clock} and '}{worsens}"
    if is_staged or (has_stages and not all(stage.name for stage in entry.stages)):
        return f"if you gain it again, {clock and f'restart {clock} and '}keep the higher {word}"
    acts_at_first = _harms([it for it in entry.base.triggers if it.on == "gained" and not it.text])
    if clock:
        # The line before may be about whatever makes the count run, so "it" would be unclear.
        is_named = entry.duration is None and scene.it.name and not scene.it.is_adjective
        what = scene.it.name if is_named else "it"
        return f"gaining {what} again {'only ' if acts_at_first else ''}restarts {clock}"
    if has_stages:
        return "gaining it again does not make it worse"
    if acts_at_first and not entry.variants:
        return "nothing more happens if you gain it again"
    # That is the usual way, and worth a line only where a second dose might seem to do more.
    givers = scene.influences.givers_of(entry)
    is_given = isinstance(entry, Condition) and (entry.cause or "inflict" in givers)
    return "it does not stack" if is_given and _adds_up([entry.base]) else ""


def _separately(entry: ConditionOrTag, scene: Scene) -> str:
    it = scene.it
    if _adds_up(parts_of(entry)):
        track = f"it stacks: track each {it.name} separately"
        return track if it.name and not it.is_adjective else "it stacks with itself"
    if entry.stages or entry.variants:
        return _SEVERAL + ", and each one ends separately"
    if Read("self", "by") in find(entry.base.effects, Read):
        deed = giving(entry) or "given it to you"
        return f"if several have {deed}, this applies to each of them"
    if not isinstance(entry, Condition):
        return "you can have any of these more than once"
    if entry.base.holds or not all(stacking(effect, scene) for effect in entry.base.effects):
        return _SEVERAL + ", but its effects do not add up"
    return "if you gain it again, record each one separately"


def _adds_up(parts: Sequence[Part]) -> bool:
    """Whether two of it, if there could be two, would do more than one."""
    ops = {effect.op for part in parts for effect in part.effects if not effect.group}
    if ops & {"add", "multiply"} or any(part.penalties for part in parts):
        return True
    lasting = [it for it in parts[0].triggers if it.on not in _ONCE and kind_of(it) == "trigger"]
    return _harms(lasting)


def _harms(triggers: Sequence[Trigger]) -> bool:
    stores = find(triggers, Store)
    return bool(find(triggers, Raise)) or any(it.relative and it.kind == "value" for it in stores)


def duration(entry: ConditionOrTag, scene: Scene) -> Words:
    if turn := turn_in(entry.duration):
        return say("lasts", changes.until_turn(turn, scene.it))
    if not entry.duration:
        return "" if entry.duration is None else "the condition strikes once and is then gone"
    return say(LASTS, amount(substituted(entry.duration, scene.it.known), scene))


def can_end_itself(entry: ConditionOrTag) -> bool:
    """Whether it has an ending of its own, besides its `while`."""
    is_limited = entry.duration is not None or entry.ends_when or entry.ends_with_giver
    return bool(is_limited) or any(it.when and eases(it.do) for it in find(entry, Trigger))


def endings(entry: ConditionOrTag, scene: Scene, ends_early: bool) -> Iterator[Words]:
    """What follows `ends`."""
    if (by_hand := wording(entry, "ends")) not in ("", "never"):
        yield by_hand
    test, fates = substituted(entry.ends_when, scene.it.known), list[Words]()
    match bare(test):
        case Call("of", (Read("self", "by"), Read("has", key))) if entry.ends_with_giver:
            what, is_adjective = scene.having(key)
            test, fates = None, [say("is" if is_adjective else "has", what)]
    if entry.ends_with_giver:
        yield say("if", scene.it.giver, listing([*fates, "dies", "leaves play"], "or"))
    # Otherwise its cause has said that it lasts `while` its test holds.
    is_untold = ends_early or "gained" in entry.wording or "ends" in entry.wording
    if isinstance(entry.lasts, Call | Read) and is_untold:
        if wording(entry, "while"):
            yield "when that is no longer so"
        elif not (by_hand and (terms(entry.lasts)[1:] or terms(entry.lasts, "or")[1:])):
            yield say("when", clauses.clause(entry.lasts, scene, False))
    if test is True:
        yield "at once"
    elif test:
        yield say("when", wording(entry, "ends_when") or clauses.clause(test, scene))
