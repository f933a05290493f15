"""Treatments that end a condition. One that no pack has is declared, for the table to apply."""

import re
from difflib import get_close_matches

from scarbook.compiler.sentences.combinators import (
    GRAMMAR_WORDS,
    HERE,
    any_of,
    before,
    meaning,
    noun,
    one_of,
    reading,
    words,
)
from scarbook.compiler.sentences.grammar.checks import CHECK, DC
from scarbook.compiler.sentences.grammar.targets import ROLLS
from scarbook.compiler.sentences.keys import CheckKeys, EntryKeys, TriggerKeys
from scarbook.compiler.sentences.meanings import Cure, Ending
from scarbook.compiler.sentences.reader import MOST_WORDS_IN_A_NAME, Result, Sentence
from scarbook.compiler.sentences.words import Parsed, new_id, stems
from scarbook.table.nodes import replace
from scarbook.table.words import capitalised

_ENDS_A_NAME = ("or", ",", ";", ".")
# These start a rule that should be run, so a name with them is more likely a slip in one.
_OF_A_RULE = """dc until unless if when after each per then once twice times row fail succeed
    success successful failure can cannot must only needed required equivalent similar powerful
    overnight today tonight tomorrow morning evening night later eventually naturally own time"""
_NEVER_IN_A_NAME = frozenset(stems(_OF_A_RULE))
_BETTER = "similar|better|higher|equivalent|more powerful|stronger"
AT_A_JOINT = before(".|;|,|or")
_OR_THE_LIKE = words("or|, or", "[a]", _BETTER, "[magic|spell]") & AT_A_JOINT
_AN_ACTION = EntryKeys(description="It takes an action.")
_PLAINLY = EntryKeys()
_SMALL_WORDS = ("a", "an", "of", "from", "on", "or", "the")


def _by(id: str, keys: EntryKeys | None = None) -> Ending:
    return Ending(cures=(Cure(id, keys),))


def by_a_check(check: CheckKeys, keys: EntryKeys = _PLAINLY) -> Ending:
    return _by("", replace(keys, check=check))


def _could_be_a_rule(sentence: Sentence, start: int, end: int) -> bool:
    nouns, events = sentence.nouns, sentence.events
    if (
        not _NEVER_IN_A_NAME.isdisjoint(sentence[start:end])
        or any(target.kind for target in nouns.targets.within(sentence, start, end))
        or any(table.within(sentence, start, end) for table in (events.last_words, events.clauses))
    ):
        return True
    if any(character.isdigit() for character in sentence[start]):
        return end - start < 3 or not nouns.units.at(sentence, start + 1)
    if nouns.units.at(sentence, end - 1) and len(sentence[end - 1]) > 2:
        return True  # as in `a few days`
    known = (*GRAMMAR_WORDS, *nouns.units.following, *events.last_words.following)
    is_a_slip = end - start == 1 and bool(get_close_matches(sentence[start], known, 1, 0.8))
    is_a_kind = events.words.at(sentence, start) is not None
    return is_a_kind or (is_a_slip and sentence[start] not in events.deeds)


def _named(sentence: Sentence, start: int, end: int) -> Result[Ending]:
    """The name runs to `end`, leaving out a last `spell`, and takes in an `or higher` after it."""
    last = end - 1 if end - start > 1 and sentence[end - 1] == "spell" else end
    if not start < last <= start + MOST_WORDS_IN_A_NAME or _could_be_a_rule(sentence, start, last):
        return sentence.failed(start)
    alike = _OR_THE_LIKE.read(sentence, end)
    further = alike.end if alike else end
    name = re.sub(
        "[*,]", "", f"{sentence.typed(start, last)} {sentence.typed(end, further)}"
    ).split()
    id = new_id(" ".join(name), "-")
    if id is None or re.search(r"[^\w'’-]", "".join(name)):
        return sentence.failed(start)
    if len(name) <= 3:  # as the name of a spell is written
        name = [word if word in _SMALL_WORDS else capitalised(word) for word in name]
    return Parsed(further, _by(id, EntryKeys(name=capitalised(" ".join(name)))))


def _anything(sentence: Sentence, index: int) -> Result[Ending]:
    """`greater restoration`. After a comma, with no `or` to come, it may be a qualification."""
    earlier = [word for word in sentence[:index] if word not in ("a", "the")]
    if earlier and earlier[-1] in (",", ";", ".") and "or" not in sentence[index:]:
        return sentence.failed(index)
    return _named(sentence, index, sentence.next_of(_ENDS_A_NAME, index))


def _spell(sentence: Sentence, index: int) -> Result[Ending]:
    end = sentence.next_of((*_ENDS_A_NAME, "spell", "a", "the", "you", "of", "be"), index)
    is_named = end > index and sentence[end] == "spell"
    return _named(sentence, index, end + 1) if is_named else sentence.failed(index)


_NAME = reading(_anything)
_WORDS = (HERE & any_of(_NAME) & HERE).in_context(Sentence.typed)


def _by_either(sentence: Sentence, dc: int, rolled: TriggerKeys) -> Ending | None:
    """Several rolls are a choice, unless the sentence asks for one `and` another."""
    rolls = rolled.roll
    if len(rolls) < 2 or rolled.when or "and" in sentence or not sentence.nouns.can_treat(rolls[0]):
        return None
    return by_a_check(CheckKeys(check=rolls, dc=dc))


def _purpose(sentence: Sentence, check: CheckKeys, purpose: str) -> Ending | None:
    """`to set the bone`."""
    if not sentence.nouns.can_treat(str(check.check)):
        return None
    return by_a_check(check, EntryKeys(description=f"It is made to {purpose}."))


def _taking_an_action(named: Ending) -> Ending:
    id = named.cures[0].id
    return _by(id, replace(_AN_ACTION, name=capitalised(id.replace("-", " "))))


_HOW = one_of(
    meaning({"as an action|, as an action": _AN_ACTION}),
    "using|with" & _WORDS.to(lambda materials: EntryKeys(materials=materials)),
)
_WHOEVER = "[you|a creature|another creature|an ally]"
_AS_AN_ACTION = any_of(
    words("as an action", "[,]", _WHOEVER, "[can|may]", "make|attempt"),
    words(_WHOEVER, "[can|may]", "use|spend|take", "an action to|your action to", "make|attempt"),
)
# A check that is plainly a treatment, whatever its roll.
CHECKED = one_of(
    (CHECK & _HOW).to(by_a_check),
    _AS_AN_ACTION & CHECK.to(lambda check: by_a_check(check, _AN_ACTION)),
    (CHECK & "to" & _WORDS).in_context(_purpose),
    ("[a]" & DC & ROLLS & AT_A_JOINT).in_context(_by_either),
)
_SPENDING = words("[use|using|spend|spending|take|taking]", "an action to|your action to")
BY_AN_ACTION = _SPENDING & _NAME.to(_taking_an_action)
DECLARED = "[a|the]" & noun(lambda sentence: sentence.nouns.treatments).to(_by) & "[spell]"
SPELL = "[a|the]" & reading(_spell)
ANY_CURE = "[a|the]" & before("you|your|it", wanted=False) & _NAME


def _unless_tracked(sentence: Sentence, start: int, ending: Ending, end: int) -> Ending | None:
    """Nobody would expect to have to announce that `you have no curse`."""
    nouns = sentence.nouns
    tracked = [nouns.values, nouns.slots] if sentence[start] in ("you", "your", "all") else []
    tracked += [nouns.conditions, nouns.tags] if sentence[start] in ("you", "all") else []
    is_tracked = any(names.within(sentence, start, end) for names in tracked)
    return ending if end - start > 2 and not is_tracked else None


ANY_HAPPENING = ("until" & HERE & _NAME & HERE).in_context(_unless_tracked)
