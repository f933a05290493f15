"""The whole screen: the party, what can be done in a tap, and one character's `panel`."""

from collections import Counter

from scarbook.play.session import Session
from scarbook.play.shown import reading, show
from scarbook.play.step import Step
from scarbook.table.conditions import Trigger
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event
from scarbook.table.walk import find
from scarbook.table.words import capitalised
from scarbook.tracker.panel import by_weight, panel
from scarbook.tracker.shapes import Addresses, Button, HistoryRow, Member, Screen, do, form

_EVENTS_AT_HAND = 6
_WELCOME = (
    "Add your character, or a whole party and its monsters. The tracker applies this site's rules "
    "as things happen, and keeps the game on this device."
)


class Screens:
    def __init__(self, table: RulesTable, links: Addresses) -> None:
        self.table, self.links = table, links
        self.events = _by_use(table)
        rolled = Counter(step.get("roll") for step in _example_steps(table))
        rolls = (roll for roll in table.rolls.values() if roll.dice is not None)
        self.rolls = sorted(rolls, key=lambda roll: -rolled[roll.id])

    def screen(self, session: Session, who: str | None, latest: list[str]) -> Screen:
        file = session.file
        places = {place.name: number for number, place in enumerate(file.turns.order)}
        party = sorted(session.game.party, key=lambda name: places.get(name, len(places)))
        dice = "Have dice rolled for me" if file.real_dice else "Roll real dice, and type them in"
        return Screen(
            party=[_member(session, name, name == who) for name in party],
            character=panel(session.game, self.table, self.links, who) if who else None,
            welcome=_WELCOME,
            add=Button("Add" if party else "Add a character", form("add", "")),
            actions=self._actions(session, who),
            latest=latest,
            details=Button("Details", {"do": "details"}) if session.was_summarised else None,
            history=[
                HistoryRow(past.line, [line for line in past.said if line != past.line])
                for past in reversed(file.undo)
            ],
            settings=[Button(dice, {"do": "real dice", "real": not file.real_dice})],
        )

    def _actions(self, session: Session, who: str | None) -> list[Button]:
        file = session.file
        history = [
            Button("Undo", {"do": "undo"} if file.undo else None, quiet=True),
            Button("Redo", {"do": "redo"} if file.redo else None, quiet=True),
        ]
        if who is None:
            return history if file.undo or file.redo else []
        others = [Button("Next turn", {"do": "next turn"})] if file.turns.order else []
        at_hand = self.events[: _EVENTS_AT_HAND - len(others)]
        if self.table.treatments:
            others.append(Button("Treat", {"do": "menu", "menu": "treat", "who": who}))
        others.append(Button("More", {"do": "menu", "menu": "more", "who": who}))
        events = (event for event in self.table.events.values() if event.id in at_hand)
        # A game of few events is played with its rolls.
        rolls = self.rolls[: max(0, _EVENTS_AT_HAND - 1 - len(at_hand))]
        rolling = (Button(capitalised(roll.name), form("roll", who, roll.id)) for roll in rolls)
        return [*(_at_once(event, who) for event in events), *rolling, *others, *history]


def _at_once(event: Event, who: str) -> Button:
    if event.fields:
        return Button(event.name, form("event", who, event.id))
    return Button(event.name, do(Step("event", event.id, [who] if event.needs_who else None)))


def _example_steps(table: RulesTable) -> list[dict[str, str]]:
    """Each step's keys that have a word."""
    steps = (item.step for example in table.examples.values() for item in example.steps)
    return [{key: item for key, item in step.items() if isinstance(item, str)} for step in steps]


def _by_use(table: RulesTable) -> list[str]:
    """The events, with those that the rules and their examples make most of first."""
    uses = Counter(step.get("event") for step in _example_steps(table))
    uses.update(name for trigger in find(table, Trigger) for name in trigger.names)
    own = (id for id, event in table.events.items() if not event.marks)
    return sorted(own, key=lambda id: -uses[id])


def _member(session: Session, name: str, is_shown: bool) -> Member:
    shown = show(session.game, name)
    gauges = [reading(gauge) for gauge in shown.get("gauges", []) if gauge["limit"] is not None]
    conditions = [condition["name"] for condition in by_weight(shown, session.table)]
    more = [f"+{len(conditions) - 1}"] if conditions[1:] else []
    summary = " · ".join([*gauges[:1], " ".join([*conditions[:1], *more])]).strip(" ·")
    is_up, is_out = name == session.file.turns.up, bool(shown.get("out"))
    return Member(capitalised(name), summary, is_shown, is_up, is_out, {"do": "show", "who": name})
