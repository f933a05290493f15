"""A game's state as JSON data, and back."""

from __future__ import annotations

from scarbook.runtime.core.state import Character, World
from scarbook.runtime.saves import SaveError, State
from scarbook.runtime.saves.migrations import from_format_1
from scarbook.runtime.saves.rules_outline import RulesOutline
from scarbook.table.codec import decode_file
from scarbook.table.decoders import Damage, decode_as
from scarbook.table.nodes import Count, Positive, Record, added
from scarbook.table.root import RulesTable

FORMAT = 2


class SavedGame(Record):
    """A Scarbook game between steps. It is resumed with a table, which it does not contain."""

    format: int = FORMAT
    seed: int
    rolled: Count
    clock: Count
    numbered: Count
    units: dict[str, Positive]
    party: tuple[Character, ...]
    turn: str | None = added(None)
    outline: RulesOutline

    @staticmethod
    def of(world: World, table: RulesTable, outline: RulesOutline) -> SavedGame:
        return SavedGame(
            seed=world.seed,
            rolled=world.rolled,
            clock=world.clock,
            numbered=world.numbered,
            units={id: unit.length for id, unit in table.units.items()},
            party=tuple(world.party.values()),
            turn=world.turn,
            outline=outline,
        )

    def world(self) -> World:
        party = {who.name: who.copy() for who in self.party}
        return World(self.seed, self.rolled, self.clock, self.numbered, party, self.turn)


def read(state: object) -> SavedGame:
    """The game in some JSON data, of this format or an earlier one. Raises `SaveError`."""
    readers = {1: lambda old: _decoded(from_format_1(old)), FORMAT: _decoded}
    return decode_file(state, readers, "saved game", SaveError)


def _decoded(state: State) -> SavedGame:
    saved = decode_as(SavedGame, state)
    if len({who.name for who in saved.party}) < len(saved.party):
        raise Damage("two characters have one name")
    return saved
