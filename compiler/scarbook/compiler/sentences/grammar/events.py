"""Events, narrowed by their fields: `fire or cold damage to the head`."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from scarbook.compiler.sentences.combinators import Grammar, listing, noun, one_of, reading, words
from scarbook.compiler.sentences.happenings import ANY_WORD, YES, FieldWording
from scarbook.compiler.sentences.keys import Test, TriggerKeys, all_of
from scarbook.compiler.sentences.reader import Result, Sentence
from scarbook.compiler.sentences.words import Parsed, Phrases, stems

T = TypeVar("T")
Matches = dict[str, list[str]]  # by field: the words of which it must be one

WORDS = listing(noun(lambda sentence: sentence.events.words))
_NOT_IN_A_NAME = frozenset(
    stems("you your or and but to while if when unless until for is each in at that with a the")
)
_ARTICLES = ("a", "the")
_NONE_OF = "!"  # before the words of a match: it must be none of them
EXCEPT = "except|except for|other than|, except|, except for|, other than"
_EXCEPTION = words(EXCEPT)


class Narrowed(NamedTuple, Generic[T]):
    meaning: T
    matches: Matches


def matching(matches: Matches) -> Test | None:
    return all_of(*(Test(f"event.{name}{_is_among(kinds)}") for name, kinds in matches.items()))


def _is_among(kinds: list[str]) -> str:
    if kinds[0] == _NONE_OF:
        return f" not in {kinds[1:]}" if kinds[2:] else f" != {kinds[1]!r}"
    if ANY_WORD in kinds or YES in kinds:
        return "" if YES in kinds else " != none"
    return f" in {kinds}" if kinds[1:] else f" == {kinds[0]!r}"


def hearing(event: Narrowed[str]) -> TriggerKeys:
    return TriggerKeys(event=[event.meaning], when=matching(event.matches))


def by_field(kinds: list[str], fields: list[FieldWording]) -> Matches | None:
    """The one field that has all the words before a noun. `fire or bite` are not of one kind."""
    if not kinds:
        return {}
    for field in fields:
        if field.is_before and all(_has(field, word) for word in kinds):
            return {field.name: list(dict.fromkeys(kinds))}
    return None


def _has(field: FieldWording, word: str) -> bool:
    if word in (ANY_WORD, YES):
        return any(branch.meaning == word for branch in field.words.following.values())
    return field.words.at(stems(word), 0) is not None


def adjectives_at(sentence: Sentence, index: int) -> Parsed[list[str]]:
    return WORDS.read(sentence, index) or Parsed(index, [])


def narrowed(
    sentence: Sentence, index: int, nouns: Phrases[T], event_of: Callable[[T], str]
) -> Result[Narrowed[T]]:
    """One of some nouns, with words of its event's fields before and after it."""
    adjectives = adjectives_at(sentence, index)
    found = nouns.at(sentence, adjectives.end)
    if found is None:
        return sentence.failed(adjectives.end)
    fields = sentence.events.fields[event_of(found.value)]
    matches = by_field(adjectives.value, fields)
    if matches is None:
        return sentence.failed(index)
    end, matches = further(sentence, found.end, fields, matches)
    return Parsed(end, Narrowed(found.value, matches))


def further(
    sentence: Sentence, index: int, fields: list[FieldWording], matches: Matches
) -> Parsed[Matches]:
    """Reads any number of phrases such as `to the head` and `from fire`."""
    for field in fields:
        if field.name not in matches and (found := _phrase(sentence, index, field)):
            return further(sentence, found.end, fields, matches | {field.name: found.value})
    return Parsed(index, matches)


def _phrase(sentence: Sentence, index: int, field: FieldWording) -> Result[list[str]]:
    is_from = field.joint is None or (field.is_before and sentence[index] == "from")
    joint = ["from"] if is_from else [word for word in field.joint or () if word not in _ARTICLES]
    exception = _EXCEPTION.read(sentence, index)
    left_out = exception if field.is_before and field.type != "flag" else None
    start = left_out.end if left_out else index + len(joint)
    if not left_out and sentence[index:start] != joint:
        return None
    if kinds := listing("[a|the|your]" & noun(lambda _: field.words)).read(sentence, start):
        repeated = field.is_before and sentence.events.nouns.at(sentence, kinds.end)
        is_repeated = repeated and field in sentence.events.fields[repeated.value]
        end = repeated.end if repeated and is_repeated else kinds.end
        if left_out:
            return None if ANY_WORD in kinds.value else Parsed(end, [_NONE_OF, *kinds.value])
        return Parsed(end, kinds.value)
    is_free = field.type == "text" and field.joint and not left_out and sentence[start] == "a"
    return _FREE_NAMES.read(sentence, start) if is_free else None


def _free_name(sentence: Sentence, index: int) -> Result[str]:
    """A word or two that mean nothing else, such as a kind of creature."""
    end = index
    while end < index + 2 and sentence[end].isalpha() and sentence[end] not in _NOT_IN_A_NAME:
        end += 1
    tables = (sentence.events.nouns, sentence.events.last_words, sentence.nouns.targets)
    is_known = any(table.within(sentence, index, end) for table in tables)
    if end == index or is_known or sentence.events.words.at(sentence, end - 1):
        return sentence.failed(index)
    return Parsed(end, sentence.typed(index, end).lower())


_FREE_NAMES = listing("[a]" & reading(_free_name), "or")
EVENT = reading(lambda sentence, index: narrowed(sentence, index, sentence.events.nouns, str))
_KIND: Grammar[Narrowed[str] | list[str]] = one_of("[all|any]" & EVENT, WORDS)
_KINDS = listing(_KIND)


def kinds_of(sentence: Sentence, index: int, event: str) -> Result[Matches]:
    """`fire damage and cold damage`, or just `fire`: kinds of one event, as one match."""
    kinds = _KINDS.read(sentence, index)
    if not kinds:
        return None
    joined: Matches = {}
    for kind in kinds.value:
        if isinstance(kind, list):
            matches = by_field(kind, sentence.events.fields[event])
        else:
            matches = kind.matches if kind.meaning == event else None
        if matches is None:
            return sentence.failed(index)
        is_plain = matches and all(_NONE_OF not in each for each in matches.values())
        if kinds.value[1:] and (not is_plain or len(matches | joined) > 1):
            return sentence.failed(index)
        joined = {key: [*joined.get(key, ()), *found] for key, found in matches.items()}
    return Parsed(kinds.end, joined)


def _kind_of_event(sentence: Sentence, index: int) -> Result[Narrowed[str]]:
    """`acid`, or `bite from a zombie`, where a word of a field stands for its event."""
    kinds = adjectives_at(sentence, index)
    for event, fields in sentence.events.fields.items():
        if matches := by_field(kinds.value, fields):
            end, matches = further(sentence, kinds.end, fields, matches)
            return Parsed(end, Narrowed(event, matches))
    return sentence.failed(index)


def _causes(events: list[Narrowed[str]]) -> list[Matches] | None:
    said = {word for event in events for kinds in event.matches.values() for word in kinds}
    return None if said & {ANY_WORD, _NONE_OF} else [event.matches for event in events]


KIND_OF_EVENT = reading(_kind_of_event)
_CAUSE = "[a|any|all]" & one_of(EVENT, KIND_OF_EVENT)
CAUSES = ("[when you take|you take|taking|caused by|from]" & listing(_CAUSE)).to(_causes)
