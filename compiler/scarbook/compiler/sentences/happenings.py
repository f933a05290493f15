"""The phrases for events, gathered from their `wording`: when they happen, and what they do."""

import re
from typing import NamedTuple

from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.sentences.keys import Test
from scarbook.compiler.sentences.lexicon import phrases, spellings
from scarbook.compiler.sentences.words import Phrases, Stems, stems
from scarbook.table.names import fold

# `the start of your turn`, `the start of each of your turns` and `start of turn` are one moment.
DETERMINERS = frozenset(("the", "a", "each", "your", "of"))
ANY_WORD = "*"
YES = "yes"  # the one word of a yes/no field
_LEADS = ("when", "after", "at", "each", "while", "during")
_WHEN_TRUE = re.compile(r"(?:as (\w+) )?when (.+)")
_BLANK = re.compile(r"\{(\w+)\}")


class FieldWording(NamedTuple):
    name: str
    type: str
    is_optional: bool
    words: Phrases[str]
    is_before: bool  # as in `fire damage`
    joint: Stems | None  # the `to the` of `damage to the head`


class Heard(NamedTuple):
    event: str
    role: str = ""  # the field that the bearer is, if it does not happen to them
    test: Test | None = None
    alike: tuple[str, ...] = ()  # further events that have the same phrase


class EventAmount(NamedTuple):
    value: str
    event: str


class EventPhrase(NamedTuple):
    """How raising an event reads: words, and fields between them."""

    event: str
    parts: tuple[str | FieldWording, ...]


class Happenings:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.fields: dict[str, list[FieldWording]] = {}
        self.words: Phrases[str] = Phrases()  # those of every field
        self.nouns: Phrases[str] = Phrases()  # `long rest`
        self.last_words: Phrases[list[str]] = Phrases()  # `rest`, with those called so
        self.moments: Phrases[str] = Phrases()  # at `the start of your turn`
        self.repeats: Phrases[str] = Phrases()  # each `turn`
        self.clauses: Phrases[Phrases[Heard]] = Phrases()  # when `you take`, then `damage`
        self.states: Phrases[list[str]] = Phrases()  # `during a long rest`
        self.details: Phrases[Test] = Phrases()  # `the attack hits`
        self.amounts: Phrases[Phrases[list[EventAmount]]] = Phrases()  # `deal`, then `damage`
        self.carriers: dict[str, str] = {}  # by amount: the event that passes through it
        self.deeds: dict[str, list[EventPhrase]] = {}  # by verb
        self.type_words: dict[str, list[str]] = {}
        for entry in library["types"].values():
            own = [fold(item.raw) for item in entry.node.many("one_of")]
            for type in (entry, *library.family(entry, "part_of", "types")):
                self.type_words.setdefault(type.id, []).extend(own)
        for entry in library["events"].values():
            self._add_event(entry)
        for id, event in self.carriers.items():
            for verb, *noun in filter(None, map(stems, phrases(library["values"][id].node, "do"))):
                self.amounts.add((verb,), Phrases()).add(tuple(noun), []).append(
                    EventAmount(id, event)
                )
        nouns = (names for verb in self.amounts.following.values() if (names := verb.meaning))
        self.amount_openings = {*self.words.following, *(w for n in nouns for w in n.following)}

    def _add_event(self, entry: Declaration) -> None:
        id, node = entry.id, entry.node
        self.fields[id] = [self._field(field) for field in node.pairs("fields").values()]
        self._add_deeds(entry)
        for noun in spellings(entry):
            # An id such as `heal` that is the event's verb may well be the name of a spell too.
            is_a_verb = len(noun) == 1 and noun[0] in self.deeds
            if noun[0] not in _LEADS and not is_a_verb and "{" not in noun:
                self.nouns.add(noun, id)
                alike = self.last_words.add(noun[-1:], [])
                alike += [id] if noun == stems(id) and len(noun) == 2 else []
        for key, text in node.pairs("wording").items():
            if key.startswith(("event.", "not event.")):
                self.details.add(stems(text.raw), Test(key))
            elif found := _WHEN_TRUE.fullmatch(key):
                for phrase in phrases(node, key):
                    self._add_timing(stems(phrase), Heard(id, found[1] or "", Test(found[2])))
        for key in ("when", "during", "also"):  # a phrase that has a test as well keeps it
            for phrase in phrases(node, key):
                self._add_timing(stems(phrase), Heard(id))
        for name, field in node.pairs("fields").items():
            if _type_of(field) == "character":
                for phrase in (*phrases(field, "when"), *phrases(field, "also")):
                    self._add_timing(stems(phrase), Heard(id, spelling.snake(name)))
            for passage in field.many("through"):
                if value := self.library.find(("values",), passage.raw.rpartition(".")[2]):
                    self.carriers.setdefault(value.id, id)

    def _add_timing(self, phrase: Stems, heard: Heard) -> None:
        lead, rest = phrase[:1], phrase[1:]
        bare = tuple(word for word in rest if word not in DETERMINERS)
        if not bare:
            return
        if lead == ("when",):
            verb = 2 if rest[0] == "you" else len(rest)
            self._add_clause(rest[:verb], rest[verb:], heard)
            if rest[:2] == ("you", "take"):
                for alike in ("suffer", "receive"):
                    self._add_clause(("you", alike), rest[2:], heard)
            if rest[0] == "you" and rest[1:] and not heard.role:
                self._add_clause((_gerund(rest[1]),), rest[2:], heard)
        elif lead == ("after",):
            self.nouns.add(bare, heard.event)
        elif lead == ("at",):
            self.moments.add(bare, heard.event)
        elif lead == ("each",):
            self.repeats.add(bare, heard.event)
        elif lead in (("during",), ("while",)):
            self.states.add((*lead, *bare), []).append(heard.event)

    def _add_clause(self, verb: Stems, rest: Stems, heard: Heard) -> None:
        """A phrase that several events of one pack have means any of them."""
        branch = self.clauses.add(verb, Phrases()).branch(rest)
        first, events = branch.meaning, self.library["events"]
        if first is None:
            branch.meaning = heard
        elif (
            (first.role, first.test) == (heard.role, heard.test)
            and events[first.event].pack is events[heard.event].pack
            and heard.event not in (first.event, *first.alike)
        ):
            branch.meaning = first._replace(alike=(*first.alike, heard.event))

    def _field(self, node: Node) -> FieldWording:
        name, type = spelling.snake(node.key.raw), _type_of(node)
        words: Phrases[str] = Phrases()
        declared = self.library.find(("types",), type)
        known = self.type_words.get(declared.id, []) if declared else []
        named = [(word, word) for word in known]
        named += [(text, word) for word in known for text in phrases(node, f"word.{word}")]
        named += [(text, word) for word in known for text in phrases(node, f"also.{word}")]
        named += [(text, ANY_WORD) for text in phrases(node, "any")]
        adjective = {"text": "", "flag": YES}.get(type, ANY_WORD)
        named += [(text, adjective or text) for text in phrases(node, "also")]
        for text, word in named:
            if phrase := stems(text):
                words.add(phrase, word)
                self.words.add(phrase, word)
        pattern = next(iter(phrases(node, "matching")), "")
        after = re.fullmatch(r"\{event\}(.*)\{\w+\}", pattern)
        is_before = pattern == f"{{{name}}} {{event}}" or bool(phrases(node, "also"))
        is_optional = "optional" in node or "default" in node
        return FieldWording(
            name, type, is_optional, words, is_before, stems(after[1]) if after else None
        )

    def _add_deeds(self, entry: Declaration) -> None:
        fields = {field.name: field for field in self.fields[entry.id]}
        wording = entry.node.get("wording")
        texts = [text for text in phrases(entry.node, "also") if "{" in text]
        if given := wording and wording.text("do"):
            texts.insert(0, given)
        first = next(iter(fields.values()), None)
        if first and first.type == "number" and entry.id in self.library["values"]:
            texts += [f"{verb} {{{first.name}}} {entry.name}" for verb in ("take", "gain")]
        for text in texts:
            pieces = _BLANK.split(text)
            if stems(pieces[0]) and all(name in fields for name in pieces[1::2]):
                parts: list[str | FieldWording] = []
                for index, piece in enumerate(pieces):
                    parts += [fields[piece]] if index % 2 else stems(piece)
                self.deeds.setdefault(str(parts[0]), []).append(
                    EventPhrase(entry.id, tuple(parts[1:]))
                )

    def remembered(self, events: list[str]) -> list[tuple[str, str]]:
        """Each derived field in which all of these keep a value as it was, with that value."""
        first, *others = (
            [(name, node.raw) for name, node in entry.node.pairs("derived").items()]
            for entry in (self.library["events"][id] for id in events)
        )
        kept = (pair for pair in first if pair[1] in self.library["values"])
        return [pair for pair in kept if all(pair in theirs for theirs in others)]

    def takes_time(self, event: str) -> bool:
        return "takes" in self.library["events"][event].node


def _type_of(field: Node) -> str:
    return field.raw.strip() if field.is_scalar else field.text("type") or ""


def _gerund(verb: str) -> str:
    return "being" if verb == "be" else verb.removesuffix("e") + "ing"
