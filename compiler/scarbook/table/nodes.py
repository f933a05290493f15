"""What the table's types are declared with."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from functools import cache
from inspect import get_annotations
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    dataclass_transform,
    get_type_hints,
)

T = TypeVar("T")
Json = Any
_new, _set = object.__new__, object.__setattr__
# How a pack writes a key: as yes or no, as conditions and tags, or as a formula of either type.
KeyForm = Literal["flag", "names", "test", "number"]
UNWRITTEN = {"unwritten": True}  # the metadata of a field that is left out of JSON


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Each subclass is a dataclass that is made with keywords and never changed.

    Its methods are written once, here. To generate them for each class, as `frozen=True` would,
    adds a fifth to the time that a small `check` takes.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[object]]]
    defaults: ClassVar[dict[str, object]]  # of every field, in order
    unwritten: ClassVar[list[str]]  # those that are left out of JSON
    _without_default: ClassVar[list[str]]  # those that are required, or have a factory

    def __init_subclass__(cls) -> None:
        declared = fields(dataclass(init=False, eq=False, repr=False, kw_only=True)(cls))
        cls.defaults = {f.name: f.default for f in declared}
        cls.unwritten = [f.name for f in declared if "unwritten" in f.metadata]
        cls._without_default = [f.name for f in declared if f.default is MISSING]

    def __init__(self, /, **given: object) -> None:
        cls = type(self)
        values = cls.defaults | given
        for name in cls._without_default:
            if name not in given:
                values[name] = default_of(cls, name)
        if len(values) > len(cls.defaults):
            raise TypeError(f"{cls.__name__} has no field {min(given.keys() - cls.defaults)}.")
        _set(self, "__dict__", values)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"Cannot assign to {name}: use `replace`.")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(**{self.__dict__})"


def default_of(cls: Any, name: str) -> object:
    declared = cls.__dataclass_fields__[name]
    if declared.default_factory is not MISSING:
        return declared.default_factory()
    if declared.default is MISSING:
        raise TypeError(f"{cls.__name__} needs the field {name}.")
    return declared.default


def unchecked(cls: type[T], values: dict[str, object]) -> T:
    """A record from all of its fields, in order."""
    record = _new(cls)
    _set(record, "__dict__", values)
    return record


def with_fields(record: T, values: Mapping[str, object]) -> T:
    """As `replace`, for fields whose names are not known until it runs."""
    return unchecked(type(record), vars(record) | dict(values)) if values else record


if TYPE_CHECKING:  # a type checker knows which fields this one may be given
    from dataclasses import replace as replace
else:

    def replace(node, /, **changes):
        """As `dataclasses.replace`, which takes five times as long over a node."""
        if isinstance(node, Record):
            values = node.__dict__ | changes
            if len(values) == len(node.defaults):
                return unchecked(type(node), values)
        return dataclasses.replace(node, **changes)


def added(default: T) -> T:
    """A field that older tables lack. Its default must mean what they meant."""
    return field(default=default, metadata={"added": True})


def pack_key(form: KeyForm, default: T, is_added: bool = True) -> T:
    """A field of a condition or a part that the compiler fills from the key of the same name."""
    return field(default=default, metadata={"form": form} | ({"added": True} if is_added else {}))


def added_mapping() -> dict[str, T]:
    """As `added`, for a mapping that is empty in older tables."""
    return field(default_factory=dict, metadata={"added": True})


def compile_only(default: T) -> T:
    """A field that one stage of the compiler leaves for another. It is not written to JSON."""
    return field(default=default, metadata=UNWRITTEN)


def _once_for_each_class(work: Callable[[type], T]) -> Callable[[type], T]:
    """`cache`, but with the argument's type, which that would widen to `Hashable`."""
    return cache(work)


@_once_for_each_class
def field_types(cls: type) -> dict[str, object]:
    """Each class's own are resolved once, and not again for each class that inherits them."""
    if cls.__base__ is None or cls is Record:
        return {}
    own = type("Own", (), {"__annotations__": get_annotations(cls), "__module__": cls.__module__})
    return field_types(cls.__base__) | get_type_hints(own, include_extras=True)


@_once_for_each_class
def written_fields(cls: type) -> dict[str, bool]:
    """The fields that are in JSON, each with whether every table must have it."""
    return {
        each.name: "added" not in each.metadata
        for each in fields(cls)
        if "unwritten" not in each.metadata
    }


@_once_for_each_class
def pack_keys(cls: type) -> dict[str, KeyForm]:
    return {each.name: each.metadata["form"] for each in fields(cls) if "form" in each.metadata}


class IdOf(NamedTuple):
    """Marks text as the id of an entry in one of these sections."""

    sections: tuple[str, ...]


class AtLeast(NamedTuple):
    """Marks a number as having a least value, or a list as having a least length."""

    least: int


Count = Annotated[int, AtLeast(0)]
Positive = Annotated[int, AtLeast(1)]
ConditionId = Annotated[str, IdOf(("conditions",))]
EventId = Annotated[str, IdOf(("events",))]
PenaltyId = Annotated[str, IdOf(("penalties",))]
RollId = Annotated[str, IdOf(("rolls",))]
SlotsId = Annotated[str, IdOf(("slots",))]
TableId = Annotated[str, IdOf(("tables",))]
TagId = Annotated[str, IdOf(("tags",))]
ValueId = Annotated[str, IdOf(("values",))]
