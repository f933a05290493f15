"""Conditions, and what they are made of."""

from dataclasses import field
from typing import Annotated, Literal

from scarbook.table.actions import Actions
from scarbook.table.entries import Entry, Line, WordedEntry
from scarbook.table.formulas import Formula
from scarbook.table.nodes import (
    ConditionId,
    Count,
    IdOf,
    PenaltyId,
    Positive,
    Record,
    TagId,
    added,
    compile_only,
    pack_key,
)
from scarbook.table.terms import Holder

Again = Literal["refresh", "ignore", "worsen", "separate"]
On = Literal["event", "roll", "every", "after", "at", "gained", "lost", "before", "rises", "drops"]


class Effect(Record):
    """A modifier to values or rolls."""

    affects: tuple[Annotated[str, IdOf(("values", "rolls"))], ...]
    """Ids of values and rolls. A roll covers every roll that is part of it."""
    op: Literal["add", "multiply", "set", "at_least", "at_most", "roll"]
    """What is done with `amount`."""
    amount: Formula
    """A number or a yes/no. For `roll`: advantage, disadvantage, fail, succeed or forbid."""
    random: bool = False
    """Whether `amount` has dice in it."""
    when: Formula = None
    """It applies only while this is true."""
    against: bool = False
    """Whether it applies to rolls made against the bearer, instead of by them."""
    group: str | None = None
    """Within a group, only the worst penalty and the best bonus count."""
    text: str = ""
    """The effect in plain English."""
    hidden: bool = compile_only(False)
    """Whether the compiler made it, for an idiom that has words of its own."""


class Recovery(Record):
    """What a trigger that was written as `recovery` means."""

    successes: Positive
    """The successes needed."""
    in_a_row: bool
    """Whether a failure starts the count again."""


class Trigger(Record):
    """Actions, and what sets them off."""

    on: On
    """What sets it off."""
    names: tuple[Annotated[str, IdOf(("events", "rolls"))], ...] = ()
    """The ids of the events or rolls that it hears."""
    role: str | None = None
    """The event's field that must name the character, or null for `who`."""
    time: Formula = None
    """For `every`, `after` and `at`: the period or delay, in the smallest unit. Otherwise null."""
    offset: Count = 0
    """For `at`: how far into each period it fires."""
    watched: str = added("")
    """For `rises` and `drops`: the key of a stored value, condition or tag; or `self`."""
    to: Formula = added(None)
    """For `rises` and `drops`: a number that the change must reach or pass, or null for any."""
    when: Formula = None
    """It fires only if this is true."""
    do: Actions = ()
    """The actions."""
    recovery: Recovery | None = None
    """Set if it was written as `recovery`. Only for display: `do` has the whole rule."""
    tag: str | None = None
    """The tag that it is inherited from, if any."""
    hour: str = compile_only("")
    """For `at`: the author's word for the time of day, such as `dawn`."""
    text: str = compile_only("")
    """The author's own words for it, in Markdown."""


class Hold(Record):
    """A condition that comes with another."""

    condition: ConditionId
    """The held condition's id."""
    stages: Positive
    """How many of its stages are held."""


class Part(Record):
    """What a condition does at every stage (its `base`), at one stage, or in one variant."""

    name: str | None = None
    """The stage's or variant's name, if it has one."""
    description: str = ""
    """The author's description: untrusted Markdown, with links as `[[section:id|words]]`."""
    effects: tuple[Effect, ...] = ()
    """Its modifiers."""
    penalties: tuple[PenaltyId, ...] = ()
    """The ids of penalties whose effects and triggers it has too."""
    holds: tuple[Hold, ...] = ()
    """Conditions that the bearer has for just as long."""
    holds_while: tuple[tuple[Hold, Formula], ...] = compile_only(())
    """Those that it holds only while a formula is true. A hidden condition does the holding."""
    immune: tuple[str, ...] = pack_key("names", (), is_added=False)
    """What the bearer cannot gain, as `conditions.id` or `tags.id`."""
    pauses: tuple[str, ...] = pack_key("names", (), is_added=False)
    """Whose timers stand still, as `conditions.id` or `tags.id`."""
    suspends: tuple[str, ...] = pack_key("names", ())
    """Which conditions do nothing but run their course, as `conditions.id` or `tags.id`."""
    weight: Positive = added(1)
    """For a variant: how many sides of the die pick it."""
    notes: tuple[str, ...] = ()
    """Reminders that no program enforces, in Markdown."""
    triggers: tuple[Trigger, ...] = ()
    """What it does, and when."""
    text: str = added("")
    """The mechanics as plain English, one sentence or item a line."""
    mechanics: tuple[Line, ...] = added(())
    """The mechanics as lines to lay out. Stages and variants have their own."""


class Variable(Holder):
    """A variable that each instance of a condition has."""

    default: Formula
    """Its starting value."""
    renewed: bool = added(False)
    """Whether a further dose works it out again, because `default` reads the event."""
    hidden: bool = compile_only(False)
    """Whether the compiler made it, to keep a shorthand's count."""


class ConditionOrTag(WordedEntry):
    """All that a tag can pass on to a condition."""

    tags: tuple[TagId, ...] = ()
    """The ids of all its tags, inherited ones included."""
    base: Part
    """What it does at every stage."""
    stages: tuple[Part, ...] = ()
    """Its stages, from 1. With none, the stage is always 1."""
    variants: tuple[Part, ...] = ()
    """Its variants, from 1. A die picks one."""
    question: str = added("")
    """If there is one, a player answers it with a variant, and no die is rolled."""
    vars: dict[str, Variable] = field(default_factory=dict)
    """Each instance's variables."""
    cumulative: bool = pack_key("flag", False, is_added=False)
    """Whether earlier stages go on applying."""
    unlimited: bool = added(False)
    """Whether its stage is a number with no top. `stages` then has as many as there can be."""
    again: Again = "refresh"
    """What gaining it a second time does."""
    duration: Formula = None
    """How long it lasts, in the smallest unit. 0 ends it at once."""
    lasts: Formula = None
    """It is gained when this turns true, and lost when this turns false."""
    ends_when: Formula = pack_key("test", None, is_added=False)
    """It ends as soon as this is true."""
    ends_with_giver: bool = pack_key("flag", False)
    """Whether it ends when its giver is out of play, or is dismissed."""
    out_of_play: bool = pack_key("flag", False)
    """Whether its bearer is out of play, as the dead are."""


class Condition(ConditionOrTag):
    """A condition, with all that it inherits from its tags."""

    cause: tuple[dict[str, tuple[int | str | bool, ...]], ...] = ()
    """The events that it fits: for each field, the values that match. Only for display: the tags'
    `causes` decide."""


class Pick(Record):
    """The condition that some values of an event fit."""

    condition: ConditionId
    """The id of the condition that fits."""
    rank: int
    """The highest rank wins."""


class CauseIndex(Record):
    """The causes that name the same fields."""

    fields: tuple[str, ...]
    """The event's fields to match."""
    picks: dict[str, Pick]
    """By those fields' values, folded and joined with `|`."""


class Tag(ConditionOrTag):
    """A category of conditions. What it passes on is repeated in each of them, so interpreters
    need only `causes`."""

    causes: tuple[CauseIndex, ...] = ()
    """The index that `fitting` searches."""
    title: str = added("")
    """What its conditions are called together, as a heading."""


class Penalty(Entry):
    """Effects that conditions share, and that can be assigned to an instance."""

    effects: tuple[Effect, ...] = ()
    """Its modifiers."""
    notes: tuple[str, ...] = ()
    """Reminders that no program enforces, in Markdown."""
    triggers: tuple[Trigger, ...] = ()
    """What it does, and when."""
    inflicts: tuple[str, ...] = compile_only(())
    """The ids of the conditions that its trigger gives."""
