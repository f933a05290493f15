"""What the page is given to draw. A tap sends back the request that came with it."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypedDict, TypeVar

from scarbook.play.step import Face, Step

K = TypeVar("K")
Addresses = dict[str, str]  # the address of each entry's rule, by its key
Control = Literal["text", "number", "flag", "one", "many"]
FormName = Literal["add", "event", "treat", "inflict", "assign", "set", "roll", "initiative"]
Purpose = Literal[
    "open", "replace", "export", "show", "menu", "details", "form", "cancel", "acknowledge",
    "real dice", "undo", "redo", "step", "next turn", "apply edits", "choose", "face",
]  # fmt: skip


@dataclass
class Kept:
    """What the tracker keeps beside the save file."""

    who: str | None = None
    latest: list[str] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)  # until they are acknowledged


class Request(TypedDict, total=False):
    """What the page sends. `do` says what for, and so which other keys it has."""

    do: Purpose
    who: str
    id: str
    instance: int | None
    menu: Literal["more", "treat", "mark", "conditions", "tables"]
    form: FormName
    typed: dict[str, list[str]] | None
    step: Step
    choice: str
    face: Face
    real: bool
    save: str
    kept: Kept
    change_packs: bool


@dataclass
class Button:
    label: str
    request: Request | None  # with none, it cannot be pressed
    detail: str = ""
    quiet: bool = False


@dataclass
class Box(Generic[K]):
    """A field of a form. `value` is what is typed or ticked in it at first."""

    key: K
    label: str
    kind: Control
    options: list[tuple[str, str]] = field(default_factory=list)
    value: list[str] = field(default_factory=list)
    placeholder: str = ""
    hint: str = ""
    rare: bool = False


@dataclass
class Dialog:
    name: str
    url: str | None = None
    lines: list[str] = field(default_factory=list)
    fields: list[Box[str]] = field(default_factory=list)
    choices: list[Button] = field(default_factory=list)
    submit: Button | None = None
    faces: list[Button] = field(default_factory=list)  # of a die
    insists: bool = False  # only its own buttons close it


@dataclass
class Meter:
    name: str
    text: str
    share: float | None
    alarm: bool
    request: Request


@dataclass
class ConditionCard:
    name: str
    url: str | None
    now: list[str]
    next: list[str]
    request: Request


@dataclass
class ListRow:
    name: str
    request: Request
    text: str = ""
    reasons: list[str] = field(default_factory=list)
    on: bool = False


@dataclass
class SlotGrid:
    name: str
    url: str | None
    slots: list[ListRow | None]


@dataclass
class Panel:
    """One character."""

    title: str
    problem: str = ""
    gauges: list[Meter] = field(default_factory=list)
    conditions: list[ConditionCard] = field(default_factory=list)
    lists: list[SlotGrid] = field(default_factory=list)
    due: list[str] = field(default_factory=list)
    facts: list[ListRow] = field(default_factory=list)
    rolls: list[ListRow] = field(default_factory=list)
    sheet: list[ListRow] = field(default_factory=list)


@dataclass
class Member:
    title: str
    summary: str
    shown: bool
    up: bool
    out: bool
    request: Request


@dataclass
class HistoryRow:
    title: str
    lines: list[str]


@dataclass
class Screen:
    party: list[Member]
    character: Panel | None
    welcome: str
    add: Button
    actions: list[Button]
    latest: list[str]
    details: Button | None  # if that is a summary
    history: list[HistoryRow]
    settings: list[Button]


def do(step: Step) -> Request:
    return {"do": "step", "step": step}


def do_set(who: str, id: str, item: bool | None) -> Request:
    return do(Step("set", who=[who], named={"set": {id: item}}))


def form(kind: FormName, who: str, id: str = "", instance: int | None = None) -> Request:
    return {"do": "form", "form": kind, "who": who, "id": id, "instance": instance}
