"""How a condition ends: after a time, on an event, by a repeated check, or by a treatment."""

from typing import NoReturn

from scarbook.compiler.sentences.bearer import SOMEONE_ELSES
from scarbook.compiler.sentences.combinators import (
    HERE,
    Grammar,
    any_of,
    before,
    listing,
    meaning,
    one_of,
    somewhere,
    words,
)
from scarbook.compiler.sentences.grammar import cures
from scarbook.compiler.sentences.grammar.actions import ENDS
from scarbook.compiler.sentences.grammar.checks import CHECK
from scarbook.compiler.sentences.grammar.events import KIND_OF_EVENT, hearing
from scarbook.compiler.sentences.grammar.new_events import NEW_DEED
from scarbook.compiler.sentences.grammar.occasions import (
    AT_A_TIME,
    COUNTED,
    EVENTS,
    HAPPENING,
    MOMENT,
    NEXT_TURN,
    OCCASION,
    UNTIL_THE_NEXT,
)
from scarbook.compiler.sentences.grammar.qualifications import IT, MAYBE_IT, TAG
from scarbook.compiler.sentences.grammar.quantities import COUNT, TIME
from scarbook.compiler.sentences.grammar.recoveries import REPEATED_ROLL
from scarbook.compiler.sentences.keys import RecoveryKeys, SetKeys, StageKeys, TriggerKeys
from scarbook.compiler.sentences.meanings import TREATED, Cure, Ending, either
from scarbook.compiler.sentences.reader import Unclear
from scarbook.table.nodes import replace

_ENDLESS = Ending(is_endless=True)


def _upon(occasion: TriggerKeys) -> Ending:
    if occasion.is_only_an_event:
        return Ending(until=tuple(occasion.events))
    if occasion.tally is not None:
        return Ending(recoveries=(RecoveryKeys(occasion=occasion),))
    return Ending(triggers=(replace(occasion, do=["end"]),))


def _after(time: str | list[str]) -> Ending:
    return Ending(duration=time)


def _whichever(*ways: Grammar[Ending], joint: str) -> Grammar[Ending]:
    return listing(one_of(*(way & cures.AT_A_JOINT for way in ways)), joint).to(either)


_RECOVERY = one_of(cures.CHECKED, REPEATED_ROLL)
_BY_A_KIND = "[a|any]" & KIND_OF_EVENT.to(hearing).to(_upon) & cures.AT_A_JOINT
_MEANS = _whichever(
    cures.DECLARED,
    cures.CHECKED,
    CHECK.to(cures.by_a_check),
    one_of(COUNTED, EVENTS).to(_upon),
    _BY_A_KIND,
    cures.ANY_CURE,
    joint="or|, or|,|or by|or with",
)
_CURED_BY = (
    any_of(IT, TAG, or_none=True)
    & "[you are|is|can be|can only be|only]"
    & words("cured|removed|treated|lifted|healed|ended", "[only]", "by|with")
    & _MEANS
)
_AFTER_A_TIME = TIME.to(_after) & before("of", wanted=False)
_EVENT = one_of(HAPPENING, MOMENT, COUNTED, "[the next]" & AT_A_TIME, EVENTS).to(_upon)


def _healed(start: int, end: int) -> NoReturn:
    help = "Write `until you are healed`, or `until cured` if only the game master ends it."
    raise Unclear(start, end, "This could mean any healing, or a cure.", help)


_FOR = one_of(
    "for|for the next|for up to|up to" & _AFTER_A_TIME,
    "for|for the next" & COUNTED.to(_upon),
    UNTIL_THE_NEXT.to(_after),
    "until" & one_of(_CURED_BY, _EVENT, _RECOVERY),
    meaning({"permanent|permanently|forever|never": Ending(is_endless=True, is_permanent=True)}),
    meaning({"indefinite|indefinitely|none": _ENDLESS}),
    "until"
    & any_of(IT & "is", or_none=True)
    & meaning({"cured|removed|treated|lifted|dispelled": _ENDLESS}),
    (HERE & "until healed" & HERE).to(_healed),
)
# What can follow an effect: `for 1 hour or until you take damage`.
FOR_HOW_LONG = listing(_FOR, "or|, or").to(either)

_WHEN = one_of(
    "at" & NEXT_TURN.to(_after),
    "after|in" & _AFTER_A_TIME,
    "when|if|once|after|at|on|upon|with" & _EVENT,
    "with|by" & _MEANS,
)
_REMEDY = one_of(EVENTS.to(_upon), "[magic such as]" & one_of(cures.DECLARED, cures.SPELL))
_IT_ENDS = (
    any_of(MAYBE_IT & ENDS, words("[you]", "recover"))
    & f"[on its own|on {SOMEONE_ELSES} own|naturally|by itself|automatically|early]"
)
# Among effects, only a whole statement will do: `It ends after a long rest.`
STATED = words("[alternatively|alternately]", "[,]") & one_of(
    (_IT_ENDS & listing(one_of("with|after|on" & _RECOVERY, _WHEN), "or|, or")).to(either),
    MAYBE_IT & "lasts|persists|remains" & one_of(FOR_HOW_LONG, _AFTER_A_TIME),
    _CURED_BY,
    (IT & "has no end of its own").giving(_ENDLESS),
    _REMEDY & "[can]" & "ends|cures|removes|mends|restores|heals" & IT,
)


def _easing(stages: int, occasion: TriggerKeys) -> Ending:
    recovery = RecoveryKeys(occasion=occasion, success=[StageKeys(improve=stages)])
    return Ending(recoveries=(recovery,))


_IMPROVES = "[it improves|it improves by|improves|improves by]"
_WAYS = (
    _RECOVERY,
    (_IMPROVES & COUNT & "stages|levels" & before("each|per") & OCCASION).to(_easing),
    STATED,
    _FOR,
    _WHEN,
    _AFTER_A_TIME,
    cures.DECLARED,
    cures.BY_AN_ACTION,
    _EVENT,
    _BY_A_KIND,
    cures.SPELL,
    before("remove|cure|dispel") & cures.ANY_CURE,
    meaning({"instant|instantaneous": _after("instant")}),
)


def _in_two_steps(first: Ending, then: TriggerKeys) -> Ending | None:
    keys = first.cures[0].keys
    if keys is None or then.when:
        return None  # a treatment that a pack declares has an outcome of its own
    treatment = replace(keys, success=[SetKeys(set=TREATED.formula, to=True)])
    recovery = RecoveryKeys(occasion=replace(then, when=TREATED))
    return Ending(recoveries=(recovery,), cures=(Cure("", treatment),))


_IN_TWO_STEPS = (
    somewhere("then|followed")
    & one_of(cures.DECLARED, cures.CHECKED, CHECK.to(cures.by_a_check), cures.ANY_CURE)
    & words("[,]", "then|and then|followed by")
    & one_of(COUNTED, EVENTS)
).to(_in_two_steps)


def _phrase(*ways: Grammar[Ending]) -> Grammar[Ending]:
    whichever = _whichever(*ways, joint="or|, or|;|; or|,|.")
    return whichever & "[whichever comes first|, whichever comes first]"


ENDINGS = _phrase(*_WAYS)
# An author who writes under these keys means an ending, so other words can name something new.
_UNTIL_ANYTHING = "until you" & NEW_DEED.to(_upon), cures.ANY_HAPPENING
DURATIONS = _phrase(*_WAYS, *_UNTIL_ANYTHING)
RECOVERIES = _phrase(_IN_TWO_STEPS, *_WAYS, *_UNTIL_ANYTHING, cures.ANY_CURE)
