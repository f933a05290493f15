"""A step as people give it: for several characters, with dice for numbers, and so on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from scarbook.play.dice import Change, Dice

# `one` has the generator roll one die, and `auto` all the rest.
Face = int | Literal["one", "auto"]
ROLL_ONE: Face = "one"
ROLL_THE_REST: Face = "auto"
StepVerb = Literal[
    "add", "dismiss", "event", "treat", "inflict", "remove", "assign", "set", "ask", "roll",
    "table", "show", "apply_edits",
]  # fmt: skip
# Keys that go to the game as they are. A form works the last three into the others.
Detail = Literal[
    "by", "target", "condition", "instance", "marked", "meanwhile", "stage", "variant", "penalties",
    "duration", "amount", "dc", "total", "natural", "plus", "with", "mode", "bonus", "forget",
    "all", "add", "count",
]  # fmt: skip
# `then` has the fields of the event that follows, as damage follows a hit.
StepPart = Literal["fields", "then", "second part", "sheet", "set", "vars", "facts", "scores"]


class NamedKey(NamedTuple):
    """A key that a pack or a player has named."""

    within: StepPart
    name: str


class TimeTerm(NamedTuple):
    unit: str
    number: Fraction | Dice


StepKey: TypeAlias = Literal["id", "who", "times", "dice", "choices"] | Detail | NamedKey
Entered: TypeAlias = (
    "str | float | Dice | Change | TimeTerm | Sequence[Entered] | Mapping[str, Entered] | None"
)


@dataclass
class Step:
    verb: StepVerb | None = None  # a command about the sitting has none
    id: str = ""  # of the event, condition or other entry that the verb takes
    who: list[str] | None = None
    details: dict[Detail, Entered] = field(default_factory=dict)
    named: dict[StepPart, dict[str, Entered]] = field(default_factory=dict)
    times: int | None = None
    dice: list[Face] | None = None
    choices: list[str] = field(default_factory=list)

    @property
    def fields(self) -> dict[str, Entered]:
        return self.named.setdefault("fields", {})

    def put(self, key: StepKey, item: Entered) -> None:
        if isinstance(key, NamedKey):
            self.named.setdefault(key.within, {})[key.name] = item
        elif key in ("id", "who", "times", "dice", "choices"):
            setattr(self, key, item)
        else:
            self.details[key] = item

    def with_fields(self, fields: dict[str, Entered]) -> Step:
        return replace(self, named=self.named | {"fields": fields})

    def one_each(self) -> list[Step]:
        if self.who is None:
            return [self]
        return [replace(self, who=[name]) for name in dict.fromkeys(self.who)]

    def sent(
        self, dice: list[Face] | None = None, choices: Sequence[str] = ()
    ) -> dict[str, Entered]:
        """As `Game.step` takes it. Only an event can be sent for several characters at once."""
        who = self.who[0] if self.who and self.verb != "event" else self.who
        sent: dict[str, Entered] = {}
        if self.verb in ("add", "dismiss", "show"):
            sent[self.verb] = who
        elif self.verb:
            sent[self.verb] = self.named.get("set", {}) if self.verb == "set" else self.id or True
            sent |= {} if who is None else {"who": who}
        sent.update(self.details.items(), **self.fields)
        sent.update(
            (key, it) for key, it in self.named.items() if key in ("sheet", "vars", "facts")
        )
        sent |= {"choices": [*choices]} if choices else {}
        return sent if dice is None else sent | {"dice": dice}
