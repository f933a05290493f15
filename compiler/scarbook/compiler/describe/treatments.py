"""Treatments."""

from scarbook.compiler.describe import actions, clauses, grammar, outcomes, selectors, timing
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.items import Item, Weight, line, lines, sentence, text_of, under
from scarbook.compiler.describe.logic import ONLY_END, uses
from scarbook.compiler.describe.phrases import LeadIn, Words, listing, say, separated
from scarbook.compiler.describe.prompts import unmarked
from scarbook.compiler.describe.scene import HEALER, YOU, Scene, possessive, tag_noun
from scarbook.compiler.describe.triggers import every
from scarbook.table.actions import End, If, Selector
from scarbook.table.formulas import Call, Formula
from scarbook.table.idioms import Counted
from scarbook.table.nodes import replace
from scarbook.table.procedures import Treatment


def at_bedside(entry: Treatment, scene: Scene, patient: str = "the patient") -> Scene:
    scene = scene._replace(who=patient, target=patient, other=HEALER)
    return scene.about(selectors.subject(entry.treats, scene))


def _patients_noun(entry: Treatment, scene: Scene) -> tuple[str, str]:
    """What is being treated, once it has been named: `the` `curse`, or just `Bog Rot`."""
    match entry.treats:
        case [Selector(ids=[], tags=[_, *_] as tags)]:
            nouns = (tag_noun(scene.table.tags[id]) for id in tags)
            return "the", next(filter(None, nouns), "condition")
        case [Selector(ids=[id])] if selectors.is_single(entry.treats, scene):
            return "", scene.table.conditions[id].name
        case [Selector(ids=[id])]:
            return "that", str(scene.countable("conditions." + id, False))
    return "the", "condition"


def _challenge(entry: Treatment) -> str:
    if entry.successes == entry.failures == 1:
        return ""
    successes = grammar.counted(entry.successes, "success")
    return f"{successes} before {grammar.counted(entry.failures, 'failure')}"


def has_a_brief_roll(entry: Treatment) -> bool:
    """Whether it has a roll whose DC can be given in passing."""
    has_brackets = uses(entry.dc, "min", "max", "floor", "ceil", "//")
    return bool(entry.checks and entry.dc) and not has_brackets


def terms(entry: Treatment, scene: Scene) -> Words:
    """What a treatment takes, in brief, for the conditions that it treats."""
    scene, challenge = at_bedside(entry, scene, YOU), _challenge(entry)
    found: list[Words] = []
    if has_a_brief_roll(entry):
        found += [*outcomes.attempt(entry.checks, entry.dc, scene, bool(challenge)), challenge]
    if entry.time is not None:
        found.append(say(amount(entry.time, scene), "each" if challenge else ""))
    if entry.once_every is not None:
        found.append(say("once", _how_often(entry.once_every, scene)))
    if entry.materials:
        found.append(say("needs", _materials(entry, scene)))
    return separated(", ", found)


def _materials(entry: Treatment, scene: Scene) -> Words:
    first, space, rest = entry.materials.removesuffix(".").partition(" ")
    is_name = rest[:1].isupper() and first not in ("A", "An", "The")
    return unmarked((first if is_name else grammar.lowered(first)) + space + rest, scene)


def treatment(entry: Treatment, scene: Scene) -> Treatment:
    scene = at_bedside(entry, scene)
    requires: Words = "" if entry.requires else "it is switched on"
    if not isinstance(entry.requires, bool):
        requires = clauses.clause(entry.requires, scene)
    found = lines("rule", treatment_items(entry, scene))
    if entry.materials and found:
        found += (line("needs", say(LeadIn("needs"), _materials(entry, scene))),)
    return replace(
        entry,
        mechanics=found,
        text=text_of(found),
        requires_text=str(requires),
        retry_text=str(say(*map(sentence, _retry(entry, scene)))),
    )


def treatment_items(entry: Treatment, scene: Scene) -> list[Item]:
    if entry.requires is False:
        return []
    if entry.text:
        return [Item(unmarked(entry.text, scene))]
    is_plain_cure = entry.success == ONLY_END and not entry.checks
    time = "" if entry.checks or entry.time is None else say("in", amount(entry.time, scene))
    treats: Words = say("removes" if is_plain_cure else "treats", _treated(entry, scene), time)
    if is_plain_cure and time:
        treats = _timed_cure(entry, scene)
    noun = str(say(*_patients_noun(entry, scene)))
    it = scene.it._replace(noun=noun, owner=possessive(noun))
    scene = scene._replace(it=it, attempt="success" if entry.checks else "treatment")
    only = clauses.clause(entry.requires, scene)
    only = "" if entry.requires is True else say("but only if", only)
    no_roll = "" if entry.checks or (is_plain_cure and time) else "with no roll"
    items = [Item(separated(", ", [treats, no_roll, only]))]
    if entry.checks:
        items += [Item(_effort(entry, scene)), *_outcomes(entry, scene)]
    elif not is_plain_cure:
        items += actions.steps(entry.success, scene)
    elif time:
        items.append(Item("no roll is needed"))
    return items + [Item(words) for words in _retry(entry, scene)]


def _timed_cure(entry: Treatment, scene: Scene) -> Words:
    spent = say("once the healer has spent", amount(entry.time, scene), ",")
    match entry.treats:
        case [Selector(ids=[id])] if selectors.is_single(entry.treats, scene):
            if scene.condition(id)[1]:
                return say(spent, "the patient is no longer", _treated(entry, scene))
    return say(spent, "this cures", _treated(entry, scene))


def _outcomes(entry: Treatment, scene: Scene) -> list[Item]:
    success = actions.steps(entry.success, scene)
    if entry.success == ONLY_END and entry.pick == "all":
        success = [Item("they are all removed")]
    elif entry.success == ONLY_END and all(it.state == "marked" for it in entry.treats):
        success = [Item("its mark is erased")]
    failure = actions.steps(entry.failure, scene)
    if challenge := _challenge(entry):
        found = [under(f"with {challenge}", success, Weight.SENTENCES)] if success else []
        return found + ([under("otherwise", failure, Weight.SENTENCES)] if failure else [])
    match entry.success:
        case [End()]:
            found = [under("on a success", success)]
        case [If(meaning=Counted(tally=int(), by=1, limit=None))]:  # `on the third success`
            found = success
        case _:
            found = outcomes.branches("success", entry.success, scene, Weight.SENTENCES)
    return found + outcomes.branches("failure", entry.failure, scene, Weight.SENTENCES)


def _treated(entry: Treatment, scene: Scene) -> Words:
    if not (chosen := entry.treats):
        return "nothing"
    if selectors.is_single(chosen, scene):
        return selectors.nouns(chosen, False, scene)
    if entry.pick == "all":
        return selectors.selected(chosen, "all", scene)
    return say("one", selectors.nouns(chosen, False, scene))


def _effort(entry: Treatment, scene: Scene) -> Words:
    time = "" if entry.time is None else amount(entry.time, scene)
    best = "whichever they are better at" if entry.checks[1:] else ""
    roll = outcomes.roll(entry.checks, entry.dc, scene, many=bool(_challenge(entry)))
    if _challenge(entry):
        each = time and say("each taking", time)
        return separated(", ", [say("the healer makes a series of", roll), best, each])
    spends = time and say("spends", time, "and")
    return separated(", ", [say("the healer", spends, "makes", grammar.a(roll)), best])


def _how_often(time: Formula, scene: Scene) -> Words:
    match time:
        case Call("time", (1, str(unit))):
            return grammar.a(scene.table.units[unit].name)
    return every(time, scene)


def _retry(entry: Treatment, scene: Scene) -> list[Words]:
    found: list[Words] = []
    if entry.once_for:
        found.append(_once(entry, scene))
    elif entry.once_every is not None:
        often = _how_often(entry.once_every, scene)
        found.append(say("a patient can be treated in this way only once", often))
    if retry := entry.retry:
        wait = "" if retry.after is None else say("for", amount(retry.after, scene))
        until = [say("until", _until(key, scene)) for key in retry.until]
        determiner, noun = _patients_noun(entry, scene)
        what = determiner and say("on that", noun)
        who = "a healer who fails"
        if _challenge(entry):
            who = f"after the {grammar.ordinal(entry.failures)} failure, the healer"
        found.append(say(who, "cannot try again", what, wait, *until))
    return found


def _once(entry: Treatment, scene: Scene) -> Words:
    who = "each healer can try it" if "healer" in entry.once_for else "it can be tried"
    what = "each condition" if "condition" in entry.once_for else "each patient"
    often = "" if entry.once_every is None else _how_often(entry.once_every, scene)
    until = listing([_until(key, scene) for key in entry.once_until], "or")
    once = say(who, "only once", often, "on", what)
    return say(once, ",", "until", until) if until else once


def _until(key: str, scene: Scene) -> Words:
    section, _, id = key.partition(".")
    if section == "slots":
        return say(scene.owned(scene.source(key)), "is emptied")
    return timing.until(scene.table.events[id], scene)
