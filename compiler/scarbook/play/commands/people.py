"""The words for characters: names, groups of them, and names for a new group."""

import re
from dataclasses import replace
from functools import cached_property

from scarbook.play import fights
from scarbook.play.commands.tokens import Token, either, phrases
from scarbook.play.commands.word_kinds import WordKind, one_of, suggestion
from scarbook.play.crowds import MEMBER
from scarbook.play.messages import NotDone
from scarbook.play.step import Entered
from scarbook.runtime import Game
from scarbook.table.names import fold
from scarbook.table.numerals import read_number

_RANGE = re.compile(r"(.*?[^0-9])([0-9]{1,3})[-–]([0-9]{1,3})")
_MOST_AT_ONCE = 100


class People:
    def __init__(self, game: Game) -> None:
        self.game, self.party = game, list(game.party)
        self.one = one_of(self.party, "a character who has been added")

    @cached_property
    def _able(self) -> list[str]:
        return fights.able(self.game)

    def several(self, with_the_dead: bool = False) -> WordKind:
        """Also `all`, `dead`, `zombies` for `zombie1` and its kin, and `z1-3`."""
        groups = {"all": self.party, "everyone": self.party} if self.party else {}
        for name in self.party:
            if member := MEMBER.fullmatch(name):
                groups.setdefault(fold(member[1]) + "s", []).append(name)

        def meanings(text: str) -> list[Entered]:
            if found := self.one.meanings(text) or self._range(text):
                return found
            if fold(text) == "dead":
                names = [name for name in self.party if name not in self._able]
            else:
                names = groups.get(fold(text), [])
                names = [name for name in names if with_the_dead or name in self._able]
            return [names] if names else []

        options = {**self.one.options, **dict.fromkeys(groups, "")}
        return replace(self.one, meanings=meanings, options=options)

    def _range(self, text: str) -> list[Entered]:
        match = _RANGE.fullmatch(text)
        if match is None:
            return []
        members = (f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))
        found = [self.one.meanings(name) or self.one.shortened(name) for name in members]
        return [[name for (name,) in found]] if found and all(len(f) == 1 for f in found) else []

    def numbered(self, name: str, count: int) -> list[str]:
        """Names for several of a kind, which go on from any that are there."""
        if not 1 <= count <= _MOST_AT_ONCE:
            raise NotDone(f"`add` makes from 1 to {_MOST_AT_ONCE} at once.")
        members = map(MEMBER.fullmatch, self.party)
        last = max((int(m[2]) for m in members if m and fold(m[1]) == fold(name)), default=0)
        return [f"{name}{last + n}" for n in range(1, count + 1)]

    def scores_in(self, words: list[Token]) -> dict[str, int | None]:
        """Reads `mira 17, zombies 8, wolf`: names, each with a number or without."""
        kind, scores = self.several(), dict[str, int | None]()
        words = [word for word in words if not word.is_(",", "=", "and")]
        while words:
            whole = ((it, end) for text, end in phrases(words, 0) if (it := kind.meanings(text)))
            first = words[0].text
            meanings, end = next(whole, (kind.shortened(first), 1))
            if not meanings:
                raise NotDone(f"`{first:.40}` is not {kind.what}.{suggestion(first, kind.options)}")
            if meanings[1:]:
                raise NotDone(f"`{first:.40}` could be {either(list(map(str, meanings)))}.")
            number = read_number(words[end].text) if end < len(words) else None
            score = number if isinstance(number, int) else None
            names = meanings[0] if isinstance(meanings[0], list) else meanings
            scores |= dict.fromkeys(map(str, names), score)
            words = words[end if score is None else end + 1 :]
        return scores


def singular(name: str) -> str:
    return name if name.lower().endswith(("ss", "us")) else name.removesuffix("s")
