"""When an effect applies: `while Poisoned`, `unless you are swimming`, `that rely on sight`.

What the engine cannot know becomes a fact, which the table answers.
"""

from fractions import Fraction

from scarbook.compiler.link.sections import FORMULA_WORDS
from scarbook.compiler.sentences.combinators import (
    Grammar,
    ahead,
    any_of,
    before,
    listing,
    maybe,
    meaning,
    noun,
    one_of,
    reading,
    words,
)
from scarbook.compiler.sentences.grammar.quantities import COUNT, SHARE, VALUE_NAME, WHOLE
from scarbook.compiler.sentences.happenings import DETERMINERS
from scarbook.compiler.sentences.keys import HeldKeys, Test
from scarbook.compiler.sentences.reader import END, MOST_WORDS_IN_A_NAME, Result, Sentence
from scarbook.compiler.sentences.words import Parsed, new_id, stems
from scarbook.table.names import closest

# A fact's words stop at these, so that it cannot swallow another rule or a limit on this one.
_STOPS = frozenset(
    stems(
        """, . ; : ( ) + - % and but until for unless if when while then also this these next
        first once only except per each after before again instead advantage disadvantage
        dc halved doubled penalty bonus lasts persists remains active stage dose zero"""
    )
) | {END}
_STATES = frozenset(stems("hurt down alive dead dying sick ill"))
_VERBS = frozenset(stems("has is automatically fails succeeds takes suffers gains gets cannot"))

CONDITION = noun(lambda sentence: sentence.nouns.conditions)
CONDITIONS = listing("[the|a]" & CONDITION & "[condition|status]", ",|and|, and")
_HOW_MANY = one_of(COUNT, meaning({"another": 1})) & "[additional|more|extra]"
_OF_A_CONDITION = one_of(words("levels|stages|points", "of") & CONDITION, CONDITION & "levels")
STAGES_OF = (_HOW_MANY & _OF_A_CONDITION).to(lambda count, id: HeldKeys(id=id, stages=count))
TAG = noun(lambda sentence: sentence.nouns.tags)
_CONDITION_NOUNS = "condition|effect|affliction|injury|illness|sickness|contagion|poison|venom"
IT = any_of("this|the" & any_of(_CONDITION_NOUNS, TAG), "it|this|they|condition|effect")
MAYBE_IT = any_of(IT, or_none=True)


def _free_words(sentence: Sentence, index: int, stops: frozenset[str]) -> int:
    end = index
    while sentence[end] not in stops and not sentence.nouns.units.at(sentence, end):
        end += 1
    return end if end - index <= MOST_WORDS_IN_A_NAME else index


def _fact(sentence: Sentence, id_words: str, name: str) -> Test | None:
    """The declared fact of that name, or a new one."""
    known = sentence.nouns.statements.at(stems(name), 0)
    if known and known.end == len(stems(name)):
        return known.value
    id = new_id(id_words, "_")
    if not id or id in FORMULA_WORDS or sentence.nouns.library.find(("values", "rolls"), id):
        return None
    return Test(id, ((id, name),))


def _is_known(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the words touch on something that the engine tracks, which no fact could follow."""
    nouns, events = sentence.nouns, sentence.events
    tables = (
        nouns.conditions,
        nouns.tags,
        nouns.slots,
        nouns.targets,
        events.nouns,
        events.clauses,
    )
    if any(table.within(sentence, start, end) for table in tables):
        return True
    word, conditions = sentence[start], nouns.conditions.following
    is_a_state = word.endswith("ed") or word in _STATES
    return end - start == 1 and (is_a_state or bool(closest(word, conditions)))


def _free_state(sentence: Sentence, index: int) -> Result[Test]:
    """`swimming`, `you can see the sun`, or `an ally is near`."""
    opening = index + 2 if sentence[index : index + 2] == ["you", "be"] else index
    start = sentence.past("not", opening)
    end = _free_words(sentence, start, _STOPS | {"condition", "effect"})
    if end == start or _is_known(sentence, start, end) or sentence[end - 1] in ("you", "be", "or"):
        return sentence.failed(start if sentence[end] in _STOPS else end)
    name = sentence.said(start, end)
    if sentence[start] == "you":
        rest = sentence.said(start + 2, end) if end > start + 2 else ""
        name = f"you {sentence[start + 1]} {rest}".strip()
    elif opening > index or {"be", "have", "can"}.isdisjoint(sentence[start:end]):
        is_subject = sentence[start] in ("a", "the", "it", "your", "there", "any", "no")
        name = name if is_subject and start == index else f"you are {name}"
    test = _fact(sentence, name.removeprefix("you are ").removeprefix("you "), name)
    if test is None:
        return sentence.failed(start)
    return Parsed(end, test.negated() if start > opening else test)


def _has(ids: list[str]) -> Test:
    return Test(" or ".join(f"has({id!r})" for id in ids))


def _compared(
    sentence: Sentence, value: str, relation: str, bound: Fraction | int, or_more: str
) -> Test | None:
    """`below half your hit points` and `below half your hit point maximum` say the same."""
    relation = or_more or relation
    if isinstance(bound, int):
        return Test(f"{value} {relation} {bound}")
    values = sentence.nouns.library["values"]
    pools = [id for id, entry in values.items() if entry.node.text("max") == value]
    value = pools[0] if len(pools) == 1 else value
    most = values[value].node.text("max")
    share = "" if bound == 1 else f" * {bound}"
    return Test(f"{value} {relation} {most}{share}") if most else None


_RELATION = meaning(
    {
        "below|under|less than|fewer than|at less than": "<",
        "above|over|more than": ">",
        "at most|at or below|no more than": "<=",
        "at least|at or above": ">=",
        "at": "==",
    }
)
_OR_MORE = maybe(
    meaning({"or less|or fewer|or lower|or below": "<=", "or more|or higher": ">="}), ""
)
_AT = maybe(_RELATION, "==")
_PART = one_of(SHARE, meaning({"full": Fraction(1)}))
_BOUND: Grammar[Fraction | int] = one_of(_PART & "[of]" & "[your]", WHOLE)
_LATE_BOUND: Grammar[Fraction | int] = one_of(SHARE & "[your maximum|of your maximum]", WHOLE)
_COMPARISON = one_of(
    ("[you are|you have]" & _AT & _BOUND & _OR_MORE & VALUE_NAME & _OR_MORE).in_context(
        lambda sentence, at, bound, more, id, late: _compared(sentence, id, at, bound, more or late)
    ),
    ("[your]" & VALUE_NAME & "is" & _AT & _LATE_BOUND & _OR_MORE).in_context(_compared),
)
_HAD = "[a|the]" & listing(one_of(CONDITION, TAG), "or|,|, or").to(_has) & "[condition]"
_KNOWN = one_of(
    noun(lambda sentence: sentence.nouns.statements),
    noun(lambda sentence: sentence.events.details),
    "not|you are not|you do not have" & _HAD.to(Test.negated),
    "[you are|you have]" & _HAD,
    "you have at least" & STAGES_OF.to(lambda held: Test(f"stage({held.id!r}) >= {held.stages}")),
    _COMPARISON,
)
STATE = one_of(_KNOWN & before(".|;|,|and|but|for|until|you"), reading(_free_state))


def _participle(sentence: Sentence, index: int) -> Result[bool]:
    return Parsed(index + 1, True) if sentence[index].endswith("ed") else sentence.failed(index)


_DURING = noun(lambda sentence: sentence.events.states, DETERMINERS).to(
    lambda events: Test(" or ".join(f"during({id!r})" for id in events))
)
# These only say again that the condition is in force.
IN_FORCE = any_of(
    "while|as long as" & IT & "lasts|persists|remains",
    "until" & IT & "ends",
    "while you have" & IT,
    words("while", "[you are]") & reading(_participle) & "in this way|this way",
    words("while", "[you are]", "affected|afflicted|infected"),
    "for the duration of" & IT,
    "for the duration",
)
QUALIFICATION = ahead(IN_FORCE, wanted=False) & one_of(
    _DURING,
    words("[only]", "while|if|when|as long as|so long as|for as long as") & STATE,
    "unless|except when|except while" & STATE.to(Test.negated),
    meaning(
        {
            "at night|during the night": Test("at_night", (("at_night", "it is night"),)),
            "by day|during the day": Test("by_day", (("by_day", "it is day"),)),
        }
    ),
    before("in|underwater|within|near") & reading(_free_state),
)

_RELATIVE = meaning(
    {
        "that rely on|which rely on|relying on|that depend on|based on": "relies on",
        "that require|which require|requiring|that need": "requires",
        "that involve|which involve|involving|related to|relating to": "involves",
        "that use|which use|using|made using": "uses",
        "against|made against|vs|vs .|versus": "is against",
        "with|made with": "is made with",
        "to|made to": "is made to",
    }
)


def _with_a_second_noun(sentence: Sentence, end: int) -> int:
    """`against disease and poison`. More words than that could be another rule."""
    if sentence[end] != "and":
        return end
    further = _free_words(sentence, end + 1, _STOPS | _VERBS)
    most = 3 if sentence[end + 1] == "other" else 1
    nouns = sentence.nouns
    is_known = nouns.targets.at(sentence, end + 1) or nouns.conditions.at(sentence, end + 1)
    is_a_noun = end + 1 < further <= end + 1 + most and not is_known
    return further if is_a_noun and sentence[further] in (END, ".", "be") else end


def _about_the_roll(sentence: Sentence, index: int) -> Result[Test]:
    verb = _RELATIVE.read(sentence, index)
    if not verb:
        return None
    start = verb.end
    end = _free_words(sentence, start, _STOPS | _VERBS)
    if end > start and sentence[end - 1 : end + 1] == ["you", "cannot"]:
        end = _free_words(sentence, end + 1, _STOPS | _VERBS)
    end = _with_a_second_noun(sentence, end) if end > start else end
    is_another_rule = verb.value == "is made to" and (
        sentence.nouns.targets.at(sentence, start)
        or sentence[start] in ("a", "your", "all", "half")
    )
    if end == start or sentence[start] == "you" or sentence[start][:1].isdigit() or is_another_rule:
        return sentence.failed(start)
    said = f"{verb.value} {sentence.said(start, end)}"
    test = _fact(sentence, said.removeprefix("is ").removeprefix("made "), f"the roll {said}")
    return Parsed(end, test) if test else sentence.failed(start)


ABOUT_THE_ROLL = reading(_about_the_roll)
