"""The types that formulas have."""

from typing import NamedTuple

from scarbook.table.formulas import Formula, Read

_NOUNS = {
    "number": "a number",
    "flag": "a yes/no",
    "text": "text",
    "pool": "dice",
    "character": "a character",
    "condition": "a condition",
    "penalty": "a penalty",
    "none": "`none`",
}


class Kind(NamedTuple):
    """`name` is a built-in type, or `word` for one of `words`."""

    name: str
    words: tuple[str, ...] = ()
    type_id: str = ""
    many: bool = False
    tag: str | None = None

    def __str__(self) -> str:
        noun = _NOUNS.get(self.name) or f"a word from `{self.type_id}`"
        return f"a list, each {noun}" if self.many else noun

    @property
    def single(self) -> "Kind":
        return self._replace(many=False) if self.many else self

    @property
    def type_name(self) -> str:
        """What a pack, and the table, call it."""
        return self.type_id or self.name


NUMBER, FLAG, TEXT, POOL = Kind("number"), Kind("flag"), Kind("text"), Kind("pool")
CHARACTER, CONDITION, PENALTY = Kind("character"), Kind("condition"), Kind("penalty")
NONE = Kind("none")
ANY = Kind("any")  # of a formula with an error, so that the error is reported once
MIXED = Kind("mixed")  # of a field that has different types in different events


class Typed(NamedTuple):
    formula: Formula
    kind: Kind
    optional: bool = False


FAULTY = Typed(Read("let", "?"), ANY)
