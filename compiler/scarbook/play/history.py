"""A save file's contents: a game, and the ways back and forth through its latest steps.

Each earlier game is kept as it was saved, so it outlasts any edit to the rules.
"""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cached_property

from scarbook.play.turns import Turns
from scarbook.runtime import SaveError
from scarbook.runtime.saves import State, encoding
from scarbook.table.codec import decode_file, encode, to_bytes
from scarbook.table.decoders import decode_as
from scarbook.table.nodes import Record

FORMAT = 2
MAX_UNDO = 50
_MARK = "scarbook_play"


class PastStep(Record):
    """Something that was done, and the game on the far side of it."""

    line: str
    """What was typed, or else its first sentence."""
    said: tuple[str, ...]
    """What happened."""
    turns: Turns
    game: State
    """A character that it left alone is just a name, and an outline that it left alone is null."""

    @cached_property
    def as_text(self) -> str:
        return to_bytes(self).decode().rstrip()


class SaveFile(Record):
    packs: tuple[str, ...]
    """The ids of the packs that it was last played with."""
    sources: tuple[str, ...] = ()
    """Where a front end found those packs."""
    real_dice: bool = False
    turns: Turns = Turns()
    game: State
    undo: tuple[PastStep, ...] = ()
    """The nearest is last, as in `redo`."""
    redo: tuple[PastStep, ...] = ()

    def after(self, line: str, said: tuple[str, ...], game: State, turns: Turns) -> SaveFile:
        before = _without_shared(self.game, game)
        past = PastStep(line=line, said=said, turns=self.turns, game=before)
        return replace(self, game=game, turns=turns, undo=(*self.undo, past)[-MAX_UNDO:], redo=())

    def undone(self) -> SaveFile:
        crossed, back = self._across(self.undo[-1])
        return replace(crossed, undo=self.undo[:-1], redo=(*self.redo, back))

    def redone(self) -> SaveFile:
        crossed, back = self._across(self.redo[-1])
        return replace(crossed, undo=(*self.undo, back), redo=self.redo[:-1])

    def _across(self, past: PastStep) -> tuple[SaveFile, PastStep]:
        game = _with_shared(past.game, self.game)
        back = replace(past, turns=self.turns, game=_without_shared(self.game, game))
        return replace(self, game=game, turns=past.turns), back

    def as_text(self) -> str:
        """The game is laid out to be read, a character to a line. So is each step of history."""
        game = {key: _compact(item) for key, item in self.game.items() if key != "party"}
        game["party"] = _one_a_line([_compact(who) for who in self.game["party"]], 2)
        fields = {
            _MARK: str(FORMAT),
            "packs": _compact(self.packs),
            "sources": _compact(self.sources),
            "real_dice": _compact(self.real_dice),
            "turns": _compact(encode(self.turns)),
            "game": _object(game, 1),
            "undo": _one_a_line([past.as_text for past in self.undo], 1),
            "redo": _one_a_line([past.as_text for past in self.redo], 1),
        }
        return _object(fields, 0) + "\n"


def _compact(item: object) -> str:
    return json.dumps(item, ensure_ascii=False)


def _one_a_line(items: list[str], depth: int, brackets: str = "[]") -> str:
    indent = "\n" + "  " * depth
    inside = ",".join(f"{indent}  {item}" for item in items) + indent if items else ""
    return brackets[0] + inside + brackets[1]


def _object(fields: dict[str, str], depth: int) -> str:
    return _one_a_line([f"{_compact(key)}: {text}" for key, text in fields.items()], depth, "{}")


def _without_shared(game: State, neighbour: State) -> State:
    theirs = {who["name"]: who for who in neighbour["party"]}
    party = [who["name"] if theirs.get(who["name"]) == who else who for who in game["party"]]
    shared = "outline" in game and game["outline"] == neighbour.get("outline")
    return game | {"party": party} | ({"outline": None} if shared else {})


def _with_shared(game: State, neighbour: State) -> State:
    theirs = {who["name"]: who for who in neighbour["party"]}
    party = [theirs[who] if isinstance(who, str) else who for who in game["party"]]
    shared = "outline" in game and game["outline"] is None
    return game | {"party": party} | ({"outline": neighbour.get("outline")} if shared else {})


def read(data: object) -> SaveFile:
    """The save file in some JSON data, of this format or an earlier one. Raises `SaveError`."""
    readers = {1: _from_format_1, FORMAT: lambda data: decode_as(SaveFile, data)}
    file = decode_file(data, readers, "game saved by `scarbook play`", SaveError, key=_MARK)
    encoding.read(file.game)
    _check_chain(file.game, file.undo, "undo")
    _check_chain(file.game, file.redo, "redo")
    return file


def _check_chain(game: State, steps: tuple[PastStep, ...], name: str) -> None:
    for past in reversed(steps):
        party = past.game.get("party")
        if not isinstance(party, list):
            raise SaveError(f"The saved game is damaged: a step in `{name}` has no party.")
        known = [who["name"] for who in game["party"]]
        if strangers := [who for who in party if isinstance(who, str) and who not in known]:
            raise SaveError(
                f"The saved game is damaged: its `{name}` list mentions `{strangers[0]}`, who is "
                "not in the game. If you changed a name by hand, empty that list."
            )
        game = _with_shared(past.game, game)
        encoding.read(game | {"party": [who for who in party if not isinstance(who, str)]})


class _PastStep1(Record):
    line: str
    before: State


class _SaveFile1(Record):
    packs: tuple[str, ...]
    real_dice: bool
    game: State
    undo: tuple[_PastStep1, ...]


def _from_format_1(data: object) -> SaveFile:
    old = decode_as(_SaveFile1, data)
    undo = (PastStep(line=past.line, said=(), turns=Turns(), game=past.before) for past in old.undo)
    return SaveFile(packs=old.packs, real_dice=old.real_dice, game=old.game, undo=tuple(undo))
