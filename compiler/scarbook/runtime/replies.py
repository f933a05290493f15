"""The shapes of what a step answers."""

from typing import Any, Literal, NotRequired, Required, TypedDict

Mode = Literal["normal", "advantage", "disadvantage", "fail", "succeed", "forbid"]
Needed = TypedDict("Needed", {"die": int, "choice": list[str], "for": Required[str]}, total=False)


class Reason(TypedDict):
    """One modifier behind a number. `counts` is false when another in its group outdoes it."""

    source: str
    effect: str
    amount: float | bool | str | None
    counts: bool
    text: str


class LogEntry(TypedDict):
    kind: str
    who: str | None
    source: str | None
    text: str
    data: dict[str, Any]


class Prompt(TypedDict):
    who: str
    source: str | None
    text: str


class Dependence(TypedDict):
    """A fact that nobody answered, and what it would have changed."""

    fact: str
    source: str | None
    text: str


class ShownCondition(TypedDict):
    id: str
    instance: int
    name: str
    stage: int
    variant: int | None
    tags: list[str]
    penalties: list[str]
    vars: dict[str, Any]
    by: str | None
    held: bool
    paused: bool


class Due(TypedDict):
    """A timer: `at` is on the clock, and `ends` tells an expiry from a tick."""

    source: str
    instance: int | None
    at: int
    ends: bool


class Reply(TypedDict):
    ok: bool
    error: NotRequired[str]
    needs: NotRequired[Needed]
    log: NotRequired[list[LogEntry]]
    prompts: NotRequired[list[Prompt]]
    depends: NotRequired[list[Dependence]]
    event: NotRequired[dict[str, Any]]
    success: NotRequired[bool | None]
    total: NotRequired[int | None]
    natural: NotRequired[int]
    value: NotRequired[int | bool]
    mode: NotRequired[Mode]
    because: NotRequired[list[Reason]]
    values: NotRequired[dict[str, int | bool]]
    conditions: NotRequired[list[ShownCondition]]
    slots: NotRequired[dict[str, list[str | None]]]
    due: NotRequired[list[Due]]
    clock: NotRequired[int]
