"""When an event happens, in parts: `after` `a` `long rest`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scarbook.compiler.describe import grammar
from scarbook.compiler.describe.phrases import Words, clean, listing, mention, say
from scarbook.compiler.describe.scene import YOU, Scene, character, first_phrase, wording
from scarbook.table.formulas import Call, Read
from scarbook.table.terms import Event
from scarbook.table.words import a_or_an

_LEADS = (("when you", "are"), ("after", "a"), ("after", "an"))


class When(NamedTuple):
    opening: str  # what the phrases for several events can share
    lead: str  # `are` after `when you`, or the article after `after`
    before: Words
    name: Words  # the words that mention the event
    after: Words = ""
    is_noun: bool = False  # whether `name` is the event's own

    @property
    def rest(self) -> Words:
        return say(self.before, self.name, self.after)


def noun(event: Event) -> Words:
    return mention("events", event.id, grammar.lowered(event.name))


def around_name(event: Event, phrase: str) -> tuple[str, str] | None:
    """What comes before and after the event's name in an author's phrase."""
    found = re.search(rf"(?<!\S){re.escape(grammar.lowered(event.name))}(?!\S)", phrase)
    return (phrase[: found.start()], phrase[found.end() :]) if found else None


def _parsed(event: Event, phrase: str, opening: str = "") -> When:
    """An author's phrase, which brings its own opening unless one is given."""
    if not opening and (start := re.match("(when you|when|after|during|on|at) ", phrase)):
        opening, phrase = start[1], phrase[start.end() :]
    lead, space, rest = phrase.partition(" ")
    if not space or (opening, lead) not in _LEADS:
        lead, rest = "", phrase
    if around := around_name(event, rest):
        return When(opening, lead, around[0].strip(), noun(event), around[1].strip(), True)
    before, each, noun_phrase = rest.rpartition(" each ")
    return When(opening, lead, (before + each).strip(), mention("events", event.id, noun_phrase))


def when(event: Event, role: str | None = None, definite: bool = False) -> When:
    """The event's happening, to you or, with a `role`, through you.

    If `definite`, it is one that has been spoken of: `when you cast the spell`.
    """

    def parsed(phrase: str, opening: str = "") -> When:
        if definite and (opening or phrase).startswith("when you"):
            phrase = re.sub(" an? ", " the ", phrase, count=1)
        return _parsed(event, phrase, opening)

    field = event.fields.get(role or "")
    if phrase := wording(field or event, "when"):
        return parsed(phrase)
    if field:
        source = say(character(field, "the source"), "of")
        return When("when you", "are", source, mention("events", event.id, event.name))
    if deed := deed_in_log(event) or clean(re.sub(r"\{.*?\}|,.*", "", wording(event, "do"))):
        return parsed(deed, "when you")
    return _guessed(event)


def _guessed(event: Event) -> When:
    """For an event that has only its name to go by."""
    name = grammar.lowered(event.name)
    first, *_, last = ["", *name.split()] if " " not in name else name.split()
    if last in ("rest", "nap", "meal"):
        return When("after", a_or_an(name), "", noun(event), is_noun=True)
    if name in ("dawn", "dusk", "sunrise", "sunset", "nightfall", "noon", "midnight"):
        return When("at", "", "", noun(event), is_noun=True)
    if last in ("damage", "harm", "stress"):
        return When("when you", "", "take", noun(event), is_noun=True)
    if first and last in ("start", "end"):
        edge = say("the", last, "of", grammar.a(name.removesuffix(" " + last)))
        return When("at", "", "", mention("events", event.id, edge))
    if (first or last) in grammar.VERBS:
        return When("when you", "", "", noun(event), is_noun=True)
    return When("on", "", "", mention("events", event.id, event.name))


def when_true(event: Event, field: str, true: bool = True, role: str | None = None) -> When | None:
    """The author's words for the event with one of its yes/no fields so: `when you are hit`."""
    key = f"when event.{field}" if true else f"when not event.{field}"
    phrase = first_phrase(event, f"as {role} {key}" if role else key)
    return _parsed(event, phrase)._replace(is_noun=False) if phrase else None


def during(event: Event) -> When:
    if phrase := wording(event, "during"):
        return _parsed(event, phrase)
    return When("during", "", "", mention("events", event.id, event.name))


def until(event: Event, scene: Scene) -> Words:
    """What follows `until`: `you wake`, `after your next rest`, `the end of the next turn`."""
    found = when(event)
    if found.opening == "on" or (found.opening == "after" and found.lead):
        return say("after", scene.owned("next", found.rest))
    if found.opening == "at" and isinstance(found.before, str) and found.before.endswith(" each"):
        return say(found.before.removesuffix(" each"), "the next", found.name)
    opening = {"when you": "you", "when": "", "at": ""}.get(found.opening, found.opening)
    own = wording(event, "when").removeprefix("when ").removeprefix("at ")
    if scene.who != YOU and ("you" in own or opening == "you"):  # it is about someone else
        told = scene.retold(own) or scene.says(str(say(found.lead, found.rest)))
        return mention("events", event.id, told)
    return say(opening, found.lead, found.rest)


def deed_in_log(event: Event) -> str | None:
    """`make camp`, for an event that says `{who} makes camp.`"""
    match event.says:
        case Call("join", (Call("name", (None, Read("who"))), str(deed))) if deed.startswith(" "):
            return grammar.second_person(clean(deed).removesuffix("."))
    return None


def nouns(whens: Sequence[When], many: bool = False) -> Words | None:
    """`nap or meal`, if each is `after a` something."""
    if not all(each.opening == "after" and each.lead for each in whens):
        return None
    return listing([grammar.plural(str(it.rest)) if many else it.rest for it in whens], "or")


def as_a_clause(whens: Sequence[When]) -> Words | None:
    """`you wake or rise`, if each starts with `when`."""
    if not all(each.opening.startswith("when") for each in whens):
        return None
    openings = [each.opening.removeprefix("when").strip() for each in whens]
    return alternatives([it._replace(opening=new) for it, new in zip(whens, openings, strict=True)])


def alternatives(whens: Sequence[When]) -> Words:
    """`after a nap or a meal`, with the words that they all start with said once."""
    openings = {each.opening for each in whens}
    shared = "when" if openings == {"when", "when you"} else ""
    shared = whens[0].opening if len(openings) == 1 else shared
    rests = [say(each.opening.removeprefix(shared).strip(), each.lead, each.rest) for each in whens]
    return say(shared, listing(rests, "or"))
