"""Sorts a row's sentences into those that run and those that are only read. It guesses nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from scarbook.importing import cues, times
from scarbook.importing.headings import aside_in, role_of
from scarbook.importing.parties import ANYONE, Bearer
from scarbook.importing.row_sentences import RowReader, RowSentence, hold_back_anothers
from scarbook.importing.tables import EndingCell
from scarbook.importing.text import without_links


@dataclass
class Lasting:
    """What goes into a condition."""

    effects: list[str] = field(default_factory=list)
    endings: dict[str, str] = field(default_factory=dict)  # `duration` and `recovery`
    notes: list[str] = field(default_factory=list)
    has_end: bool = False


class SortedRow:
    """A row's actions, conditions and words. One that `is_condition` is all one condition."""

    def __init__(
        self,
        reader: RowReader,
        name: str,
        paragraphs: Sequence[str],
        endings: Sequence[EndingCell] = (),
        table_time: str = "",
        bearer: Bearer = ANYONE,
        is_condition: bool = False,
    ) -> None:
        self._reader, self._name, self._is_condition = reader, name, is_condition
        self._found = found = reader.read(name, paragraphs, bearer)
        self._main = main = Lasting()
        self.actions: list[str | dict[str, str]] = []
        if not is_condition:
            hold_back_anothers(found, name, bearer)
        columns_run = sum(map(self._end_or_note, endings))
        is_timed = bool(endings or table_time) or any(each.is_about_the_end for each in found)
        has_duration = "duration" in main.endings or bool(table_time)
        for each in found:
            self._place(each, is_timed, has_duration, bearer)
        apart = self._hold()
        self._end_as_implied(table_time)
        stated = (each.words for each in found if each.is_note and each.is_about_the_end)
        # What says how the condition ends, if nothing that runs does.
        self.unread_end = "" if main.has_end else next(stated, "".join(main.notes[:1]))
        unread_columns = main.notes.copy()
        self.conditions = [main, *apart] if self._finish_main() else apart
        self.unread = [each.words for each in found if _needs_a_look(each)] + unread_columns
        self.sentences = len(found) + len(endings)
        self.running = sum(each.runs for each in found) + columns_run

    @property
    def description(self) -> list[str]:
        """Paragraphs. A rule has no room for a link's address, so one with a link is here too."""
        kept = [e for e in self._found if not e.is_note and (not e.runs or e.rule != e.words)]
        paragraphs = groupby(kept, lambda each: each.paragraph)
        return [" ".join(each.words for each in same) for _, same in paragraphs]

    def _place(self, each: RowSentence, is_timed: bool, has_duration: bool, bearer: Bearer) -> None:
        """As an action, an end or a note. Any other that is read is left for `_hold`."""
        if has_duration and each.gives_for_good:
            # What it gives would outlast the row's time, which may or may not be meant.
            each.keys, each.is_note = None, True
        elif not (is_timed or self._is_condition) and cues.ONE_BLOW.fullmatch(each.rule):
            each.keys = None
        elif each.keys is not None:
            each.runs = not self._is_condition and self._act(each, each.keys, is_timed)
        elif each.rule == each.words and (end := each.labelled_end) and self._end(*end):
            each.runs = True
        elif cues.LASTING.search(each.words) and not each.may_be_anothers:
            is_anothers = bearer.is_about_another and bearer.is_about_another.match(each.words)
            each.is_note = not is_anothers or each.is_about_the_end

    def _act(self, sentence: RowSentence, keys: dict[str, object], is_timed: bool) -> bool:
        """Makes it one of the row's actions, unless it is for a condition to hold."""
        held = keys.get("holds")
        if "table" in keys:
            self.actions.append({"table": str(keys["table"])})
        elif "effects" in keys or (held and is_timed and not sentence.has_own_time):
            return False
        elif self._reader.grammar.understands(do=sentence.rule):
            self.actions.append(sentence.rule)
        elif isinstance(held, list) and len(keys) == 1 and all(type(id) is str for id in held):
            self.actions += [{"inflict": id} for id in held]
        else:
            return False
        return True

    def _hold(self) -> list[Lasting]:
        """Puts the rules that last into the condition. One with its own time may need another."""
        apart, has_notes = [], self._has_notes()
        waiting = (each for each in self._found if each.keys is not None and not each.runs)
        for each in sorted(waiting, key=lambda each: each.has_own_time):
            may_be_apart = each.has_own_time and not self._is_condition
            would_end_notes = may_be_apart and has_notes
            if not would_end_notes and self._add_effect(each.rule):
                self._main.has_end |= each.ends
            elif may_be_apart:
                apart.append(Lasting([each.rule], has_end=True))
            else:
                each.is_note = True
            each.runs = not each.is_note
        return apart

    def _has_notes(self) -> bool:
        return bool(self._main.notes) or any(each.is_note for each in self._found)

    def _finish_main(self) -> bool:
        """Whether there is a condition. Its card gets all that is not flavour, in order."""
        main = self._main
        is_instant = main.endings.get("duration", "").lower().startswith("instant")
        lasts = main.effects or self._has_notes() or (main.endings and not is_instant)
        if not (lasts or self._is_condition):
            return False
        for each in self._found:
            each.is_note |= not each.runs and bool(cues.MECHANICAL.search(each.rule))
        main.notes[:0] = [each.words for each in self._found if each.is_note]
        return True

    def _end_as_implied(self, table_time: str) -> None:
        """By the time that the row's unread rules all end in, or else by the whole table's."""
        main, found = self._main, self._found
        notes = [each.rule for each in found if each.is_note]
        # `You glow for an hour` says how long the glow lasts, but not a limp beside it.
        is_of_all = not main.effects or all(map(times.is_of_the_rows, notes))
        if is_of_all and not main.has_end and (time := times.shared_by(notes)):
            self._end("", time)
            return
        is_only_words = not any(each.runs or cues.NO_EFFECT.match(each.words) for each in found)
        has_time = (
            "duration" in main.endings
            or main.endings.get("recovery", "").lower().startswith("permanent")
            or any(each.rule in main.effects and each.has_own_time for each in found)
        )
        if table_time and not has_time and (main.effects or notes or is_only_words):
            self._end_or_note(EndingCell("", table_time))

    def _end_or_note(self, cell: EndingCell) -> bool:
        runs = self._end(*cell)
        if not runs:
            self._main.notes.append(": ".join(filter(None, cell)))
        return runs

    def _end(self, heading: str, words: str) -> bool:
        """Ends the condition as a column says, if that is understood."""
        main, reader, is_cure = self._main, self._reader, role_of(heading) == "cure"
        bare = without_links(words).removesuffix(".")
        phrases = [bare, re.sub(r"(?i)^duration:? ", "", bare)]
        phrases += [f"{bare} {aside_in(heading).removeprefix('in ')}"]  # `Heals (days)`
        phrases += [f"cured by {bare}"] if is_cure and cues.REMEDY.match(bare) else []
        for phrase in phrases:
            keys = None if phrase in reader.refused else reader.grammar.meaning("duration", phrase)
            free = [key for key in ("duration", "recovery") if key not in main.endings]
            if keys is None or not free:
                continue
            key = free[-1] if is_cure and "duration" not in keys else free[0]
            if self._fits(main.effects, {key: phrase}):
                main.endings[key], main.has_end = phrase, True
                return True
        sentence = RowSentence(words, keys=reader.keys(words, self._name))
        if sentence.only_ends and self._add_effect(words):
            main.has_end = True
            return True
        return False

    def _add_effect(self, rule: str) -> bool:
        fits = self._fits([*self._main.effects, rule], {})
        self._main.effects += [rule] if fits else []
        return fits

    def _fits(self, effects: list[str], endings: dict[str, str]) -> bool:
        keys: dict[str, Sequence[str]] = {"name": self._name, "effects": effects}
        keys |= self._main.endings | endings
        return self._reader.grammar.understands(**{key: it for key, it in keys.items() if it})


def _needs_a_look(sentence: RowSentence) -> bool:
    is_held_back = sentence.is_note or sentence.may_be_anothers
    return not sentence.runs and (is_held_back or cues.reads_like_a_rule(sentence.rule))
