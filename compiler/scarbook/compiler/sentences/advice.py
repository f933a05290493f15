"""Says where a sentence went wrong, and offers the nearest one that works."""

import json
import re

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Edit, Fix, Place, listed
from scarbook.compiler.link.library import Library
from scarbook.compiler.link.suppliers import supplier_of
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.sentences.combinators import Grammar
from scarbook.compiler.sentences.grammar import statements
from scarbook.compiler.sentences.nearest import Suggester
from scarbook.compiler.sentences.reader import NotRead, Sentence, SentenceParser
from scarbook.table.words import capitalised, in_a_list

_MOST_SUGGESTIONS = 100  # so that guessing cannot make a badly broken pack slow
_NAMED_IN_SENTENCES = ("conditions", "tags", "values", "rolls", "events", "units", "types")
_PAIR_AS_A_SENTENCE = (
    "{key} to {value} {event}",
    "{key} on {value}",
    "{key} to {value}",
    "{value} on {key}",
    "{value} to {key}",
    "{value} level of {key}",
    "you gain {value} level of {key}",
    "{key} {value}",
)


class Adviser:
    def __init__(self, reader: SentenceParser) -> None:
        self.library, self.suggester = reader.nouns.library, Suggester(reader)
        self.problems, self.reported = self.library.problems, 0

    def report(
        self, refusal: NotRead, grammar: Grammar[object], item: Node, owner: Node, key: str
    ) -> None:
        sentence, unclear = refusal.sentence, refusal.unclear
        if unclear:
            words = sentence.typed(unclear.start, unclear.end)
            place = _place(item, sentence, unclear.start, unclear.end)
            fix = fixes.replace(place, words, unclear.better, unclear.help)
            self.problems.add(
                "unclear-sentence", place, unclear.message, fix if unclear.better else unclear.help
            )
            return
        if self.problems.excuse_all or not self.problems.excused.isdisjoint(_typed_words(sentence)):
            return
        self.reported += 1
        index, help = refusal.position, Fix("Put it under `notes`.")
        if self.reported <= _MOST_SUGGESTIONS:
            index, help = self._help(refusal, grammar, item, owner, key)
        what = "sentence" if grammar in (statements.EFFECTS, statements.DO) else f"`{key}`"
        if word := sentence.typed(index, min(index + 1, len(sentence.words))):
            message = f"This {what} cannot be read at `{word:.40}`."
            self.problems.add(
                "bad-sentence", _place(item, sentence, index, index + 1), message, help
            )
        else:
            message = f"This {what} stops before it says enough."
            self.problems.add("bad-sentence", item.place, message, help)

    def _help(
        self, refusal: NotRead, grammar: Grammar[object], item: Node, owner: Node, key: str
    ) -> tuple[int, Fix]:
        """The word at fault, which a guess may show to be another, and what to do."""
        sentence, index = refusal.sentence, refusal.position
        if missing := self._missing_pack(sentence, index):
            return missing
        if slip := self.suggester.respelling(sentence, grammar):
            index, guess = slip
            place = _place(item, sentence, index, index + 1)
            return index, fixes.did_you_mean(place, sentence.typed(index, index + 1), guess)
        is_an_ending = grammar in (statements.RECOVERY, statements.DURATION)
        if is_an_ending and self.suggester.works(sentence.text, statements.EFFECTS):
            return index, Fix("It works as it is under `effects`: move it there.")
        nearest = self.suggester.nearest(sentence, grammar)
        is_whole = nearest and sentence.text.replace(",", "").rstrip(".") in nearest.replace(
            ",", ""
        )
        if nearest and is_whole:
            return index, fixes.replace(item.place, item.raw, nearest)
        offer = f"The nearest that works is `{nearest}`. " if nearest else ""
        if choices := self.suggester.choices(sentence, grammar):
            index, words = choices
            offer = f"That word can be {listed(words)}. " if words else "No pack has that name. "
        if grammar is statements.CAUSE:
            help = "A cause is a kind of hit or other event. Its story goes under `description`."
            return index, Fix(offer + help)
        if grammar is statements.DO:
            help = f"{offer}To leave it to the game master, put `tell:` before it."
            prompt = f"tell: {json.dumps(sentence.text, ensure_ascii=False)}"
            is_an_item = item.source.line(item.line)[: item.column - 1].strip() == "-"
            can_edit = is_an_item and not nearest
            return index, fixes.rewrite(item, prompt, help) if can_edit else Fix(help)
        if nearest:
            return index, Fix(f"{offer}Whatever is left over can go under `notes`.")
        help = f"{offer}To leave it to the game master, move it to `notes`."
        return index, Fix(help, () if choices else _moved_to_notes(item, owner, key))

    def _missing_pack(self, sentence: Sentence, index: int) -> tuple[int, Fix] | None:
        in_use = [pack.id for pack in self.library.packs]
        for position, word in list(enumerate(_typed_words(sentence)))[index : index + 3]:
            if not self.suggester.is_known(sentence[position]) and (
                supplier := supplier_of(word, _NAMED_IN_SENTENCES, in_use)
            ):
                self.problems.excused.update(
                    n for n in supplier[1] if not self.suggester.is_known(n)
                )
                help = (
                    f"`{supplier[0]}` has `{word}`: add that to `extends`, or declare it yourself."
                )
                return position, Fix(help)
        return None


def _typed_words(sentence: Sentence) -> list[str]:
    return [sentence.text[word.start : word.end].lower() for word in sentence.words]


def _place(item: Node, sentence: Sentence, start: int, end: int) -> Place:
    """Where some words stand in the file, though the sentence may have them twice."""
    words, offset = sentence.typed(start, end), sentence.words[start].start
    typed = item.source.line(item.line)[item.column - 1 :]
    opening = re.match("['\"]?", typed)
    skipped = len(opening[0]) if opening else 0
    if typed[skipped:].startswith(sentence.text[: offset + len(words)]):
        return Place(item.source, item.line, item.column + skipped + offset, len(words))
    return item.find(words)


def _moved_to_notes(item: Node, owner: Node, key: str) -> tuple[Edit, ...]:
    """For a sentence that has a line to itself."""
    source, holder = item.source, owner.pairs()[key]
    line, lines = source.line(item.line), fixes.lines_of(holder)
    is_alone = line[: item.column - 1].strip() in ("-", f"{key}:") and item.raw in line
    if not lines or not is_alone or "notes" in owner.pairs():
        return ()
    if len(holder.many()) == 1:
        return fixes.replace(holder.key.place, key, "notes").edits
    margin = " " * (holder.key.column - 1)
    if source.line(lines.start)[: len(margin)].strip():
        return ()
    return (
        Edit(source, (lines.start, 1), (lines.start, 1), f"{margin}notes:\n{line}\n"),
        Edit(source, (item.line, 1), (item.line, len(line) + 1), ""),
    )


def suggest_sentences(library: Library) -> None:
    """For keys that are not effects, such as `vulnerable: fire`."""
    reader = SentenceParser(library)
    for node, owner in library.problems.unknown_effects[:_MOST_SUGGESTIONS]:
        value = in_a_list([item.raw for item in node.many()])
        key = node.key.raw.replace("_", " ")
        events = dict.fromkeys(reader.events.carriers.values()) or {"": None}
        tried = [
            form.format(key=key, value=value, event=id)
            for form in _PAIR_AS_A_SENTENCE
            for id in events
        ]
        if key in ("condition", "conditions"):
            tried = [value]
        for text in tried:
            if not isinstance(reader.read(statements.EFFECTS.read, text), NotRead):
                library.problems.replace_help(
                    node.key.place, _pair_fix(node, owner, capitalised(text))
                )
                break


def _pair_fix(node: Node, owner: Node, sentence: str) -> Fix:
    if owner.key is owner or owner.key.raw == "effects":
        help = f"Write it as a sentence: `{sentence}`."
        if owner.column == node.key.column:
            return fixes.rewrite_pair(node, sentence, help)
        return fixes.rewrite(owner.holding({node.key.raw: node}), f'"{sentence}"', help)
    if "effects" in owner or owner.source.line(owner.line)[owner.column - 1 :].startswith("{"):
        return Fix(f"Write it as a sentence under `effects`: `- {sentence}`.")
    return fixes.rewrite_pair(node, f"effects: {sentence}")
