"""What happens, with no roll: `take 1d6 fire damage`, `fall prone`, `it worsens`."""

from itertools import chain

from scarbook.compiler.sentences.combinators import (
    HERE,
    Chain,
    Grammar,
    ahead,
    any_of,
    listing,
    maybe,
    meaning,
    noun,
    one_of,
    reading,
    remembered,
    somewhere,
    whether,
    words,
)
from scarbook.compiler.sentences.grammar.modifiers import (
    MODIFIER,
    NEXT_ROLL,
    YOU,
    Effects,
    can_pass,
)
from scarbook.compiler.sentences.grammar.occasions import HAPPENING, MOMENT, UNTIL_THE_NEXT
from scarbook.compiler.sentences.grammar.qualifications import (
    CONDITION,
    CONDITIONS,
    IT,
    MAYBE_IT,
    STAGES_OF,
)
from scarbook.compiler.sentences.grammar.quantities import (
    AMOUNT,
    COUNT,
    OWN_VALUE,
    PER_STAGE,
    TIME,
    WHOLE,
    scaled,
    signed,
)
from scarbook.compiler.sentences.grammar.targets import VALUE
from scarbook.compiler.sentences.happenings import ANY_WORD, EventPhrase, FieldWording
from scarbook.compiler.sentences.keys import (
    ActionList,
    BareEvent,
    ChangeKeys,
    EntryKeys,
    InflictKeys,
    LastingKeys,
    New,
    PassingKeys,
    Quantity,
    RaiseKeys,
    RemoveKeys,
    SetKeys,
    StageKeys,
    TableKeys,
    TellKeys,
    contained,
)
from scarbook.compiler.sentences.meanings import Meaning
from scarbook.compiler.sentences.reader import Result, Sentence, Unclear
from scarbook.compiler.sentences.words import Parsed, new_id
from scarbook.table.nodes import replace
from scarbook.table.words import capitalised

ENDS = (
    "ends|is cured|is removed|heals|wears off|goes away|fades|passes|clears|is lifted|is over"
    "|resolves|mends|will heal|will resolve|will end"
)
_SAME_VERB = dict.fromkeys(("suffer", "suffering", "taking", "receive"), "take")
_SAME_VERB |= {"regaining": "regain", "recover": "regain"}
_NUMBER = "[an extra|an additional]" & AMOUNT & "[extra|additional]" & "[points of]"
_EQUAL_TO = "equal to" & OWN_VALUE


def _deed(sentence: Sentence, index: int, understood: str = "") -> Result[ActionList]:
    """An event, raised in the words of its `wording`. A table may leave its verb understood."""
    verb, start = (understood, index) if understood else (sentence[index], index + 1)
    deeds = sentence.events.deeds
    for deed in (*deeds.get(verb, ()), *deeds.get(_SAME_VERB.get(verb, ""), ())):
        if found := _filled(sentence, start, deed):
            return found
    return sentence.failed(index)


def _filled(sentence: Sentence, index: int, deed: EventPhrase) -> Result[ActionList]:
    given: dict[str, Quantity] = {}
    lacking: list[FieldWording] = []
    start = index
    for part in deed.parts:
        if isinstance(part, str):
            if sentence[index] != part:
                return sentence.failed(index)
            index += 1
        elif found := _field_value(sentence, index, part):
            index, given[part.name] = found
        elif not part.is_optional:
            lacking.append(part)
    if lacking:
        late = _EQUAL_TO.read(sentence, index)
        if not late or [field.type for field in lacking] != ["number"]:
            return sentence.failed(start)
        index, given[lacking[0].name] = late
    fields = sentence.events.fields[deed.event]
    if not fields or fields[0].name not in given:
        return sentence.failed(index) if given else Parsed(index, [BareEvent(deed.event)])
    return Parsed(index, [RaiseKeys(named={deed.event: given.pop(fields[0].name)} | given)])


def _field_value(sentence: Sentence, index: int, field: FieldWording) -> Result[Quantity]:
    if field.type in ("number", "decimal", "condition"):
        return (CONDITION if field.type == "condition" else _NUMBER).read(sentence, index)
    found = field.words.at(sentence, index)
    return found if found and found.value != ANY_WORD else None


def _inflicted(ids: list[str], lasting: LastingKeys) -> ActionList:
    return [InflictKeys(inflict=id, lasting=lasting) for id in ids]


_UNTIL = ("until" & one_of(HAPPENING, MOMENT)).to(
    lambda occasion: LastingKeys(until=occasion.events) if occasion.is_only_an_event else None
)
_STAYS = "[, which lasts|that lasts|that cannot be removed|, which cannot be removed]"
_TIED = (words(_STAYS, "until") & IT & ENDS).giving(LastingKeys(tied=True))
_NO_TIME = LastingKeys()
_LASTING = one_of(
    ("for|for the next" & TIME & maybe("or|, or" & _UNTIL, _NO_TIME)).to(
        lambda time, lasting: replace(lasting, duration=time)
    ),
    UNTIL_THE_NEXT.to(lambda time: LastingKeys(duration=time)),
    _UNTIL,
)


def _for_a_while(
    sentence: Sentence, changes: list[Effects], lasting: LastingKeys
) -> ActionList | None:
    effects, library = list(chain(*changes)), sentence.nouns.library
    for effect in effects:
        value = library["values"].get(effect.affects[0]) if effect.added else None
        is_more = not effect.added.startswith("-")
        if value and (is_more if "amount" in value.node else lasting.until):
            return None  # it may be meant to happen again and again, and to add up
    return [PassingKeys(effects=effects, lasting=lasting)] if can_pass(library, effects) else None


_MODIFIERS = somewhere("for|until") & listing(MODIFIER, "and|, and")
_FOR_A_WHILE = (_MODIFIERS & _LASTING).in_context(_for_a_while)
_THIS_WAY = meaning({"gained in this way|gained this way": True})
_BECOME = "are|become|fall|are knocked|gain|becoming|falling|drop|go|have|contract|suffer"
_ON_CONDITIONS: Grammar[ActionList] = one_of(
    ("gain|suffer|take|gaining|suffering" & STAGES_OF & maybe(_TIED, _NO_TIME)).to(
        lambda held, tied: [InflictKeys(inflict=held.id, stage=held.stages, lasting=tied)]
    ),
    ("lose|remove" & STAGES_OF & maybe(_THIS_WAY, False)).to(
        lambda held, tied: [StageKeys(improve=held.id, by=held.stages, tied=tied)]
    ),
    (words(_BECOME, "[also]") & CONDITIONS & maybe(one_of(_TIED, _LASTING), _NO_TIME)).to(
        _inflicted
    ),
    "are no longer|remove|remove all your cases of"
    & CONDITIONS.to(lambda ids: [RemoveKeys(remove=ids)]),
    noun(lambda sentence: sentence.nouns.fates).to(lambda ids: [InflictKeys(inflict=ids[0][0])]),
)


def _changed(
    sentence: Sentence, value: str, sign: str, amount: Quantity, is_for_good: bool = True
) -> ActionList | None:
    """`Your Strength is reduced by 1` is undone with the condition, as it is with no occasion."""
    is_tied = not is_for_good and not sentence.nouns.is_pool(value)
    change = ChangeKeys(change=value, by=signed(sign, amount), tied=is_tied)
    return [change] if sentence.nouns.is_stored(value) else None


def _each_changed(
    sentence: Sentence, sign: str, points: list[tuple[Quantity, str]]
) -> ActionList | None:
    changes = [_changed(sentence, value, sign, amount) for amount, value in points]
    return None if None in changes else list(chain(*filter(None, changes)))


def _set(sentence: Sentence, number: int, value: str) -> ActionList | None:
    return [SetKeys(set=value, to=number)] if sentence.nouns.is_stored(value) else None


_MOVES_BY = meaning(
    {
        "is reduced by|decreases by|drops by|falls by": "-",
        "is increased by|increases by|rises by": "+",
    }
)
_MOVES_FOR_GOOD = meaning({"is permanently reduced by": "-", "is permanently increased by": "+"})
_LOSE = meaning({"lose|losing": "-", "gain|gaining": "+"})
_REDUCE = meaning({"reduce|decrease|lower": "-", "increase|raise": "+"})
_POINT = (_NUMBER & VALUE & PER_STAGE).to(
    lambda number, value, each: (size, value) if (size := scaled(number, each)) else None
)
_ON_VALUES = one_of(
    (_LOSE & listing(_POINT, ",|and|, and")).in_context(_each_changed),
    (VALUE & _MOVES_BY & AMOUNT & whether("permanently")).in_context(_changed),
    (VALUE & _MOVES_FOR_GOOD & AMOUNT).in_context(_changed),
    (_REDUCE & VALUE & "by" & AMOUNT).in_context(
        lambda sentence, sign, value, amount: _changed(sentence, value, sign, amount)
    ),
    ("drop to|are reduced to|fall to" & WHOLE & VALUE).in_context(_set),
)


def _restaged(is_worse: bool, stages: int) -> ActionList:
    if stages == 1:
        return ["worsen" if is_worse else "improve"]
    return [StageKeys(worsen=stages) if is_worse else StageKeys(improve=stages)]


_IS_WORSE = meaning(
    {
        "worsens|gets worse|progresses|advances|worsening": True,
        "improves|gets better|improving": False,
    }
)
_IS_UP = meaning({"gain|move up|go up": True, "lose|move down|go down": False})
_BY_STAGES = one_of(
    "[by]" & COUNT & "stages|steps|levels", meaning({"to the next stage|to the previous stage": 1})
)
RECOVER = any_of(
    IT & ENDS & "[on you]",
    "end|ending|cure|curing|remove|removing|break" & IT & "[on itself|on yourself]",
    "recover|recovering|are cured|end",
)
_ON_ITSELF: Grammar[ActionList] = one_of(
    (MAYBE_IT & _IS_WORSE & maybe(_BY_STAGES, 1)).to(_restaged),
    (_IS_UP & COUNT & "stages").to(_restaged),
    words("move to the next stage|go to the next stage").giving(["worsen"]),
    (IT & "starts over").giving(["restart"]),
    RECOVER.giving(["end"]),
)
_TABLE = words("roll on", "[the]") & noun(lambda sentence: sentence.nouns.tables) & "[table]"


def _foiled(prompt: str, attempt: Chain[int, str]) -> Grammar[ActionList]:
    """Only what the sentence has you attempt can be lost, and not the damage that spoils it."""

    def lost(sentence: Sentence, at: int, what: str) -> ActionList | None:
        opening = sentence[: min(at, sentence.index(",") if "," in sentence else 0)]
        is_attempted = opening[-2:] == ["a", what] or not {"try", "attempt"}.isdisjoint(opening)
        is_own = is_attempted and {"from", "by"}.isdisjoint(opening)
        return [TellKeys(tell=prompt.format(what)), "cancel"] if is_own else None

    return attempt.in_context(lost)


def _until_rolled(
    sentence: Sentence, start: int, rules: Meaning, end: int, lasting: LastingKeys
) -> ActionList | None:
    """What waits for a roll needs a condition to end, which is named by its words."""
    name = capitalised(sentence.said(start, end))
    if not rules.ending or not (id := new_id(name, "-")):
        return None
    keys = EntryKeys(name=name, effects=rules.effects, triggers=rules.ending.triggers)
    return [InflictKeys(inflict=New("conditions", id, keys), lasting=lasting)]


_ATTEMPT = "the|that|your" & meaning({it: it for it in ("action", "attempt", "spell")})
_ACTION: Grammar[ActionList] = one_of(
    _FOR_A_WHILE,
    reading(_deed),
    _ON_CONDITIONS,
    _ON_VALUES,
    _ON_ITSELF,
    _TABLE.to(lambda id: [TableKeys(table=id)]),
    _foiled("{{who}} loses the {}.", "lose|waste" & HERE & _ATTEMPT),
    _foiled("The {} is lost.", HERE & _ATTEMPT & "is lost|is wasted|fails"),
    (HERE & NEXT_ROLL & HERE & maybe(_LASTING, _NO_TIME)).in_context(_until_rolled),
)
ACTION = remembered(YOU & _ACTION)
_CLIPPED = one_of(
    ahead(_NUMBER) & reading(lambda sentence, index: _deed(sentence, index, understood="take")),
    ("[knocked]" & CONDITIONS & maybe(_LASTING, _NO_TIME)).to(_inflicted),
)


def has_a_time(actions: ActionList) -> bool:
    return any(lasting.duration or lasting.until for lasting in contained(actions, LastingKeys))


def _in_a_row(sentence: Sentence, start: int, lists: list[ActionList], end: int) -> ActionList:
    actions = list(chain(*lists))
    if has_a_time(actions[-1:]) and any(map(sentence.nouns.never_ending, actions[:-1])):
        message = "The time could be for all of this, or only for its last part."
        raise Unclear(start, end, message, "Give each part its own time.")
    return actions


_SEVERAL = listing(one_of(ACTION, _CLIPPED), "and|, and|,|, then|and then")
ACTIONS = remembered((HERE & _SEVERAL & HERE).in_context(_in_a_row))
