"""A game's state as JSON data, and back."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from scarbook.runtime.errors import SaveError
from scarbook.runtime.shapes import Shape, flag, just, keyed, many, maybe, number, record, text
from scarbook.runtime.state import Bar, Character, Instance, World
from scarbook.runtime.table import DAMAGE, Table

FORMAT = 1


def _made(kind: type, **fields: Shape) -> Shape:
    shape = record(**fields)
    return lambda item, table: kind(**vars(shape(item, table)))


_timers = keyed(maybe(number))
_instance = _made(
    Instance,
    id=text,
    number=number,
    vars=keyed(maybe(just(int, bool, str, list))),
    by=maybe(text),
    began=number,
    stage=number,
    own=number,
    held=flag,
    variant=maybe(number),
    penalties=maybe(many(text)),
    timers=_timers,
    paused=maybe(number),
)
_character = _made(
    Character,
    name=text,
    number=number,
    values=keyed(just(int, bool)),
    conditions=many(_instance),
    slots=keyed(many(maybe(_instance))),
    dice=keyed(number),
    bars=many(
        _made(Bar, treatment=text, by=maybe(text), on=text, until=many(text), due=maybe(number))
    ),
    whiles=many(text),
    timers=_timers,
)
_world = record(seed=number, rolled=number, clock=number, numbered=number, party=many(_character))


def dump(world: World) -> dict[str, Any]:
    party = [asdict(who.copy()) for who in world.party.values()]
    for who in party:
        del who["found"]
    counters = {"rolled": world.rolled, "clock": world.clock, "numbered": world.numbered}
    return {"format": FORMAT, "seed": world.seed, **counters, "party": party}


def restore(state: Any, table: Table) -> World:
    try:
        if state["format"] != FORMAT:
            raise SaveError(
                f"This saved game has format {state['format']}, and this Scarbook reads format "
                f"{FORMAT}. Upgrade Scarbook."
            )
        saved = _world(state, table)
    except SaveError:
        raise
    except DAMAGE as error:
        problem = f"{error} is missing" if type(error) is KeyError else error
        raise SaveError(f"The saved game is damaged: {problem}.") from None
    party = {who.name: who for who in saved.party}
    if len(party) < len(saved.party):
        raise SaveError("The saved game is damaged: two characters have one name.")
    return World(saved.seed, saved.rolled, saved.clock, saved.numbered, party)


def undefined(world: World, table: Table) -> list[str]:
    """A sentence for each thing in the game that the table does not define."""
    found = []
    for who in world.party.values():
        instances = [*who.conditions, *who.marked()]
        used: list[tuple[str, str, tuple[str, ...]]] = []
        used += [("the condition", i.id, ("conditions",)) for i in instances]
        used += [("the penalty", p, ("penalties",)) for i in instances for p in i.penalties or ()]
        used += [("the value", id, ("values", "rolls", "facts")) for id in who.values]
        used += [("the list", id, ("slots",)) for id in who.slots]
        found += [
            f"{who.title} has {kind} `{id}`, which these rules do not define. It is kept."
            for kind, id, sections in used
            if not any(id in table[section] for section in sections)
        ]
        found += [
            f"{who.title}'s {spec.name} is at a stage or variant that these rules do not define. "
            "It is kept."
            for i in who.conditions
            if (spec := table.conditions[i.id]).base
            and (i.stage > (len(spec.stages) or 1) or (i.variant or 0) > len(spec.variants))
        ]
    return list(dict.fromkeys(found))
