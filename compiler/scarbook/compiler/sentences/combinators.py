"""The pieces that the grammar is written with.

`&` puts them in a row, as in `"the dc" & RISES & "by" & AMOUNT`, and `.to` passes the values of the
row to a function, which returns None to turn them down. In a string, `have|roll with` is either
phrase, and `[have|roll with]` may also be left out.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple, overload

from scarbook.compiler.sentences.reader import END, FirstWord, Reading, Result, Sentence
from scarbook.compiler.sentences.words import Parsed, Phrases, stems

T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)
Ts = TypeVarTuple("Ts")
GRAMMAR_WORDS: set[str] = set()  # for guessing what a misspelt word was meant to be


class _Lookahead(NamedTuple):
    words: frozenset[str]
    is_wanted: bool
    is_next: bool  # or else anywhere ahead


class _Ignored(NamedTuple):
    read: Reading[object]


_Step = Phrases[bool] | _Lookahead | _Ignored | Reading[object]


class Fixed:
    """Words that give no value."""

    def __init__(self, *steps: _Step) -> None:
        self.steps = steps
        self.read = _in_a_row(steps, lambda: True)

    @overload
    def __and__(self, other: Fixed | str) -> Fixed: ...
    @overload
    def __and__(self, other: Grammar[T]) -> Grammar[T]: ...
    def __and__(self, other: Grammar[T] | Fixed | str) -> Grammar[T] | Fixed:
        steps = *self.steps, *_steps(other)
        return Grammar(*steps) if isinstance(other, Grammar) else Fixed(*steps)

    def __rand__(self, other: str) -> Fixed:
        return words(other) & self

    def giving(self, value: T) -> Grammar[T]:
        return self & always(value)


class Grammar(Generic[T_co]):
    """Words that give one value. `reading` makes one from a function."""

    def __init__(self, *steps: _Step) -> None:
        self.steps = steps
        self.read: Reading[T_co] = _in_a_row(steps, None)

    @overload
    def __and__(self, other: Fixed | str) -> Grammar[T_co]: ...
    @overload
    def __and__(self, other: Grammar[U]) -> Chain[T_co, U]: ...
    def __and__(self, other: Grammar[U] | Fixed | str) -> Chain[T_co, U] | Grammar[T_co]:
        steps = *self.steps, *_steps(other)
        return Chain(*steps) if isinstance(other, Grammar) else Grammar(*steps)

    def __rand__(self, other: str) -> Grammar[T_co]:
        return words(other) & self

    def to(self, function: Callable[[T_co], U | None]) -> Grammar[U]:
        return reading(_in_a_row(self.steps, function))

    def in_context(self, function: Callable[[Sentence, T_co], U | None]) -> Grammar[U]:
        """As `to`, but the function is given the sentence first."""
        return reading(_in_a_row((_itself, *self.steps), function))


class Chain(Generic[*Ts]):
    """Words that give several values, for a function to make one of."""

    def __init__(self, *steps: _Step) -> None:
        self.steps = steps

    @overload
    def __and__(self, other: Fixed | str) -> Chain[*Ts]: ...
    @overload
    def __and__(self, other: Grammar[U]) -> Chain[*Ts, U]: ...
    def __and__(self, other: Grammar[U] | Fixed | str) -> Chain[*Ts, U] | Chain[*Ts]:
        return Chain[*Ts](*self.steps, *_steps(other))

    def to(self, function: Callable[[*Ts], U | None]) -> Grammar[U]:
        return reading(_in_a_row(self.steps, function))

    def in_context(self, function: Callable[[Sentence, *Ts], U | None]) -> Grammar[U]:
        return reading(_in_a_row((_itself, *self.steps), function))


def _steps(part: Grammar[object] | Fixed | str) -> tuple[_Step, ...]:
    return (_choices(part),) if isinstance(part, str) else part.steps


def _here(sentence: Sentence, index: int) -> Result[int]:
    return Parsed(index, index)


def _itself(sentence: Sentence, index: int) -> Result[Sentence]:
    return Parsed(index, sentence)


def _in_a_row(steps: tuple[_Step, ...], function: Callable[..., T | None] | None) -> Reading[T]:
    """With no function, there is one value. The classes above have checked their types."""

    def read(sentence: Sentence, index: int) -> Result[T]:
        start, earlier = index, sentence.furthest
        values: list[Any] = []
        for step in steps:
            if isinstance(step, Phrases):
                if step.meaning is None or sentence[index] in step.following:
                    if not (found := step.at(sentence, index)):
                        return sentence.failed(index)
                    index = found.end
            elif step is _here or step is _itself:  # a call would cost more than all the rest
                values.append(index if step is _here else sentence)
            elif callable(step):
                if not (parsed := step(sentence, index)):
                    return None
                index, value = parsed
                values.append(value)
            elif isinstance(step, _Lookahead):
                ahead = (sentence[index],) if step.is_next else sentence[index:]
                if step.words.isdisjoint(ahead) == step.is_wanted:
                    return sentence.failed(index)
            elif parsed := step.read(sentence, index):
                index = parsed.end
            else:
                return None
        if function is None:
            return Parsed(index, values[0])
        if (made := function(*values)) is not None:
            return Parsed(index, made)
        if sentence.furthest <= index:  # every word was read, so none is at fault but the first
            sentence.furthest = earlier
        return sentence.failed(start)

    return read


def reading(read: Reading[T]) -> Grammar[T]:
    grammar: Grammar[T] = Grammar(read)
    grammar.read = read
    return grammar


def always(value: T) -> Grammar[T]:
    return reading(lambda sentence, index: Parsed(index, value))


HERE = reading(_here)


def _phrases(meanings: Mapping[str, T]) -> Phrases[T]:
    found: Phrases[T] = Phrases()
    for pattern, value in meanings.items():
        GRAMMAR_WORDS.update(pattern.replace("|", " ").split())
        for phrase in pattern.split("|"):
            found.add(stems(phrase), value)
    return found


@cache
def _choices(pattern: str) -> Phrases[bool]:
    return _phrases({pattern.replace("[", "|").removesuffix("]"): True})


def words(*patterns: str) -> Fixed:
    """For a row that starts with two strings, or has nothing else."""
    return Fixed(*map(_choices, patterns))


def somewhere(pattern: str) -> Fixed:
    """For a row that is slow to fail: one of these words must be still to come."""
    return Fixed(_Lookahead(frozenset(stems(pattern.replace("|", " "))), True, is_next=False))


def before(pattern: str, wanted: bool = True) -> Fixed:
    """Looks at the next word. The sentence's end counts as a full stop."""
    found = {word for phrase in pattern.split("|") for word in stems(phrase)}
    return Fixed(_Lookahead(frozenset(found | {END} if "." in found else found), wanted, True))


AT_THE_END = Fixed(_Lookahead(frozenset((END,)), is_wanted=True, is_next=True))


def ahead(part: Grammar[object] | Fixed, wanted: bool = True) -> Fixed:
    """Whether it comes next. It is left to be read."""

    def read(sentence: Sentence, index: int) -> Result[bool]:
        return Parsed(index, True) if bool(part.read(sentence, index)) == wanted else None

    return Fixed(_Ignored(read))


def _first_of(readings: list[Reading[T]], otherwise: Reading[T] | None = None) -> Grammar[T]:
    """It skips those that it has seen fail on the first word alone."""

    def read(sentence: Sentence, index: int) -> Result[T]:
        key = read, sentence[index]
        possible = sentence.openings.get(key)
        if possible is None:
            word = FirstWord(sentence[index], sentence)
            possible = [n for n, each in enumerate(readings) if word.can_start(each)]
            sentence.openings[key] = possible
        for number in possible:
            if parsed := readings[number](sentence, index):
                return parsed
        sentence.failed(index)
        return otherwise(sentence, index) if otherwise else None

    return reading(read)


def one_of(*grammars: Grammar[T]) -> Grammar[T]:
    return _first_of([grammar.read for grammar in grammars])


@overload
def maybe(grammar: Grammar[T]) -> Grammar[T | None]: ...
@overload
def maybe(grammar: Grammar[T], default: T) -> Grammar[T]: ...
def maybe(grammar: Grammar[T], default: T | None = None) -> Grammar[T | None]:
    return _first_of([grammar.read], always(default).read)


def whether(*patterns: str) -> Grammar[bool]:
    return maybe(words(*patterns).giving(True), False)


def any_of(*parts: Grammar[object] | Fixed | str, or_none: bool = False) -> Fixed:
    """As `one_of`, where it makes no difference which."""
    readings = [words(part).read if isinstance(part, str) else part.read for part in parts]
    return Fixed(_Ignored(_first_of(readings, _here if or_none else None).read))


def meaning(meanings: Mapping[str, T]) -> Grammar[T]:
    """Any of the patterns, giving its meaning."""
    table = _phrases(meanings)
    return noun(lambda sentence: table)


def noun(phrases: Callable[[Sentence], Phrases[T]], ignoring: Collection[str] = ()) -> Grammar[T]:
    """The longest of some phrases, giving its meaning."""

    def read(sentence: Sentence, index: int) -> Result[T]:
        table = phrases(sentence)
        found = table.at(sentence, index, ignoring)
        return found or sentence.failed(table.reach(sentence, index, ignoring))

    return reading(read)


def listing(item: Grammar[T], joint: str = ",|and|, and|or|, or|/|and/or") -> Grammar[list[T]]:
    """One or more, with commas and conjunctions between. With no `joint`, they just follow on."""
    joints = _choices(joint)

    def read(sentence: Sentence, index: int) -> Result[list[T]]:
        parsed, values = item.read(sentence, index), []
        while parsed:
            values.append(parsed.value)
            index = parsed.end
            found = joints.at(sentence, index)
            if not found or sentence[found.end] == END:
                sentence.failed(found.end if found else index)
                break
            parsed = item.read(sentence, found.end)
        return Parsed(index, values) if values else None

    return reading(read)


def remembered(grammar: Grammar[T]) -> Grammar[T]:
    """For a phrase that many rows start with, so that it is read once."""

    def read(sentence: Sentence, index: int) -> Result[T]:
        key = read, index
        if key not in sentence.results:
            sentence.results[key] = grammar.read(sentence, index)
        return sentence.results[key]

    return reading(read)
