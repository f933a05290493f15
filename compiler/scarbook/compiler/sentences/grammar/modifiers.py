"""Clauses that hold for as long as a condition lasts."""

from collections.abc import Sequence
from fractions import Fraction

from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.sentences.bearer import SOMEONE_ELSES
from scarbook.compiler.sentences.combinators import (
    Chain,
    Grammar,
    always,
    any_of,
    before,
    listing,
    maybe,
    meaning,
    noun,
    one_of,
    reading,
    remembered,
    somewhere,
    words,
)
from scarbook.compiler.sentences.grammar import adjustments
from scarbook.compiler.sentences.grammar.adjustments import EDGE, STEP_DOWN, Adjustment
from scarbook.compiler.sentences.grammar.events import by_field, kinds_of, matching, narrowed
from scarbook.compiler.sentences.grammar.occasions import HAPPENING
from scarbook.compiler.sentences.grammar.qualifications import CONDITION, CONDITIONS, STAGES_OF, TAG
from scarbook.compiler.sentences.grammar.quantities import WHOLE, has_dice
from scarbook.compiler.sentences.grammar.targets import OBJECTS, ROLL, SUBJECTS, TARGETS, Affected
from scarbook.compiler.sentences.keys import EffectKeys, Test, TriggerKeys, only_when
from scarbook.compiler.sentences.lexicon import phrases
from scarbook.compiler.sentences.meanings import Ending, Meaning
from scarbook.compiler.sentences.reader import Result, Sentence, Unclear
from scarbook.compiler.sentences.words import Parsed
from scarbook.table.nodes import replace

YOU = "[you|you also|you now|you must|you must also|you then|you immediately|must|also|then]"
Effects = list[EffectKeys]
_SCALES = {
    "half": adjustments.times(Fraction(1, 2)),
    "double": Adjustment("multiply", 2),
    "none": Adjustment("set", 0),
}


def _suits(sentence: Sentence, change: Adjustment, affected: Affected) -> bool:
    if any(map(sentence.nouns.is_pool, affected.values)):
        return False
    if change.measured is not None:
        return not affected.rolls and set(affected.values) <= set(change.measured)
    if change.how == "roll":
        return not affected.values
    return change.how == "add" or not affected.rolls


def _effects(sentence: Sentence, change: Adjustment, targets: list[Affected]) -> Effects | None:
    """One effect for the targets that are alike. Each value has dice of its own."""
    alike: dict[tuple[Test | None, bool, tuple[str, ...]], list[str]] = {}
    for affected in targets:
        if not _suits(sentence, change, affected):
            return None
        own = affected.values if has_dice(change.amount) else ()
        ids = alike.setdefault((affected.test, affected.against, own), [])
        ids += [id for id in (*affected.rolls, *affected.values) if id not in ids]
    return [
        EffectKeys(affects=ids, how=change.how, amount=change.amount, against=against, when=test)
        for (test, against, _), ids in alike.items()
    ]


def _change_first(both: Chain[Adjustment, list[Affected]]) -> Grammar[Effects]:
    return both.in_context(_effects)


def _targets_first(both: Chain[list[Affected], Adjustment]) -> Grammar[Effects]:
    return both.in_context(lambda sentence, targets, change: _effects(sentence, change, targets))


def rolled_into(library: Library, effect: EffectKeys) -> Declaration | None:
    """The value that it adds dice to, unless that is an amount, for which they are rolled anew."""
    value = library["values"].get(effect.affects[0]) if has_dice(effect.added) else None
    return value if value and "amount" not in value.node else None


def can_pass(library: Library, effects: Sequence[EffectKeys]) -> bool:
    """Whether they can do without a condition of their own, which has stages and variables."""
    return not any("self." in effect.added or rolled_into(library, effect) for effect in effects)


def _amount_changed(middle: Grammar[Adjustment]) -> Grammar[Effects]:
    """A verb such as `take`, a change such as `half`, and the amount: `fire damage`."""

    def read(sentence: Sentence, index: int) -> Result[Effects | None]:
        verb = _AMOUNT_VERB.read(sentence, index)
        found = verb and middle.read(sentence, verb.end)
        if not verb or not found:
            return None
        start, change = found
        rest = narrowed(sentence, start, verb.value, lambda amounts: amounts[0].event)
        if not rest:
            return None
        is_more = change.how == "add" and not str(change.amount).startswith("-")
        kind = is_more and sentence.events.words.at(sentence, start)
        if kind and "when" in sentence:
            return sentence.failed(index)  # it may be a trigger
        if kind:
            typed = sentence.typed(start, kind.end)
            message = f"This could add {typed} to everything, or add only where there is {typed}."
            help = f"For the second, end with `from {typed}`. For the first, say when it happens."
            raise Unclear(start, kind.end, message, help)
        amounts, matches = rest.value
        affected = Affected(values=tuple(a.value for a in amounts), test=matching(matches))
        return Parsed(rest.end, _effects(sentence, change, [affected]))

    return (reading(read) & "[from all sources|from any source]").to(lambda effects: effects)


def _scaling(sentence: Sentence, index: int) -> Result[Effects]:
    """A phrase of a value's `wording`: `cannot move`, or `resistant to` and a kind of damage."""
    found = sentence.nouns.scalings.at(sentence, index)
    if found is None:
        return sentence.failed(index)
    end, scaled = found
    value, scale = scaled[0]
    ids, change = [id for id, key in scaled if key == scale], _SCALES[scale]
    effect = EffectKeys(affects=ids, how=change.how, amount=change.amount)
    if sentence[end - 1] != "to":
        return Parsed(end, [effect])
    if value not in sentence.events.carriers:
        return sentence.failed(end)
    kinds = kinds_of(sentence, end, sentence.events.carriers[value])
    if not kinds:
        return None
    if scale == "none":
        _refuse_if_a_condition_too(sentence, kinds.end - 1)
    else:
        phrase = phrases(sentence.nouns.library["values"][value].node, scale)[0]
        effect = replace(effect, group=phrase.split()[0])
    return Parsed(kinds.end, [only_when(effect, matching(kinds.value))])


def _refuse_if_a_condition_too(sentence: Sentence, last: int) -> None:
    word, nouns, events = sentence[last], sentence.nouns, sentence.events
    rival = nouns.conditions.at([f"{word}ed"], 0) or nouns.tags.at([word], 0)
    if rival and not events.nouns.at(sentence, last):
        event = next(id for id in events.carriers.values() if by_field([word], events.fields[id]))
        message = f"`{word}` could mean `{word} {event}` or `{rival.value}`."
        raise Unclear(last, last + 1, message, "Write out the one that you mean, or both.")


def _from_rolls(sentence: Sentence, rolls: list[Affected], effects: Effects) -> Effects | None:
    """`your melee attacks deal half damage`, or `you deal half damage with melee attacks`."""
    if len(rolls) > 1 or rolls[0].against:
        return None
    test = sentence.nouns.origins.get((effects[0].affects[0], rolls[0].rolls, rolls[0].test))
    return [only_when(effects[0], test)] if test else None


def _floored(sentence: Sentence, effects: Effects, least: int | None) -> Effects | None:
    """A floor also lifts what other rules lower, so only one that is next to nothing will do."""
    if least is None:
        return effects
    effect, *others = effects
    if others or effect.when:
        return None
    values = [sentence.nouns.library["values"].get(id) for id in effect.affects]
    own = {value.node.text("min") if value else "" for value in values}
    if own == {str(least)}:
        return effects
    floor = EffectKeys(affects=effect.affects, how="at_least", amount=least)
    return [effect, floor] if own == {None} and least <= 1 else None


def _verb_at(sentence: Sentence, index: int) -> Result[str]:
    return Parsed(index, sentence[sentence.past("you", index)])


def _each_time(
    sentence: Sentence, verb: str, when: TriggerKeys, its_verb: str, effects: Effects
) -> Effects | None:
    """`when you take fire damage, you take 2 extra damage` makes that very damage greater."""
    is_the_same = when.event == [sentence.events.carriers[effects[0].affects[0]]]
    return [only_when(effects[0], when.when)] if is_the_same and verb == its_verb else None


def _rollers(sentence: Sentence, index: int) -> Result[list[Affected]]:
    """`attackers`, for those who make the roll called `attack`."""
    word = sentence[index]
    found = word.endswith("er") and sentence.nouns.targets.at([word.removesuffix("er")], 0)
    if found and found.value.rolls:
        return Parsed(index + 1, [Affected(found.value.rolls, against=True)])
    return sentence.failed(index)


_AMOUNT_VERB = noun(lambda sentence: sentence.events.amounts)
_AMOUNT_CHANGED = remembered(
    "[only|can only]" & _amount_changed(one_of(adjustments.HOW_MUCH, adjustments.HOW_MANY_MORE))
)
_MORE_TO_COME = somewhere("extra|additional|more|less|fewer|+|-")
_WHEN, _VERB = "when|each time", reading(_verb_at)
_MORE = "[you]" & _amount_changed(adjustments.HOW_MANY_MORE)
_MINIMUM = words("[,|(]", "[to a]", "minimum|min", "[of]") & WHOLE & "[)]"
_HAVE = "[have|gain|get|take|suffer|receive|are at|roll with|are|grants|gives|causes|imposes]"
_ROLLERS = reading(_rollers)
_OTHERS = any_of(_ROLLERS, words("[your|all]", "other creatures|creatures|others|enemies"))
_AGAINST_YOU = TARGETS.to(lambda targets: targets if all(it.against for it in targets) else None)
_THEIR = f"[{SOMEONE_ELSES}]"
_IT = "it|the result|the number rolled"
_CANNOT = "cannot|can no longer|can not|are unable to"
_MODIFIER = one_of(
    (_MORE_TO_COME & _WHEN & _VERB & HAPPENING & "[,]" & _VERB & _MORE & before(".|;")).in_context(
        _each_time
    ),
    (_MORE_TO_COME & _VERB & _MORE & _WHEN & _VERB & HAPPENING & before(".|;")).in_context(
        lambda sentence, verb, more, its_verb, on: _each_time(sentence, its_verb, on, verb, more)
    ),
    _change_first(_HAVE & EDGE & one_of("to|on|for|with|in|when making" & TARGETS, TARGETS)),
    (_targets_first(SUBJECTS & adjustments.PREDICATE) & maybe(_MINIMUM)).in_context(_floored),
    "[have|gain|are|become]" & reading(_scaling),
    (SUBJECTS & _AMOUNT_CHANGED).in_context(_from_rolls),
    (_AMOUNT_CHANGED & "with|on" & OBJECTS).in_context(
        lambda sentence, effects, rolls: _from_rolls(sentence, rolls, effects)
    ),
    _AMOUNT_CHANGED,
    f"{_CANNOT}|do not|no longer" & _amount_changed(always(Adjustment("set", 0))),
    _change_first("[have]" & adjustments.HOW_MUCH & OBJECTS),
    _change_first(adjustments.HALVED & OBJECTS),
    _targets_first("have" & OBJECTS & adjustments.LESSENED),
    _change_first(adjustments.SURELY & TARGETS & "[automatically]"),
    _change_first(meaning({_CANNOT: Adjustment("roll", "forbid")}) & "[make]" & TARGETS),
    _targets_first("make|roll" & TARGETS & "with|at" & EDGE),
    _change_first("subtract|roll and subtract" & STEP_DOWN & "from" & TARGETS),
    _change_first(words("add|can add", "[+]") & adjustments.STEP_UP & "to" & TARGETS),
    _change_first(words("roll", "[a]") & STEP_DOWN & "and subtract" & _IT & "from" & TARGETS),
    _targets_first("have|gain" & OBJECTS & "of" & adjustments.AT_LEAST),
    _targets_first("reduce|decrease|lower" & OBJECTS & adjustments.LOWERED),
    _targets_first("increase|raise" & OBJECTS & adjustments.RAISED),
    _change_first(meaning({"halve": _SCALES["half"]}) & OBJECTS),
    _change_first("lose" & STEP_DOWN & "of|from" & OBJECTS),
    _OTHERS & _change_first("have|gain|get|take" & EDGE & "on|to" & _THEIR & _AGAINST_YOU),
    _targets_first(_ROLLERS & "have|gain|get|take" & EDGE & "[against you|to hit you]"),
)
MODIFIER = remembered(YOU & _MODIFIER)


def _spent_by_rolling(effects: Effects) -> Meaning:
    spending = TriggerKeys(roll=effects[0].affects, do=["end"])
    return Meaning(effects=effects, ending=Ending(triggers=(spending,)))


_ROLLS = listing(ROLL, "or|,|, or").to(lambda rolls: [Affected(tuple(rolls))])
_NEXT = "your next|the next" & _ROLLS & "[you make|that you make]"
NEXT_ROLL = somewhere("next") & one_of(
    _change_first(words(YOU, _HAVE) & EDGE & "on|to" & _NEXT),
    _targets_first(_NEXT & "has|is at|is made with|is made at" & EDGE),
).to(_spent_by_rolling)

# Clauses about other conditions: `you are poisoned`, `you cannot be charmed`.
_WARDED = words("[the|a|all]", "[being|becoming]") & one_of(CONDITION, TAG) & "[condition]"
_IMMUNE = "are immune to|immune to|have immunity to|immunity to|gain immunity to"
_BEING = "[are|have|count as|are considered|suffer from|suffer the effects of|remain]"
HOLDING = one_of(
    f"{_IMMUNE}|cannot be|cannot become|cannot gain"
    & listing(_WARDED).to(lambda ids: Meaning(immune=ids)),
    "have" & STAGES_OF.to(lambda held: Meaning(holds=[held])),
    words(_BEING, "[also]") & CONDITIONS.to(lambda ids: Meaning(holds=ids)),
)
