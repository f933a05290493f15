"""Sentences, the lists that they introduce, and the table's lines that they become."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from scarbook.compiler.describe.phrases import (
    LASTS,
    LeadIn,
    Phrase,
    Words,
    glued,
    listing,
    say,
    separated,
    spans_of,
)
from scarbook.table.entries import Line, LineKind, Mention
from scarbook.table.nodes import replace
from scarbook.table.queries import line_text
from scarbook.table.words import capitalised

_LONGEST_LINE = 220
_PAUSES = (", ", "; ", " for each ", " equal to ")
_STOPS = tuple(".!?:…。！？؟।")


class Weight(IntEnum):
    """How much punctuation an item has of its own, which decides what it can share a line with."""

    SIMPLE = 0
    CONDITIONAL = 1
    SENTENCES = 2


class Item(NamedTuple):
    """A clause, and the list that it introduces."""

    text: Words
    weight: Weight = Weight.SIMPLE
    children: Sequence["Item"] = ()
    actor: str = ""  # the subject of a statement. An instruction to the reader has none
    is_statement: bool = False  # though it has no `actor`
    is_headed: bool = False  # whether it opens with when or whether it applies
    is_test: bool = False  # whether it opens with `if` or `unless`

    @property
    def words(self) -> Words:
        return say(self.actor, self.text) if self.actor else self.text

    @property
    def is_for_the_reader(self) -> bool:
        return self.actor in ("", "you") and not self.is_statement

    def plus(self, *words: Words) -> "Item":
        return self._replace(text=say(self.text, *words))

    def then(self, remark: Words) -> "Item":
        """With a further sentence, at the end of its line or of its list."""
        if self.children:
            return self._replace(children=[*self.children, Item(remark)])
        return self._replace(text=say(ended(self.text), sentence(remark)), weight=Weight.SENTENCES)


def inline(items: Sequence[Item]) -> Words | None:
    """Simple items as one clause, if that is short and cannot be misread."""
    if not items or any(item.weight for item in items):
        return None
    first, *rest = items
    if not rest:
        return first.words
    if any(_has_a_pause(str(item.words)) for item in items[:-1]):
        return None
    actors = {"you" if item.is_for_the_reader else item.actor for item in items}
    if len(actors) == 1 and "" not in actors:
        words = listing([first.words, *(item.text for item in rest)])
    elif all(item.actor or item.is_statement for item in rest):
        words = listing([item.words for item in items])
    else:
        words = separated(", then ", [item.words for item in items])
    return words if len(str(words)) <= _LONGEST_LINE else None


def _has_a_pause(text: str) -> bool:
    """Whether an `and` after it would seem to belong to its last words."""
    return text.endswith("”") or any(words in text for words in _PAUSES)


def under(
    head: Words, items: Sequence[Item], most: Weight = Weight.SIMPLE, joint: str = ","
) -> Item:
    """`head, this` where it reads well, and otherwise a list. The last item may weigh `most`."""
    body, weight, children = inline(items), Weight.CONDITIONAL, items
    match items:
        case _ if body:
            children = ()
        case [only] if only.weight <= most:
            body, weight, children = only.words, max(only.weight, weight), only.children
        case [first, last] if most is Weight.SENTENCES and not (first.weight or last.children):
            then = (".", "Then") if _has_a_pause(str(first.words)) else (",", "then")
            rest = (".", capital(last.words)) if last.is_headed else (*then, last.words)
            body, weight, children = say(first.words, *rest), most, ()
    if body:
        return Item(say(head, joint, body), weight, children, is_headed=True)
    return Item(say(head, ":"), Weight.SENTENCES, children, is_headed=True)


def guarded(head: Words, body: Sequence[Item]) -> Item:
    """The body under a test, on the same line unless it has a test of its own."""
    return under(head, body, Weight.SIMPLE if body[0].is_test else Weight.SENTENCES)


def qualified(body: Sequence[Item], proviso: Words) -> Item | None:
    """One short item, with its test after it."""
    if len(body) > 1 or body[0].weight or _has_a_pause(str(body[0].words)):
        return None
    return body[0].plus(proviso)._replace(weight=Weight.CONDITIONAL)


def capital(words: Words) -> Words:
    if isinstance(words, str):
        is_a_die = words[:1] == "d" and words[1:2].isdigit()
        return words if is_a_die else capitalised(words)
    first, rest = words[0], words[1:]
    if isinstance(first, Mention):
        return Phrase((replace(first, text=str(capital(first.text))), *rest))
    if isinstance(first, LeadIn):  # which is now only text, as what follows may be
        return glued(capital(first), Phrase(rest))
    return Phrase((str(capital(first)), *rest))


def ended(words: Words) -> Words:
    if str(words).rstrip("”’\"')」』*_\n").endswith(_STOPS):
        return words
    return words + "." if type(words) is str else say(words, ".")


def sentence(words: Words) -> Words:
    return ended(capital(words))


def line(kind: LineKind, words: Words, depth: int = 0) -> Line:
    labelled: tuple[str | Mention, ...] = ()
    match words:
        case [LeadIn() as lead, str(gap), *rest] if kind in ("end", "cause", "needs") and not depth:
            after = glued(gap.lstrip(), Phrase(rest))
            labelled = spans_of(sentence(say("after", after) if lead is LASTS else after))
    return Line(kind=kind, depth=depth, spans=spans_of(sentence(words)), labelled=labelled)


def lines(kind: LineKind, items: Iterable[Item], depth: int = 0) -> tuple[Line, ...]:
    found: list[Line] = []
    for item in items:
        found += [line(kind, item.words, depth), *lines(kind, item.children, depth + 1)]
    return tuple(found)


def indented(line: Line) -> str:
    return "  " * line.depth + line_text(line)


def text_of(mechanics: Iterable[Line]) -> str:
    return "\n".join(map(indented, mechanics))


def run_on(mechanics: Iterable[Line]) -> str:
    return " ".join(map(line_text, mechanics))


def headed(heading: str, text: str) -> str:
    """A stage or a row within its entry's `text`."""
    if "\n" in text:
        return f"{heading}:\n  " + text.replace("\n", "\n  ")
    return f"{heading}: {text or 'Nothing happens.'}"
