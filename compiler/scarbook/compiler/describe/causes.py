"""What gives a character a condition."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import islice, product

from scarbook.compiler.describe import clauses, events, grammar, outcomes, timing
from scarbook.compiler.describe.changes import inflicted, is_death
from scarbook.compiler.describe.influences import Way
from scarbook.compiler.describe.logic import all_of, any_of, negation, terms, uses
from scarbook.compiler.describe.phrases import (
    MOST_NAMED,
    LeadIn,
    Words,
    bracketed,
    capped,
    listing,
    quoted,
    say,
    separated,
)
from scarbook.compiler.describe.scene import Scene, wording
from scarbook.compiler.describe.triggers import in_one_line, occasion, outcome
from scarbook.table.actions import Inflict
from scarbook.table.conditions import Condition, ConditionOrTag
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.procedures import Rule
from scarbook.table.queries import Selection, keys_of
from scarbook.table.terms import Event
from scarbook.table.walk import find

FieldNames = tuple[str, ...]
_MOST_OCCASIONS = 3
_CAUSED_BY, _GAINED = LeadIn("caused by"), LeadIn("gained")
_SEE, _FROM = "for how you gain it, see", LeadIn("gained from")
_AFRESH = "until that stops and starts again"
_LEADS = {"rules": _SEE, "events": _SEE, "tables": _FROM, "treatments": _FROM}


class CauseWriter:
    def __init__(self, scene: Scene) -> None:
        self.influences, self.scene = scene.influences, scene
        self.tagged = Selection(scene.table.conditions).tagged
        self._rivals = cache(self._find_rivals)

    def of(self, entry: Condition) -> list[Words]:
        given, scene = self.influences.givers_of(entry), self.scene
        found: list[Words] = []
        markers = [self._cited(source) for source in given.get("fill", ())]
        for tag in entry.tags if entry.cause else ():
            ways = self.influences.givers.get("tags." + tag, {})
            if "fill" in ways:
                markers.insert(0, self._fitting(entry, tag))
            if "inflict" in ways:
                see = listing([scene.source(source) for source in islice(ways["inflict"], 2)])
                found.append(say(_CAUSED_BY, self._fitting(entry, tag), bracketed(say("see", see))))
        if own := wording(entry, "gained"):
            found.append(say(_GAINED, own))
        elif "inflict" in given and not is_death(entry):  # whatever kills says so itself
            found += self._inflicted(entry, given["inflict"].values())
        if "hold" in given:
            found.append(self._held(entry, list(given["hold"])))
        if lists := [id for tag in entry.tags for id in self.influences.lists.get(tag, ())]:
            where = capped([scene.name("slots", id) for id in lists], "or")
            lead = "marked on your" if markers else "the game master may mark it on your"
            by = say("by", capped(markers, "or")) if markers else ""
            found.append(say(lead, where, by, ".", "It takes effect when you roll its slot"))
        return found

    def _inflicted(self, entry: Condition, ways: Iterable[Way]) -> list[Words]:
        found: list[Words] = []
        sure: list[Words] = []
        sources: dict[str, list[Words]] = {}  # by the words that introduce them
        for way in (way for way in ways if not self._is_circular(entry, way.source)):
            source = self.scene.table.entry(way.source)
            if isinstance(source, Condition) and way.is_at_once(source) and not found[2:]:
                gain = inflicted(Inflict(condition=source.id), self.scene).words
                also = inflicted(Inflict(condition=entry.id), self.scene).text
                found.append(say("when", gain, ",", "you also", also))
            elif len(sure) < _MOST_OCCASIONS and (when := self._when(way)):
                sure.append(when)
            else:
                lead = _LEADS.get(way.source.partition(".")[0], _CAUSED_BY)
                sources.setdefault(lead, []).append(self._cited(way.source))
        if entry.id in self.influences.absorbs:
            sources.pop(_SEE, None)
        found += [say(lead, capped(some, "or")) for lead, some in sources.items()]
        return [say(_GAINED, separated(", or ", sure)) if sure else "", *found]

    def _when(self, way: Way) -> Words:
        """All that it takes, where that is short."""
        scene, source, trigger = self.scene, self.scene.table.entry(way.source), way.trigger
        has_own_words = isinstance(source, Event) and source.text
        if not (way.certain and trigger) or way.is_rung or trigger.text or has_own_words:
            return ""
        tests = terms(all_of(way.tests))
        results = [said for said in map(outcome, tests) if said] if way.check else []
        rest = all_of(test for test in tests if not (way.check and outcome(test)))
        if not isinstance(source, Rule | Event) or uses(rest, "let", "dice", "if"):
            return ""
        whens, rest, scene = occasion(trigger, rest, scene)
        if whens[0].opening == "on" or terms(rest)[1:] or (results and rest is not True):
            return ""
        words = separated(", ", [timing.alternatives(whens), clauses.proviso(rest, scene)])
        if way.check and results:
            roll = grammar.a(outcomes.roll([way.check.roll], way.check.dc, scene))
            joint = {"when you": " and ", "when": " and you "}.get(whens[-1].opening, ", if you ")
            words = separated(joint, [words, say(results[-1][0], roll, results[-1][1])])
        has_more = isinstance(source, Event) and source.guard is not True
        return say(words, bracketed(say("see", scene.source(way.source))) if has_more else "")

    def _held(self, entry: Condition, sources: Sequence[str]) -> Words:
        tests = [_holding(self.scene.holder(key), entry.id) for key in sources[:MOST_NAMED]]
        if None in tests or len(sources) > MOST_NAMED:
            return say(_CAUSED_BY, capped(list(map(self._cited, sources)), "or"))
        name, is_adjective = self.scene.condition(entry.id)
        also = say("you are also" if is_adjective else "you also have", str(name))
        return say("while", clauses.clause(any_of(tests), self.scene), ",", also)

    def elsewhere(self, entry: ConditionOrTag) -> list[Words]:
        """What it does that is written in other entries."""
        scene, found = self.scene, list[Words]()
        if entry.id in self.influences.absorbs:
            size, source = self.influences.absorbs[entry.id]
            section, _, id = source.partition(".")
            what = grammar.a(timing.noun(scene.table.events[id])) if section == "events" else ""
            points = say(grammar.counted(size, "point"), what and say("of", what))
            found.append(say("you may take it to absorb", points))
        for other in self._hanging_on.get(entry.id, ())[:_MOST_OCCASIONS] if entry.stages else ():
            gain = inflicted(Inflict(condition=other.id), scene).words
            found.append(say(gain, "when", clauses.clause(other.lasts, scene)))
        return found

    @cached_property
    def _hanging_on(self) -> dict[str, list[Condition]]:
        """By condition: those that come and go with its stage."""
        found: dict[str, list[Condition]] = {}
        for other in self.scene.table.conditions.values():
            reads = find(other.lasts, Read) if other.lasts and not other.hidden else ()
            for key in dict.fromkeys(read.name for read in reads if read.op == "stage"):
                found.setdefault(key.removeprefix("conditions."), []).append(other)
        return found

    def what_it_is_for(self, entry: Condition) -> Words:
        """For a condition that does nothing itself: the rule that asks about it, if any does."""
        readers, scene = self.influences.readers, self.scene
        sources = {
            source: None
            for key in keys_of(entry)
            for source in islice(readers.get(key, ()), MOST_NAMED)
        }
        sources.pop("conditions." + entry.id, None)
        match [scene.table.entry(source) for source in sources]:
            case []:
                return ""
            case [Rule(trigger=trigger)] if quote := in_one_line(trigger, scene):
                return quote
        return say("for what it does, see", capped([self._cited(source) for source in sources]))

    def _is_circular(self, entry: Condition, source: str) -> bool:
        """Whether the giver is its namesake, or what it turns into and then comes back from."""
        givers = self.influences.givers.get(source, {}).get("inflict", ())
        is_namesake = source == "penalties." + entry.id
        return is_namesake or (bool(entry.lasts) and "conditions." + entry.id in givers)

    def _cited(self, source: str) -> Words:
        section, _, id = source.partition(".")
        match section:
            case "tags":
                return self.scene.kind([id], many=True)
            case "tables":
                return self.scene.table_name(id)
            case "penalties":
                return say("the penalty", quoted(self.scene.source(source)))
        return self.scene.source(source)

    def _fitting(self, entry: Condition, tag: str) -> Words:
        fits = separated(", or ", [self._fit(cause, tag) for cause in entry.cause])
        if any(cause and self._is_outdone(cause, tag) for cause in entry.cause):
            return say(fits, ",", "unless a more specific", self.scene.kind([tag]), "fits")
        return fits

    def _fit(self, cause: events.Matches, tag: str) -> Words:
        """The events that a cause matches. The fallback's are like those of its tag's others."""
        scene = self.scene
        siblings = (group.fields for group in scene.table.tags[tag].causes if group.fields)
        names = tuple(cause) or next(siblings, ())
        likely = filter(None, map(scene.event_with, names))
        event = next((e for e in likely if all(name in e.fields for name in names)), None)
        if event is None:
            test = all_of(events.one_of(name, words) for name, words in cause.items())
            return say("anything", clauses.proviso(test, scene, "where"))
        if not cause:
            return say("any", timing.noun(event), "that fits no other", scene.kind([tag]))
        return events.narrowed(timing.noun(event), event, cause, scene)

    def _is_outdone(self, cause: events.Matches, tag: str) -> bool:
        """Whether a cause with more fields can match the same event."""
        return any(
            not values.isdisjoint(product(*(cause[name] for name in shared)))
            for shared, values in self._rivals(tag, tuple(cause)).items()
        )

    def _find_rivals(
        self, tag: str, fields: FieldNames
    ) -> dict[FieldNames, set[tuple[object, ...]]]:
        """Of the causes with more fields than these: the fields they share, and their values."""
        found: dict[FieldNames, set[tuple[object, ...]]] = {}
        for id in self.tagged.get(tag, ()):
            for cause in self.scene.table.conditions[id].cause:
                if len(cause) > len(fields):
                    shared = tuple(name for name in fields if name in cause)
                    found.setdefault(shared, set()).update(product(*map(cause.__getitem__, shared)))
        return found


def standing(entry: ConditionOrTag, scene: Scene, ends_early: bool) -> Words:
    """For a condition that comes with a test. It `ends_early` if anything else can end it."""
    if isinstance(entry.lasts, bool) or not entry.lasts or wording(entry, "gained"):
        return "everyone has it" if entry.lasts is True else ""
    words = wording(entry, "while") or _with_exceptions(entry.lasts, scene)
    gain = say("you die" if is_death(entry) else _GAINED, "when", words)
    if ends_early:
        again = "you do not die of it" if is_death(entry) else "it does not return"
        return say(gain, ".", "If it ends while that is still so,", again, _AFRESH)
    if is_death(entry) or "ends" in entry.wording:
        return gain
    key = ("conditions." if isinstance(entry, Condition) else "tags.") + entry.id
    return say(LeadIn(clauses.clause(Read("has", key), scene)), "while", words)


def _with_exceptions(test: Formula, scene: Scene) -> Words:
    """`this, unless that or the other`."""
    bars = [term for term in terms(test) if isinstance(term, Call) and term.op == "not"]
    if not bars or len(bars) == len(terms(test)):
        return clauses.clause(test, scene)
    needs = clauses.clause(all_of(term for term in terms(test) if term not in bars), scene)
    return say(needs, ",", "unless", clauses.clause(any_of(map(negation, bars)), scene))


def _holding(holder: ConditionOrTag, id: str) -> Formula:
    """When it holds that condition, if that is always or from some stage on."""
    key = "conditions." + holder.id
    held = [any(it.condition == id for it in part.holds) for part in (holder.base, *holder.stages)]
    if True not in held:
        return None
    if not (first := held.index(True)):
        return Read("has", key)
    return call(">=", Read("stage", key), first) if holder.cumulative or all(held[first:]) else None
