"""Whole sentences, and what each key of a pack may hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn, TypeVar

from scarbook.compiler.sentences.combinators import (
    AT_THE_END,
    HERE,
    Grammar,
    ahead,
    always,
    any_of,
    before,
    listing,
    maybe,
    one_of,
    somewhere,
    words,
)
from scarbook.compiler.sentences.grammar.actions import ACTION, ACTIONS, has_a_time
from scarbook.compiler.sentences.grammar.checks import CONSEQUENCES, ROLLED, TimedCheck
from scarbook.compiler.sentences.grammar.endings import (
    DURATIONS,
    ENDINGS,
    FOR_HOW_LONG,
    RECOVERIES,
    STATED,
)
from scarbook.compiler.sentences.grammar.events import CAUSES
from scarbook.compiler.sentences.grammar.modifiers import HOLDING, MODIFIER, NEXT_ROLL, YOU
from scarbook.compiler.sentences.grammar.new_events import NEW_EVENT
from scarbook.compiler.sentences.grammar.occasions import (
    FIRST_TIME,
    LATE_OCCASION,
    LIMIT,
    OCCASION,
    ON_GAINING,
)
from scarbook.compiler.sentences.grammar.qualifications import IN_FORCE, QUALIFICATION
from scarbook.compiler.sentences.grammar.targets import PLAIN_IDS
from scarbook.compiler.sentences.keys import (
    ActionList,
    ChanceKeys,
    ChangeKeys,
    CheckKeys,
    HeldKeys,
    RaiseKeys,
    TellKeys,
    Test,
    TriggerKeys,
    all_of,
    contained,
    only_when,
    untied,
)
from scarbook.compiler.sentences.meanings import Ending, Meaning
from scarbook.compiler.sentences.reader import Sentence, Unclear
from scarbook.table.nodes import replace

_PASSING_TESTS = re.compile(r"event\.|during\(")  # which no held condition could follow
T = TypeVar("T")


class Statement(NamedTuple):
    start: int
    rules: Meaning
    test: Test | None


def _is_once(triggers: Sequence[TriggerKeys]) -> bool:
    return any(trigger.event == "gained" for trigger in triggers)


def _has_a_roll(actions: ActionList) -> bool:
    return any(contained(actions, CheckKeys)) or any(contained(actions, ChanceKeys))


def _trigger(occasion: TriggerKeys, actions: ActionList, *tests: Test | None) -> Meaning:
    """One that raises what it hears would never stop, so it does not hear what conditions raise."""
    heard = occasion.events
    if not occasion.as_ and any(deed.event in heard for deed in contained(actions, RaiseKeys)):
        occasion = only_when(occasion, Test("not event.ongoing"))
    if heard and any(contained(actions, TellKeys)):  # only a foiled attempt has one
        occasion = replace(occasion, event=None, before=heard)
    done = untied(actions) if occasion.event == "lost" else actions
    return Meaning(triggers=[replace(only_when(occasion, all_of(*tests)), do=done)])


def _as_it_stood(sentence: Sentence, occasion: TriggerKeys, test: Test | None) -> Test | None:
    """`when you take damage while at 0 hit points` speaks of how things stood before it."""
    ids = [id for id in occasion.events if isinstance(id, str)]  # a new event changes nothing
    if not test or "while" not in sentence or occasion.as_ or ids != occasion.event:
        return test
    formula = test.formula
    for field, value in sentence.events.remembered(ids):
        formula = re.sub(rf"(?<![\w.']){value}\b", f"event.{field}", formula)
    return Test(formula, test.new_facts)


def _rolled_trigger(
    sentence: Sentence, rolled: TimedCheck, start: int, late: TriggerKeys | None, end: int
) -> Meaning | None:
    if rolled.occasion and late:
        return None
    if late and sentence[start] not in ("when", "if") and sentence[start + 1] != "time":
        typed = sentence.typed(start, end)
        message = f"`{typed}` could be when the roll is made, or when what follows from it happens."
        raise Unclear(start, end, message, f"Start the sentence with `{typed}`.")
    return _trigger(rolled.occasion or late or ON_GAINING, [rolled.check])


def _once(sentence: Sentence, actions: ActionList) -> Meaning | None:
    """With no occasion, it happens on gaining. A condition that would never end is held instead."""
    holds, triggers = [], []
    for action in actions:
        if isinstance(action, str):
            return None
        if isinstance(action, ChangeKeys) and not sentence.nouns.is_pool(action.change):
            return None  # it could be for good, or only while the condition lasts
        if id := sentence.nouns.never_ending(action):
            holds.append(id)
        else:
            triggers.append(replace(ON_GAINING, do=[action]))
    return Meaning(holds=holds, triggers=triggers)


_TEST, _NO_TEST = maybe("[,]" & QUALIFICATION), always(None)
_STOP = ".|;"
_JOINT = f"{_STOP}|,|and|but|for|until|permanently"


def _clause(
    followed_by: str, rules: Grammar[Meaning], test: Grammar[Test | None] = _NO_TEST
) -> Grammar[Statement]:
    return (HERE & rules & test & any_of(IN_FORCE, or_none=True) & before(followed_by)).to(
        Statement
    )


def _limited(limit: str, occasion: TriggerKeys) -> TriggerKeys | None:
    is_limited = occasion.limit or occasion.after or occasion.event in ("gained", "lost")
    return None if limit and is_limited else replace(occasion, limit=limit or occasion.limit)


def _triggered(
    sentence: Sentence,
    occasion: TriggerKeys,
    early: Test | None,
    actions: ActionList,
    late: Test | None,
    limit: str,
) -> Meaning | None:
    limited = _limited(limit, occasion)
    test = _as_it_stood(sentence, occasion, early)
    return _trigger(limited, actions, test, late) if limited else None


_ANY_OCCASION = one_of(OCCASION, NEW_EVENT)
_LIMITED = one_of(FIRST_TIME, (LIMIT & "[,]" & _ANY_OCCASION).to(_limited), _ANY_OCCASION)
_LATE_TEST = maybe("[,]" & before("if|unless") & QUALIFICATION)
_LATE_LIMIT = maybe(words("[,|(]", "[but]", "[at most|only|no more than]") & LIMIT & "[)]", "")
_OCCASION_FIRST = _LIMITED & _TEST & "[,|:]" & CONSEQUENCES & _LATE_TEST & _LATE_LIMIT
_OCCASION_LAST = (ACTIONS & LATE_OCCASION & _TEST & _LATE_LIMIT).in_context(
    lambda sentence, do, when, test, limit: _triggered(sentence, when, test, do, None, limit)
)


def _refuse_an_effect(start: int, end: int) -> NoReturn:
    message = "It is not clear how long this lasts, or whether it adds up each time."
    help = "End with a time, such as `for 1 minute`. For a change that builds up, use `stages`."
    raise Unclear(start, end, message, help)


def _is_timed(sentence: Sentence, actions: ActionList, end: int) -> bool | None:
    """In `stunned for 1 round when…`, the first words would otherwise pass for a lasting state."""
    return sentence[end : end + 2] == ["for", "each"] or has_a_time(actions) or None


_TIMED = somewhere("for|until") & ahead((ACTION & HERE).in_context(_is_timed))
# A trigger ends its sentence, since whatever followed could be more of what it does.
_CLAUSE = one_of(
    _clause(_STOP, _TIMED & _OCCASION_LAST),
    _clause(_JOINT, MODIFIER.to(lambda effects: Meaning(effects=effects)), _TEST),
    _clause(_JOINT, YOU & HOLDING, _TEST),
    _clause(_STOP, _OCCASION_FIRST.in_context(_triggered)),
    _clause(f"{_STOP}|for|until", _OCCASION_LAST),
    _clause(_STOP, (ROLLED & HERE & maybe(OCCASION) & HERE).in_context(_rolled_trigger)),
    _clause(_JOINT, ACTION.in_context(_once)),
    (any_of(OCCASION) & "[,|:]" & HERE & any_of(MODIFIER) & HERE).to(_refuse_an_effect),
)


def _refuse_unclear_scope(sentence: Sentence, clauses: list[Statement], end: int) -> None:
    *others, last = clauses
    triggers = last.rules.triggers
    is_late_occasion = triggers and "when" in sentence[last.start + 1 : end]
    is_late_test = last.test or any(contained(triggers, Test))
    if others and (is_late_occasion or (is_late_test and sentence[last.start] != "when")):
        message = "The last words could be about the whole sentence, or only its last part."
        help = "Give each part a line of its own, or start with the words that are about all."
        raise Unclear(last.start, end, message, help)


def _under(sentence: Sentence, rules: Meaning, test: Test | None) -> Meaning | None:
    """The same rules, for only as long as a test holds."""
    if not test:
        return rules
    if rules.immune or (rules.holds and _PASSING_TESTS.search(test.formula)):
        return None
    holds = (HeldKeys(id=held) if isinstance(held, str) else held for held in rules.holds)
    return Meaning(
        effects=[only_when(effect, test) for effect in rules.effects],
        triggers=[only_when(it, _as_it_stood(sentence, it, test)) for it in rules.triggers],
        holds=[only_when(held, test) for held in holds],
    )


def _statement(
    sentence: Sentence,
    early: Ending | None,
    tested: tuple[Test | None, list[Statement]],
    end: int,
    late: Ending | None,
) -> Meaning | None:
    test, clauses = tested
    _refuse_unclear_scope(sentence, clauses, end)
    if early and late:
        return None
    if (early or late) and len(clauses) == 1 and _is_once(clauses[0].rules.triggers):
        message = "This says for how long, but not how often."
        raise Unclear(clauses[0].start, end, message, "Add when it happens: `every day`.")
    parts = [
        rules for it in clauses if (rules := _under(sentence, it.rules, all_of(test, it.test)))
    ]
    if len(parts) < len(clauses):
        return None
    return Meaning(
        effects=[effect for rules in parts for effect in rules.effects],
        triggers=[trigger for rules in parts for trigger in rules.triggers],
        holds=[held for rules in parts for held in rules.holds],
        immune=[id for rules in parts for id in rules.immune],
        ending=early or late,
    )


_NO_OCCASION = before("while|unless|as|during|in|if|when|at|by") & ahead(OCCASION, wanted=False)
_COMMA = before(",|you") & "[,]"
_CLAUSES = listing(_CLAUSE, "and|, and|,|but|, but")


def _refuse_what_could_add_up(sentence: Sentence, lead: int, clause: Statement) -> None:
    action = ACTION.read(sentence, clause.start)
    if action and any(contained(action.value, ChangeKeys)):
        message = "This could last only while you do that, or add up each time that you do."
        raise Unclear(lead, lead + 1, message, "Write `while` or `each time`.")


def _tested(
    sentence: Sentence, test: Test | None, clauses: list[Statement], end: int
) -> tuple[Test | None, list[Statement]] | None:
    """In `when you lie, you are stunned for 1 round`, the first words are not a test."""
    lead = next((n for n, word in enumerate(sentence) if word in ("when", "if")), None)
    for clause in (clause for clause in clauses if test or clause.test):
        if _is_once(clause.rules.triggers):
            return None
        if lead is not None:
            is_a_state = sentence[lead + 1 : lead + 3] in (["you", "be"], ["you", "have"])
            if sentence[end] in ("for", "until") or (clause.rules.holds and not is_a_state):
                return None
            if sentence[lead + 1] == "you" and not is_a_state:
                _refuse_what_could_add_up(sentence, lead, clause)
    return test, clauses


_TESTED_CLAUSES = one_of(
    (_NO_OCCASION & QUALIFICATION & _COMMA & _CLAUSES & HERE).in_context(_tested),
    (_NO_TEST & _CLAUSES & HERE).in_context(_tested),
)
_LEADING_TIME = any_of(IN_FORCE & "[,]", or_none=True) & maybe(
    before("for|until") & FOR_HOW_LONG & _COMMA
)
_RULES = _LEADING_TIME & _TESTED_CLAUSES & HERE & maybe(FOR_HOW_LONG) & before(_STOP)
_STATEMENT = one_of(
    STATED.to(lambda ending: Meaning(ending=ending)) & before(_STOP),
    NEXT_ROLL & before(_STOP),
    _RULES.in_context(_statement),
)


def _sentences(meanings: list[Meaning]) -> list[Meaning] | None:
    """What follows a trigger could be more of what it does, unless it says how things end."""
    for index, rules in enumerate(meanings):
        is_open = any(it.event != "gained" or _has_a_roll(it.do) for it in rules.triggers)
        if is_open and any(later.has_rules for later in meanings[index + 1 :]):
            return None
    return meanings


def _in_turn(lists: list[ActionList]) -> ActionList | None:
    """What follows a roll could be one more of its outcomes."""
    is_clear = not any(map(_has_a_roll, lists[:-1]))
    return untied([action for actions in lists for action in actions]) if is_clear else None


def _whole(grammar: Grammar[T]) -> Grammar[T]:
    return grammar & "[.]" & AT_THE_END


_FURTHERMORE = "[additionally|additionally,|in addition|in addition,|furthermore,|also,]"
EFFECTS = _whole(listing(_FURTHERMORE & _STATEMENT, _STOP).to(_sentences))
ENDING = _whole(ENDINGS)
DURATION = _whole(DURATIONS)
RECOVERY = _whole(RECOVERIES)
CAUSE = _whole(CAUSES)
DO = _whole(listing(CONSEQUENCES, _STOP).to(_in_turn))
WHEN = _whole(OCCASION)
WHEN_NEW = _whole(NEW_EVENT)
AFFECTED = _whole(PLAIN_IDS)
