"""Says once what happens alike to many characters."""

import re
from collections import defaultdict
from itertools import groupby

from scarbook.play.messages import Message
from scarbook.table.words import capitalised

# One of several of a kind, such as `zombie2`.
MEMBER = re.compile(r"(.*?[^0-9 ]) ?([0-9]{1,4})")
_SMALLEST_CROWD = 3


def merged(messages: list[Message]) -> list[Message]:
    """Of sentences that differ only in the name that they start with, one lists the rest."""
    crowds: dict[Message, list[str]] = defaultdict(list)
    for message in messages:
        crowds[_nameless(message)].append(capitalised(message.who))
    told = []
    for message in messages:
        shared = _nameless(message)
        first, *others = crowd = crowds[shared]
        if len(crowd) < _SMALLEST_CROWD or len(set(crowd)) < len(crowd):
            told.append(message)
        elif capitalised(message.who) == others[-1]:  # by then it has happened to them all
            told.append(shared._replace(text=f"{first}{shared.text} (Also {in_runs(others)}.)"))
    return told


def _nameless(message: Message) -> Message:
    name = capitalised(message.who)
    if not message.text.startswith(name):
        return message
    return message._replace(text=message.text.removeprefix(name), who="")


def in_runs(names: list[str]) -> str:
    """Names, with a run of one kind as `Zombie2–6`."""

    def run(place_and_name: tuple[int, str]) -> object:
        place, name = place_and_name
        member = MEMBER.fullmatch(name)
        return (member[1], int(member[2]) - place) if member else place

    words = []
    for _, group in groupby(enumerate(names), run):
        first, *others = (name for _, name in group)
        last = MEMBER.fullmatch(others[-1]) if others else None
        words.append(f"{first}–{last[2]}" if last else first)
    return ", ".join(words)
