"""`when you cast a spell`: something that only the table sees, which becomes an event to raise."""

from difflib import get_close_matches

from scarbook.compiler.sentences.combinators import before, one_of, reading, words
from scarbook.compiler.sentences.keys import EntryKeys, New, TriggerKeys
from scarbook.compiler.sentences.lexicon import phrases
from scarbook.compiler.sentences.reader import MOST_WORDS_IN_A_NAME, Result, Sentence, Unclear
from scarbook.compiler.sentences.words import Parsed, new_id, stems

_SOMEONE_ELSE = words("an ally|a friend|an enemy|a creature|another creature|someone")
_STOPS = frozenset(stems(", . ; : ( ) and but until unless if when while each per for must"))
_PLAIN_VERBS = {
    "taking": "take",
    "using": "use",
    "casting": "cast",
    "drinking": "drink",
    "eating": "eat",
}
# With these, the words are about something that the engine tracks, or about a state.
_NOT_A_DEED = frozenset(
    stems(
        """are have can cannot do get become suffer receive fail succeed pass roll gain lose start
        end finish complete die drop fall reach regain recover hit miss would"""
    )
)
# Wherever these stand, the same: a condition's own course, an injury, or a turn.
_TRACKED = frozenset(
    stems(
        """dose again stage this worsen improve relapse contract crit critical harm injury
        hurt down faint act strike"""
    )
)


def _about_you(sentence: Sentence, start: int, end: int) -> range:
    """The words up to anyone else, since what happens to them is not tracked for the bearer."""
    if sentence[start + 1] == "the" and sentence[end - 1] == "action":  # `the Dash action`
        end -= 1
    others = (index for index in range(start, end) if _SOMEONE_ELSE.read(sentence, index))
    return range(start, next(others, end))


def _is_tracked(sentence: Sentence, start: int, end: int) -> bool:
    events = sentence.events
    if sentence[start] == "take" and events.words.at(sentence, end - 1):  # `take fire`
        return True
    for index in _about_you(sentence, start, end):
        target, word = sentence.nouns.targets.at(sentence, index), sentence[index]
        alike = [name for name in events.last_words.following if name[0] == word[0]]
        if (
            word in _TRACKED
            or (target and target.value.kind)
            or get_close_matches(word, alike, 1, 0.8)
        ):
            return True
    return False


def _refuse_what_packs_declare(sentence: Sentence, start: int, end: int) -> None:
    """The author would expect the engine to notice it, and so would never raise the event."""
    nouns = sentence.nouns
    names = {
        "value": nouns.values,
        "condition": nouns.conditions,
        "tag": nouns.tags,
        "slot list": nouns.slots,
        "table": nouns.tables,
        "treatment": nouns.treatments,
    }
    for index in _about_you(sentence, start, end):
        named = [(it, kind) for kind in names if (it := names[kind].at(sentence, index))]
        if not named:
            continue
        found, kind = max(named, key=lambda each: each[0].end)
        name, said = sentence.typed(index, found.end), _in_plain_words(sentence, start, end)
        message = f"`{name}` is a {kind} here, but Scarbook cannot tell when you {said}."
        event = f"{new_id(said, '_') or 'my_event'}: {{wording: {{when: when you {said}}}}}"
        help = f"For the game master to announce it, add `{event}` under `events`."
        if kind in ("condition", "tag") or (kind == "value" and nouns.is_stored(found.value)):
            help = f"To follow it, use a trigger with `rises: {found.value}` or `drops`. {help}"
        raise Unclear(index, found.end, message, help)


def _in_plain_words(sentence: Sentence, start: int, end: int) -> str:
    first, space, rest = sentence.said(start, end).partition(" ")
    return _PLAIN_VERBS.get(first.lower(), first.lower()) + space + rest


def _declared(sentence: Sentence, start: int, end: int, subject: str = "") -> Result[TriggerKeys]:
    """Its name leaves out the `you`. Its id does too, unless a bare verb could be an action's."""
    said = _in_plain_words(sentence, start, end)
    id = new_id(said if end - start > 1 else subject + said, "_")
    if id is None or end - start > MOST_WORDS_IN_A_NAME:
        return sentence.failed(start)
    keys = EntryKeys(
        name="" if " " in said else said.capitalize(), wording={"when": f"when {subject}{said}"}
    )
    return Parsed(end, TriggerKeys(event=[New("events", id, keys)]))


def _your_deed(sentence: Sentence, index: int) -> Result[TriggerKeys]:
    """From its verb on. After `the creature`, that would be in the wrong person."""
    end = sentence.next_of(_STOPS, index)
    if sentence[end - 1 : end + 1] == ["you", "must"]:  # where the comma is left out
        end -= 1
    is_plain = sentence[index - 1] != "you" or sentence.typed(index - 1, index).lower() == "you"
    if index == end or not is_plain or sentence[index] in _NOT_A_DEED:
        return sentence.failed(index)
    declared = sentence.nouns.library.find(("events",), sentence.typed(index, end))
    if declared and not phrases(declared.node, "when"):
        return Parsed(end, TriggerKeys(event=[declared.id]))
    if declared or _is_tracked(sentence, index, end):
        return sentence.failed(index)
    _refuse_what_packs_declare(sentence, index, end)
    return _declared(sentence, index, end, "you ")


def _anothers_deed(sentence: Sentence, index: int) -> Result[TriggerKeys]:
    """`an ally falls`. What others do to the bearer may be an attack under another name."""
    subject = _SOMEONE_ELSE.read(sentence, index)
    if not subject or sentence[index : subject.end] == ["a", "creature"]:
        return sentence.failed(index)
    verb, end = subject.end, sentence.next_of(_STOPS, index)
    is_a_state = sentence[verb] in ("be", "have", "can", "cannot")
    if verb == end or is_a_state or not {"you", "your"}.isdisjoint(sentence[verb:end]):
        return sentence.failed(verb)
    return _declared(sentence, index, end)


NEW_DEED = reading(_your_deed)
NEW_EVENT = "when|each time|any time|if|after" & one_of(
    words("you", "[try to|attempt to]") & NEW_DEED,
    before("|".join(_PLAIN_VERBS)) & NEW_DEED,
    reading(_anothers_deed),
)
