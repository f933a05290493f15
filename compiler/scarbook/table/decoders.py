"""Checks JSON against a type's annotations, and makes a value of that type from it."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NoReturn, TypeVar, Union, get_args, get_origin

from scarbook.table import nodes, operators
from scarbook.table.formulas import Call, Formula, Operation, Read
from scarbook.table.nodes import AtLeast, IdOf, Json, Record, field_types, unchecked, written_fields
from scarbook.table.operators import OPERATORS, READERS, CallName, OperandType, ReadName

T = TypeVar("T")
Sections = Mapping[str, Json]  # a table's JSON
Decoder = Callable[[object], Any]
_CONSTANTS: set[object] = {NoneType, int, str, bool}
_NOUNS = {int: "a whole number", str: "text", bool: "a yes/no", list: "a list", dict: "an object"}


class Damage(ValueError):
    """Some JSON is not what its type says. `path` leads to the place."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.path: list[str] = []

    @property
    def place(self) -> str:
        return ".".join(self.path)


def decode_as(
    cls: type[T], data: object, sections: Sections | None = None, unread: str | None = None
) -> T:
    """Any node from its JSON, or `Damage`.

    Ids are checked against `sections`, if it is given. Fields called `unread` keep their defaults.
    """
    node: T = _Decoders(sections, unread).of(cls)(data)
    return node


class _Decoders:
    """Makes a function for each type, from the type's annotations.

    Most of a table is plain values. Whatever holds one takes it as it is, without a call.
    """

    def __init__(self, sections: Sections | None, unread: str | None) -> None:
        self.sections, self.unread = sections, unread
        self.classes: dict[type, Decoder] = {}
        self.of: Callable[[object], Decoder] = cache(self._new_decoder)
        self._read = cache(self._new_read)

    def _new_decoder(self, hint: Any) -> Decoder:
        """The decoder for all that is not among the hint's `_plain_types`."""
        origin, arguments = get_origin(hint), get_args(hint)
        if hint is Any:
            return lambda item: item
        if origin is Annotated:
            return self._marked(*arguments)
        if origin is Literal:
            return _one_of(arguments)
        if origin in (Union, UnionType):
            return self._union([member for member in arguments if member not in _CONSTANTS])
        if origin in (tuple, list):
            return self._sequence(origin, arguments[0])
        if origin is dict:
            return self._mapping(*arguments)
        if is_dataclass(hint) and isinstance(hint, type):
            return self.classes.get(hint) or self._object(hint)
        return lambda item: _refuse(item, _NOUNS[hint])

    def _object(self, cls: type) -> Decoder:
        members: list[tuple[str, set[object], Decoder]] = []
        defaults = cls.defaults if issubclass(cls, Record) else {}

        def decode_object(item: object) -> object:
            if type(item) is not dict:
                _refuse(item, "an object")
            values = defaults.copy()
            try:
                for name, plain, decode_member in members:
                    try:
                        given = item[name]
                    except KeyError:
                        if written_fields(cls)[name]:
                            raise Damage("it is missing") from None
                        values[name] = nodes.default_of(cls, name)
                    else:
                        values[name] = given if type(given) in plain else decode_member(given)
            except Damage as damage:
                damage.path.insert(0, name)
                raise
            return unchecked(cls, values) if defaults else cls(**values)

        self.classes[cls] = decode_object  # before its fields, which may lead back to it
        for name in written_fields(cls):
            if name != self.unread:
                hint = field_types(cls)[name]
                members.append((name, _plain_types(hint), self.of(hint)))
        return decode_object

    def _sequence(self, make: type, hint: object) -> Decoder:
        plain, decode_item = _plain_types(hint), self.of(hint)

        def decode_sequence(items: object) -> object:
            if type(items) is not list:
                _refuse(items, "a list")
            if not items:
                return make()
            decoded = []
            for item in items:
                decoded.append(item if type(item) in plain else decode_item(item))
            return make(decoded)

        return decode_sequence

    def _mapping(self, key_hint: object, hint: object) -> Decoder:
        plain, decode_item, decode_key = _plain_types(hint), self.of(hint), self.of(key_hint)

        def decode_mapping(items: object) -> dict[str, object]:
            if type(items) is not dict:
                _refuse(items, "an object")
            decoded = {}
            for key, item in items.items():
                try:
                    key = key if type(key) is key_hint else decode_key(key)
                    decoded[key] = item if type(item) in plain else decode_item(item)
                except Damage as damage:
                    damage.path.insert(0, key)
                    raise
            return decoded

        return decode_mapping

    def _union(self, members: list[Any]) -> Decoder:
        if Call in members:
            return self._operation
        if len(members) < 2:
            return self.of(members[0]) if members else lambda item: _refuse(item, "a constant")
        decoders = {cls.op: self.of(cls) for cls in members}

        def decode_member(item: object) -> object:
            op = item.get("op") if type(item) is dict else None
            if type(op) is not str or op not in decoders:
                raise Damage(f"{op or item!r:.60} is not a known `op`")
            return decoders[op](item)

        return decode_member

    def _marked(self, hint: object, mark: IdOf | AtLeast) -> Decoder:
        decode_item = self.of(hint)

        def decode_marked(item: Json) -> object:
            decoded = item if type(item) is hint else decode_item(item)
            if isinstance(mark, IdOf):
                self._require(decoded, mark.sections)
            elif (item if type(item) is int else len(item)) < mark.least:
                raise Damage(f"{item!r:.60} is too small: the least is {mark.least}")
            return decoded

        return decode_marked

    def _require(self, id: str, sections: tuple[str, ...]) -> None:
        if not self.sections:
            return
        for section in sections:
            if id in self.sections[section]:
                return
        raise Damage(f"{sections[0]}.{id} is missing or unknown")

    def _operation(self, item: object) -> Operation:
        if type(item) is not list or not item or type(item[0]) is not str:
            _refuse(item, "a formula")
        op, *operands = item
        if op in READERS:
            if tuple(map(type, operands)) != ((str,) if READERS[op].takes else ()):
                raise Damage(f"`{op}` cannot take {operands!r:.60}")
            return self._read(*item)
        if op not in OPERATORS:
            raise Damage(f"{op!r:.60} is not a known operator")
        for place, wanted in enumerate(_operand_types(op, len(operands))):
            if type(operands[place]) not in _CONSTANTS:
                operands[place] = self._operation(operands[place])
            if wanted in ("number", "list"):
                given = _type_of(operands[place])
                if given not in (wanted, "flag", "any"):
                    raise Damage(f"`{op}` needs a {wanted}, not {given}")
        if op == "time" and isinstance(operands[1], str):
            self._require(operands[1], ("units",))
        return Call(op, tuple(operands))

    def _new_read(self, op: ReadName, name: str = "") -> Read:
        if section := READERS[op].section:
            self._require(name, (section,))
        if op == "self":
            _one_of(operators.SELF_PROPERTIES)(name)
        return Read(op, name)


@cache
def _operand_types(op: CallName, count: int) -> list[OperandType]:
    operator = OPERATORS[op]
    wanted = list(operator.takes.values())
    if operator.repeats:
        wanted = wanted[:-1] + wanted[-1:] * (count - len(wanted) + 1)
    if count != len(wanted):
        raise Damage(f"`{op}` cannot take {count} operands")
    return wanted


@cache
def _plain_types(hint: object) -> set[object]:
    """The types of JSON that fit a hint just as they are."""
    is_union = get_origin(hint) in (Union, UnionType)
    return _CONSTANTS.intersection(get_args(hint) if is_union else [hint])


def _type_of(formula: Formula) -> OperandType:
    if isinstance(formula, Call):
        return OPERATORS[formula.op].gives
    if isinstance(formula, Read):
        return READERS[formula.op].gives
    if formula is None:
        return "any"
    return "text" if isinstance(formula, str) else "number"


def _refuse(item: object, wanted: str) -> NoReturn:
    raise Damage(f"{item!r:.60} is not {wanted}")


def _one_of(choices: tuple[object, ...]) -> Decoder:
    wanted = "one of " + ", ".join(map(str, choices))
    return lambda item: item if item in choices else _refuse(item, wanted)
