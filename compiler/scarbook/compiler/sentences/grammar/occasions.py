"""When a trigger goes off: `every 6 hours`, `after each long rest`, `when you take fire damage`."""

import re

from scarbook.compiler.sentences.combinators import (
    HERE,
    Chain,
    Grammar,
    before,
    maybe,
    meaning,
    noun,
    one_of,
    reading,
    remembered,
    somewhere,
    words,
)
from scarbook.compiler.sentences.grammar.events import EVENT, Narrowed, hearing, matching, narrowed
from scarbook.compiler.sentences.grammar.new_events import NEW_DEED, NEW_EVENT
from scarbook.compiler.sentences.grammar.qualifications import CONDITION, IT, STATE, TAG
from scarbook.compiler.sentences.grammar.quantities import (
    AMOUNT,
    COUNT,
    ORDINAL,
    TIME,
    TIME_OF_DAY,
    UNIT,
    VALUE_NAME,
    WHOLE,
    has_dice,
)
from scarbook.compiler.sentences.grammar.targets import ROLLS, SOME_ROLLS, VALUE
from scarbook.compiler.sentences.happenings import DETERMINERS
from scarbook.compiler.sentences.keys import Test, TriggerKeys, all_of, only_when
from scarbook.compiler.sentences.reader import Result, Sentence
from scarbook.compiler.sentences.words import Parsed, stems
from scarbook.table.names import fold
from scarbook.table.nodes import replace
from scarbook.table.turns import read_turn

_AT_LEAST = one_of(
    one_of(WHOLE & "or more", "at least" & WHOLE).to(lambda number: f">= {number}"),
    "more than" & WHOLE.to(lambda number: f"> {number}"),
)
_HOW_MUCH = one_of(_AT_LEAST, words("[any|any kind of|any amount of]").giving(""))
_IF_AT_LEAST = (words("[,]", "if the") & EVENT & "is" & _AT_LEAST).to(
    lambda event, least: (event.meaning, least)
)
_FROM_ANYWHERE = words("from any source")


def _on(*events: str) -> TriggerKeys:
    return TriggerKeys(event=[*events])


def _clause(sentence: Sentence, index: int) -> Result[TriggerKeys]:
    """`you take fire damage`."""
    verb = sentence.events.clauses.at(sentence, index)
    if verb is None:
        return sentence.failed(sentence.past("you", index))
    start, least = _HOW_MUCH.read(sentence, verb.end) or (verb.end, "")
    found = narrowed(sentence, start, verb.value, lambda heard: heard.event)
    if not found:
        return None
    heard, matches = found.value
    end = (_FROM_ANYWHERE.read(sentence, found.end) or found).end
    late = _IF_AT_LEAST.read(sentence, end)
    if late and not least and late.value[0] == heard.event:
        least, end = late.value[1], late.end
    test = all_of(heard.test, matching(matches))
    if least:
        first = sentence.events.fields[heard.event][:1]
        if [field.type for field in first] != ["number"]:
            return sentence.failed(verb.end)
        test = all_of(test, Test(f"event.{first[0].name} {least}"))
    alike = () if matches else heard.alike
    return Parsed(end, TriggerKeys(event=[heard.event, *alike], as_=heard.role, when=test))


def _alike(sentence: Sentence, *events: Narrowed[str]) -> TriggerKeys | None:
    """`a short or long rest`. Other things with `or` between them could each start a phrase."""
    ids = [event.meaning for event in events]
    alike = sentence.events.last_words.at(stems(ids[0])[-1:], 0)
    is_plain = not any(event.matches for event in events)
    return _on(*ids) if alike and is_plain and set(ids) <= set(alike.value) else None


def _sharing_a_noun(sentence: Sentence, index: int) -> Result[Narrowed[str]]:
    """The `short` of `short or long rest`."""
    nouns = sentence.events.nouns
    if sentence[index] in nouns.following and sentence[index + 1] == "or":
        other = nouns.at(sentence, index + 2)
        shared = other and nouns.at([sentence[index], sentence[other.end - 1]], 0)
        if shared and shared.end == 2:
            return Parsed(index + 1, Narrowed(shared.value, {}))
    return sentence.failed(index)


def _longer_unit(sentence: Sentence, index: int) -> Result[tuple[str, int]]:
    """`week of rest`, where there is a `day of rest`. Gives that, and how many make one."""
    unit = sentence.nouns.units.at(sentence, index)
    length = sentence.nouns.library["units"][unit.value].node.text("length") if unit else None
    count, *shorter = stems(length or "") or ("",)
    if unit and count.isdigit() and shorter:
        event = sentence.events.nouns.at([*shorter, *sentence[unit.end :]], 0)
        if event and event.end > len(shorter):
            return Parsed(unit.end + event.end - len(shorter), (event.value, int(count)))
    return sentence.failed(index)


def _lasting(sentence: Sentence, keys: TriggerKeys) -> TriggerKeys | None:
    """Only what takes time has an end, which is when it is heard."""
    return keys if all(sentence.events.takes_time(str(id)) for id in keys.events) else None


# `rest`, for a short one or a long one.
_ALL_CALLED = noun(lambda sentence: sentence.events.last_words).to(
    lambda ids: _on(*ids) if ids[1:] else None
)
_WHICH = "[a|each|any|any amount of|the|your|one|your next|the next]"
_ONE_EVENT = _WHICH & one_of(reading(_sharing_a_noun), EVENT)
EVENTS = one_of(
    (somewhere("or") & _ONE_EVENT & "or" & _ONE_EVENT).in_context(_alike),
    _WHICH & EVENT.to(hearing),
    _WHICH & _ALL_CALLED,
)
_SO_MANY = one_of(AMOUNT, "[the|your]" & ORDINAL)
COUNTED = one_of(
    ("[you finish|you complete|you take|you spend]" & _SO_MANY & "[full]" & EVENTS).to(
        lambda count, keys: replace(keys, tally=None if count == 1 else count)
    ),
    ("[you spend]" & COUNT & "[full]" & reading(_longer_unit)).to(
        lambda count, each: TriggerKeys(event=[each[0]], tally=count * each[1])
    ),
)
_COUNTED_PLAINLY = COUNTED.to(lambda keys: None if has_dice(keys.tally) else keys)
_FINISHED = EVENTS.in_context(_lasting)
_HOW_ROLLED = one_of(
    words("make|roll|attempt").giving(None),
    meaning({"fail": Test("roll.success == false"), "succeed on|pass": Test("roll.success")}),
)
_FACE = WHOLE.to(lambda number: Test(f"roll.natural == {number}"))
_ANY_ROLL = before("on", wanted=False) & HERE.in_context(
    lambda sentence, _: TriggerKeys(roll=sentence.nouns.widest)
)


def _rolled(how: Chain[Test | None, TriggerKeys]) -> Grammar[TriggerKeys]:
    return how.to(lambda test, keys: only_when(keys, test))


def _dropping(sentence: Sentence, value: str, number: int) -> TriggerKeys | None:
    """What `reaches` a number other than 0 could be on its way up."""
    is_down = (number == 0 or "reach" not in sentence) and sentence.nouns.is_stored(value)
    return TriggerKeys(drops=value, to=number) if is_down else None


_GAIN = words(
    "take|suffer|receive|sustain|gain|get|catch|contract|develop|acquire|taking|suffering|gaining",
    "[a|any]",
)


def _gained(section: str, name: Grammar[str]) -> Grammar[TriggerKeys]:
    """`you catch a disease`. A later stage counts only if gaining it again is what adds one."""

    def rising(sentence: Sentence, start: int, id: str, end: int) -> TriggerKeys | None:
        library = sentence.nouns.library
        entry = library.find(("values", "conditions", "tags"), id)  # as `rises` will
        if entry is not library[section][id] or library.find(
            ("events",), sentence.typed(start, end)
        ):
            return None
        if section == "values":
            return TriggerKeys(rises=id) if sentence.nouns.is_stored(id) else None
        adds_up = fold(library.inherited(entry, "again") or "") == "worsen"
        return TriggerKeys(rises=id, to=None if adds_up else 1)

    return ("[you]" & HERE & _GAIN & name & HERE).in_context(rising)


_YOU_DROP = "you drop to|you fall to|you are reduced to|dropping to|you reach"
_YOU_BECOME = "you gain a level of|you take a level of|you become|you fall|you are knocked"
# What follows `when` or `until`.
HAPPENING = remembered(
    one_of(
        reading(_clause),
        "you finish|you complete|you take|finishing|completing|taking|the end of" & _FINISHED,
        "you" & _ALL_CALLED,
        (_YOU_DROP & WHOLE & VALUE).in_context(lambda sentence, n, id: _dropping(sentence, id, n)),
        (VALUE & "drops to|falls to|is reduced to|reaches" & WHOLE).in_context(_dropping),
        _YOU_BECOME & CONDITION.to(lambda id: TriggerKeys(rises=id)),
        _gained("values", VALUE_NAME),
        _gained("conditions", "[the]" & CONDITION & "[condition]"),
        _gained("tags", TAG),
        _rolled("you roll a|you roll a natural" & _FACE & "on" & ROLLS),
        _rolled("you roll a natural" & _FACE & _ANY_ROLL),
        _rolled("you" & _HOW_ROLLED & SOME_ROLLS),
    )
)


def _with_you_understood(sentence: Sentence, index: int) -> Result[TriggerKeys]:
    """The `enter combat` of `you take damage or enter combat`."""
    whole = ["you", *sentence[index:]]
    verb = sentence.events.clauses.at(whole, 0)
    found = verb and verb.value.at(whole, verb.end)
    if not found or found.value.role or found.value.test:
        return sentence.failed(index)
    return Parsed(index + found.end - 1, _on(found.value.event, *found.value.alike))


def _either(first: TriggerKeys, second: TriggerKeys) -> TriggerKeys | None:
    are_events = first.is_only_an_event and second.is_only_an_event
    return TriggerKeys(event=first.events + second.events) if are_events else None


def _regularly(sentence: Sentence, index: int) -> Result[TriggerKeys]:
    """`hourly` and `daily`."""
    word = sentence[index]
    unit = word.endswith("ly") and sentence.nouns.units.at([word.replace("ily", "yly")[:-2]], 0)
    return Parsed(index + 1, _every(f"1 {unit.value}")) if unit else sentence.failed(index)


def _every(time: str | list[str]) -> TriggerKeys:
    return TriggerKeys(every=time)


def _at(time: str) -> TriggerKeys:
    return TriggerKeys(at=time)


_UNDERSTOOD = reading(_with_you_understood)
_EITHER = (HAPPENING & "or" & one_of("[when]" & HAPPENING, _UNDERSTOOD)).to(_either)
MOMENT = noun(lambda sentence: sentence.events.moments, DETERMINERS).to(_on)
AT_A_TIME = TIME_OF_DAY.to(_at)
_REPEAT = noun(lambda sentence: sentence.events.repeats, DETERMINERS).to(_on)
_ONE_UNIT = UNIT.to(lambda unit: _every(f"1 {unit}"))
_WITHOUT = words("[that|on which|in which]", "you do not") & one_of(_UNDERSTOOD, NEW_DEED)
_EACH = one_of(
    _REPEAT,
    (_ONE_UNIT & _WITHOUT).to(lambda keys, deed: replace(keys, without=deed.events)),
    words("day|night|morning|evening", "at") & AT_A_TIME,
    (_ONE_UNIT & "you spend|that you spend|spent" & STATE).to(only_when),
    TIME.to(_every) & "[that elapse|that pass]",
    _ONE_UNIT & before("of", wanted=False),
    AT_A_TIME,
    meaning({"morning": "6:00", "evening": "18:00", "night": "midnight"}).to(_at),
    _FINISHED & "[you take|you finish]",
    _COUNTED_PLAINLY,
)
ON_GAINING, ON_LOSING = TriggerKeys(event="gained"), TriggerKeys(event="lost")
OCCASION = remembered(
    one_of(
        "each|for each|per|once each|once per|on each|after each|/" & _EACH,
        "once a|a" & one_of(_REPEAT, _ONE_UNIT),
        "when|each time|any time" & somewhere("or") & _EITHER,
        "when|each time|any time|if|after|upon|on|once" & HAPPENING,
        "[at|on]" & MOMENT,
        words("at the", "end of each|end of the|start of each", "day").giving(_at("midnight")),
        "at the end of each" & _ONE_UNIT,
        "at the end of" & _FINISHED,
        "at|at each" & AT_A_TIME & "[each day]",
        "after|in" & TIME.to(lambda time: TriggerKeys(after=time)) & before("of", wanted=False),
        "after" & _COUNTED_PLAINLY.to(lambda keys: replace(keys, limit="once")),
        "after|following" & EVENTS,
        words("when|on|upon", "you gain|you contract|gaining|contracting") & IT.giving(ON_GAINING),
        "when" & IT & meaning({"begins|starts": ON_GAINING, "ends|wears off": ON_LOSING}),
        meaning({"immediately|at once|when gained|when contracted": ON_GAINING}),
        reading(_regularly),
    )
)
LATE_OCCASION = one_of(OCCASION, before("if", wanted=False) & NEW_EVENT)
_PERIOD = one_of(
    _FINISHED.to(lambda keys: None if keys.events[1:] else f"per {keys.events[0]}"),
    UNIT.to(lambda unit: f"a {unit}"),
)
_OFTEN = meaning({"once": "once", "twice": "twice"})
LIMIT = (_OFTEN & "a|per|each" & _PERIOD).to(lambda often, period: f"{often} {period}")
_ONCE_EACH = "each" & _PERIOD.to(lambda period: f"once {period}")
_DEED = "[that]" & one_of(HAPPENING, "you" & NEW_DEED)
FIRST_TIME = "the first time" & one_of(
    (_ONCE_EACH & _DEED).to(lambda limit, keys: replace(keys, limit=limit)),
    (_DEED & maybe(_ONCE_EACH, "once")).to(lambda keys, limit: replace(keys, limit=limit)),
)


def _next_turn(sentence: Sentence, index: int) -> Result[str]:
    """`the end of your next turn`, or as a table clips it, `end of next turn`."""
    end = sentence.next_of(("turn",), index) + 1
    for whole, text in (
        (end + 6, " ".join(sentence[index : end + 6])),  # `of whoever gave it to you`
        (end, re.sub("of (the )?next", "of your next", " ".join(sentence[index:end]))),
    ):
        if whole < len(sentence) and (turn := read_turn(f"until {text}")):
            return Parsed(whole, turn.words)
    return sentence.failed(index)


NEXT_TURN = somewhere("turn") & reading(_next_turn)
UNTIL_THE_NEXT = one_of("for the next" & UNIT.to(lambda unit: f"1 {unit}"), "until" & NEXT_TURN)
