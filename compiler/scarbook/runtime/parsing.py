"""Checks a step as it was sent, and rewrites it with every name as its id."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from typing import cast

from scarbook.runtime import inputs
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.state import Character
from scarbook.runtime.glossary import Glossary
from scarbook.runtime.step_keys import KEYS, MAY_BE_FIELDS, ParsedStep
from scarbook.table.conditions import Condition
from scarbook.table.names import fold
from scarbook.table.operators import Number
from scarbook.table.root import SECTIONS
from scarbook.table.terms import ENTRY_TYPES, SHEET_SECTIONS, Field, Holder
from scarbook.table.turns import read_turn

MAX_PARTY = 1_000
MAX_PARTS = 20
MAX_TIMES = 10_000
_ALLOWED = {verb: {verb, *keys.needed, *keys.optional} for verb, keys in KEYS.items()}
_NULLABLE = ("penalties", "duration")
_NO_FIELDS: Mapping[str, Field] = {}
_SPAN = r"(\d{1,15}(?:\.\d{1,9})?) ?(?![dD]\d)([^\W\d]+)[ ,]*"


class Parser:
    """Reads steps for one table and one party: its characters by name, or only their names."""

    def __init__(self, glossary: Glossary, party: Mapping[str, Character] | list[str]) -> None:
        self.glossary, self.table, self.party = glossary, glossary.table, party

    def parse(self, step: object) -> tuple[str, ParsedStep]:
        """The kind of step, and the step."""
        if not isinstance(step, dict):
            raise Refusal('A step must be an object, such as {"show": "a name"}.')
        verb = self._verb(step)
        fields, allowed, needed = _NO_FIELDS, _ALLOWED[verb], KEYS[verb].needed
        parts: tuple[str, ...] = ()
        has_parts = False
        if verb == "event":
            id = step[verb]
            if type(id) is not str or id not in self.table.events:
                id = self.entry(id, ("events",), verb, verb)
            event, needed = self.table.events[id], self.glossary.needed(id)
            fields, parts = event.fields, event.parts
            if event.roll:
                allowed = allowed | {"mode", "bonus"}
        elif verb in ("ask", "roll", "table") and not allowed.issuperset(step):
            # An effect may hang on the event, so these can give any event's fields.
            fields = {n: field for n, field in self.glossary.fields.items() if n not in allowed}
        parsed: dict[str, object] = {}
        for key, item in step.items():
            try:
                if key in fields:
                    if type(item) is list and key in parts:
                        has_parts = True
                        parsed[key] = self._parts(item, fields[key], key, key == parts[0])
                    elif item is not None:
                        parsed[key] = self.held(item, fields[key], key)
                elif key not in allowed:
                    raise self._unknown_key(verb, key, [*allowed, *fields])
                elif item is not None or key == verb or key in _NULLABLE:
                    parsed[key] = _READERS[key](self, item, key)
            except Refusal as refusal:
                raise Refusal(str(refusal), str(key), *refusal.path) from None
        for key in needed:
            if key not in parsed:
                raise Refusal(f"This step needs `{key}`.", key)
        if has_parts:
            _check_parts(parsed, parts)
        if "with" in parsed and (verb == "table") != isinstance(parsed["with"], int):
            wanted = "a number" if verb == "table" else "`rolls`, `treatments` or both"
            raise Refusal(f"Here, `with` must be {wanted}.", "with")
        if verb != "event" and type(parsed.get("who")) is list:
            raise Refusal("Only an event can have several characters as `who`.", "who")
        if verb in ("inflict", "assign"):
            self._fit(self.table.conditions[str(parsed[verb])], parsed)
        return verb, cast(ParsedStep, parsed)

    def _verb(self, step: Collection[str]) -> str:
        verbs = KEYS.keys() & step
        if len(verbs) > 1:
            verbs = {
                key for key in verbs if key not in MAY_BE_FIELDS or key not in self.glossary.fields
            }
        if len(verbs) != 1:
            events = [] if verbs else [key for key in step if key in self.table.events]
            hint = f" Did you mean `event: {events[0]}`?" if events else ""
            raise Refusal(f"A step needs exactly one of these keys: {', '.join(KEYS)}.{hint}")
        return verbs.pop()

    def _unknown_key(self, verb: str, key: str, known: list[str]) -> Refusal:
        if verb == "add" and key in self.table.values:
            return Refusal(f"This step has no `{key}`. Did you mean `sheet: {{{key}: …}}`?")
        return inputs.unknown(f"This step has no `{key}`.", key, known)

    def entry(self, name: object, sections: tuple[str, ...], key: str, *path: str) -> str:
        if type(name) is str:
            for section in sections:
                if name in self.table.section(section):
                    return name
        for section in sections:
            if id := self.glossary.find(section, inputs.text(name, key)):
                return id
        kinds = " or ".join(SECTIONS[section] for section in sections)
        known = [id for section in sections for id in self.table.section(section)]
        raise inputs.unknown(f"There is no {kinds} called `{name!s:.80}`.", name, known, *path)

    def character(self, name: object, key: str) -> str:
        if type(name) is str and name in self.party:
            return name
        folded = fold(inputs.text(name, key))
        for known in self.party:
            if fold(known) == folded:
                return known
        raise inputs.unknown(f"Nobody called `{name!s:.80}` has been added.", name, self.party)

    def newcomer(self, item: object, key: str) -> str:
        name = inputs.text(item, key)
        if not name.strip() or len(name) > 80 or not name.isprintable():
            raise Refusal("A character's name must be one line of 1 to 80 characters.")
        if fold(name) in ("all", "everyone"):
            raise Refusal(f"`{name}` means the whole party, so it cannot be a name.")
        if len(self.party) >= MAX_PARTY:
            raise Refusal(f"A game has at most {MAX_PARTY:,} characters.")
        if fold(name) in map(fold, self.party):
            raise Refusal(f"`{name}` has been added already.")
        return name

    def who(self, item: object, key: str) -> str | list[str]:
        if isinstance(item, list):
            return [self.character(name, key) for name in item]
        return self.character(item, key)

    def removable(self, item: object, key: str) -> str:
        """A condition, which may be one that the table no longer defines."""
        party = () if isinstance(self.party, list) else self.party.values()
        if any(instance.id == item for who in party for instance in who.conditions):
            return str(item)
        return self.entry(item, ("conditions",), key)

    def held(self, item: object, holder: Holder, key: str) -> object:
        """An event's field or an instance's variable."""
        if holder.many:
            return [self._one(each, holder, key) for each in inputs.listed(item)]
        return self._one(item, holder, key)

    def _parts(self, items: list[object], field: Field, key: str, is_sum: bool) -> object:
        if not 1 <= len(items) <= MAX_PARTS:
            raise Refusal(f"`{key}` must list from 1 to {MAX_PARTS} parts.")
        found = [
            None if each is None and not is_sum else self._one(each, field, key) for each in items
        ]
        return found if len(found) > 1 else found[0]

    def _one(self, item: object, holder: Holder, key: str) -> Number | str:
        match holder.type:
            case "number" | "decimal":
                number = (inputs.whole if holder.type == "number" else inputs.number)(item, key)
                if holder.min is not None and number < holder.min:
                    raise Refusal(f"`{key}` must be at least {holder.min}.")
                if holder.max is not None and number > holder.max:
                    raise Refusal(f"`{key}` must be at most {holder.max}.")
                return number
            case "flag":
                return inputs.flag(item, key)
            case "character":
                return self.character(item, key)
            case "condition" | "penalty":
                id = self.entry(item, (ENTRY_TYPES[holder.type],), key)
                if holder.tag and holder.tag not in self.table.conditions[id].tags:
                    raise Refusal(
                        f"`{key}` takes something tagged `{holder.tag}`, and `{id}` is not."
                    )
                return id
            case words if words in self.table.types:
                return inputs.word(item, key, self.table.types[words].one_of)
            case option if option.startswith("option."):
                return inputs.word(item, key, self.table.options[option.partition(".")[2]].one_of)
        return inputs.text(item, key)

    def sheet(self, items: object, key: str) -> dict[str, int | None]:
        sheet = {}
        for name, item in inputs.mapping(items, key).items():
            try:
                id = self.entry(name, SHEET_SECTIONS, key)
                value = self.table.values.get(id)
                if value and value.kind == "amount":
                    raise Refusal(f"`{id}` is an amount that events pass through; nobody has one.")
                is_flag = id in self.table.facts or (value and value.type == "flag")
                read = inputs.flag if is_flag else inputs.whole
                sheet[id] = None if item is None else read(item, id)
            except Refusal as refusal:
                raise Refusal(str(refusal), str(name)) from None
        return sheet

    def facts(self, items: object, key: str) -> dict[str, bool]:
        pairs = inputs.mapping(items, key).items()
        return {self.entry(name, ("facts",), key): inputs.flag(item, name) for name, item in pairs}

    def penalties(self, items: object, key: str) -> list[str] | None:
        if items is None:
            return None
        return [self.entry(name, ("penalties",), key) for name in inputs.listed(items)]

    def duration(self, item: object, key: str) -> dict[str, Number] | str | None:
        """Counts by unit, from an object of them or from words such as `2 days 6 hours`."""
        if item is None:
            return None
        if isinstance(item, str) and (turn := read_turn(item[:100])):
            return turn.words
        if isinstance(item, str) and len(item) < 100 and not re.sub(_SPAN, "", item.strip()):
            pairs = [(unit, float(count)) for count, unit in re.findall(_SPAN, item)]
        else:
            pairs = list(item.items()) if isinstance(item, dict) else []
        if not pairs:
            raise Refusal(
                "`duration` must be a number and a unit of time, with no dice, or such as "
                "`until the end of your next turn`."
            )
        counts: dict[str, Number] = {}
        for unit, count in pairs:
            id = self.entry(unit, ("units",), key)
            counts[id] = counts.get(id, 0) + inputs.number(count, key)
        if min(counts.values()) <= 0:
            raise Refusal("`duration` must be longer than no time.")
        return counts

    def _fit(self, condition: Condition, step: dict[str, object]) -> None:
        """Checks the keys that depend on which condition the step names."""
        last = len(condition.stages) or 1
        if step.get("stage", 1) not in range(1, last + 1):
            raise Refusal(f"The stage of {condition.name} must be from 1 to {last}.", "stage")
        if "vars" in step:
            given = inputs.mapping(step["vars"], "vars")
            step["vars"] = {name: self._var(condition, name, item) for name, item in given.items()}
        if "variant" in step:
            step["variant"] = _variant(condition, step["variant"])

    def _var(self, condition: Condition, name: str, item: object) -> object:
        if name not in condition.vars:
            raise inputs.unknown(f"`vars` has no `{name}`.", name, condition.vars, "vars", name)
        try:
            return self.held(item, condition.vars[name], name)
        except Refusal as refusal:
            raise Refusal(str(refusal), "vars", name) from None


def _check_parts(step: Mapping[str, object], names: tuple[str, ...]) -> None:
    sizes = step.get(names[0])
    for name in names[1:]:
        sorts = step.get(name)
        if isinstance(sorts, list) and len(sorts) != len(inputs.listed(sizes)):
            raise Refusal(f"`{name}` must list as many parts as `{names[0]}` does.", name)


def _times(item: object, key: str) -> int:
    if not 1 <= (times := inputs.whole(item, key)) <= MAX_TIMES:
        raise Refusal(f"`{key}` must be from 1 to {MAX_TIMES:,}.")
    return times


def _with(item: object, key: str) -> int | list[str]:
    if isinstance(item, int | float):
        return inputs.whole(item, key)
    return [inputs.word(one, key, ("rolls", "treatments")) for one in inputs.listed(item)]


def _variant(condition: Condition, given: object) -> int:
    for number, variant in enumerate(condition.variants, 1):
        if fold(str(given)) in (str(number), fold(variant.name or "")):
            return number
    raise Refusal(f"{condition.name} has no variant `{given}`.", "variant")


_Reader = Callable[[Parser, object, str], object]


def _entry(*sections: str) -> _Reader:
    return lambda parser, item, key: parser.entry(item, sections, key)


def _plain(read: Callable[[object, str], object]) -> _Reader:
    return lambda parser, item, key: read(item, key)


_READERS: dict[str, _Reader] = {
    **dict.fromkeys(("dismiss", "show", "by", "target"), Parser.character),
    **dict.fromkeys(("inflict", "assign", "condition"), _entry("conditions")),
    **dict.fromkeys(("stage", "instance", "dc", "amount", "bonus"), _plain(inputs.whole)),
    **dict.fromkeys(("total", "natural", "plus"), _plain(inputs.whole)),
    **dict.fromkeys(("meanwhile", "marked", "party", "apply_edits"), _plain(inputs.flag)),
    **dict.fromkeys(("sheet", "set"), Parser.sheet),
    "add": Parser.newcomer,
    "who": Parser.who,
    "remove": Parser.removable,
    "event": _entry("events"),
    "treat": _entry("treatments"),
    "ask": _entry("values", "rolls"),
    "roll": _entry("rolls"),
    "table": _entry("tables"),
    "times": _plain(_times),
    "facts": Parser.facts,
    "penalties": Parser.penalties,
    "duration": Parser.duration,
    "mode": _plain(lambda item, key: inputs.word(item, key, inputs.GIVEN_MODES)),
    "vars": _plain(inputs.mapping),
    "variant": _plain(lambda item, key: item if type(item) is int else inputs.text(item, key)),
    "dice": _plain(inputs.faces),
    "choices": _plain(lambda item, key: [inputs.text(one, key) for one in inputs.array(item, key)]),
    "with": _plain(_with),
    "forget": _plain(lambda item, key: item if type(item) is bool else inputs.text(item, key)),
}
