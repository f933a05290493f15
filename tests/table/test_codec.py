"""The table's types hold all that is in the JSON, and bad data is refused as it is decoded."""

import json
from dataclasses import FrozenInstanceError
from functools import reduce
from operator import getitem
from typing import get_args

import pytest

import rules_schema
from scarbook.table.actions import End, If
from scarbook.table.codec import TableError, decode, encode
from scarbook.table.nodes import replace
from scarbook.table.operators import OPERATORS, READERS, CallName, ReadName
from scarbook.table.root import FORMAT
from support import BOTH, PACKS, ROOT, compiled

GONE = object()
TICK = ("conditions", "infection", "base", "triggers", 0)
EVERY = [BOTH, *((path,) for path in sorted((PACKS / "mechanics").glob("*.yaml")))]


def within(small, large):
    if isinstance(small, dict):
        return all(key in large and within(item, large[key]) for key, item in small.items())
    if isinstance(small, list):
        return len(small) == len(large) and all(map(within, small, large))
    return (small, type(small)) == (large, type(large))


@pytest.mark.parametrize("packs", EVERY, ids=lambda packs: getattr(packs[0], "stem", "bundled"))
def test_nothing_is_lost_on_the_way_through_the_types(packs):
    data = json.loads(compiled(*packs).json())
    assert within(data, encode(decode(data)))


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_stored_table_opens_whole(folder):
    data = json.loads((ROOT / "tests" / "stored" / folder / "rules.json").read_bytes())
    assert within(data | {"format": FORMAT}, encode(decode(data)))


@pytest.mark.parametrize(
    ("path", "damage", "words"),
    [
        (("format",), FORMAT + 1, "Upgrade Scarbook"),
        (("conditions",), GONE, "`conditions` is missing"),
        (("conditions", "infection", "again"), "twice", "infection.again`: 'twice' is not one of"),
        (("conditions", "infection", "tags"), ["green"], "tags.green is missing"),
        (("slots", "lingering", "chart", 0, "die"), 0, "the least is 1"),
        (("slots", "lingering", "chart", 0, "die"), True, "not a whole number"),
        ((*TICK, "do"), GONE, "triggers.do`: it is missing"),
        ((*TICK, "do", 0, "op"), "explode", "'explode' is not a known `op`"),
        ((*TICK, "when"), 0.5, "not a formula"),
        ((*TICK, "when"), [], "not a formula"),
        ((*TICK, "when"), ["**", 2, 3], "not a known operator"),
        ((*TICK, "when"), ["+", 1], "cannot take 1 operands"),
        ((*TICK, "when"), ["min", 1], "cannot take 1 operands"),
        ((*TICK, "when"), ["+", 1, "two"], "needs a number"),
        ((*TICK, "when"), ["sum", 1], "needs a list"),
        ((*TICK, "when"), ["value", "luck"], "values.luck is missing"),
        ((*TICK, "when"), ["time", 1, "aeon"], "units.aeon is missing"),
        ((*TICK, "when"), ["self", "__class__"], "is not one of"),
    ],
)
def test_damage_is_refused_by_its_place(path, damage, words):
    data = json.loads(compiled("lingering-effects").json())
    holder = reduce(getitem, path[:-1], data)
    if damage is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = damage
    with pytest.raises(TableError, match=words):
        decode(data)


def test_nodes_are_values():
    action = If(test=True, then=(End(),))
    assert {action} == {If(then=(End(),), otherwise=(), test=True)}
    assert action != If(test=False, then=(End(),))
    with pytest.raises(FrozenInstanceError):
        action.test = False
    with pytest.raises(TypeError, match="then"):
        If(test=True)
    with pytest.raises(TypeError, match="else_"):
        If(test=True, then=(), else_=())


def test_replace_makes_a_copy_and_refuses_a_stray_field():
    action = If(test=True, then=(End(),))
    assert {replace(action, test=False)} == {If(then=(End(),), test=False)}
    assert action.test is True
    with pytest.raises(TypeError, match="else_"):
        replace(action, else_=())


def test_the_table_as_data_is_what_its_file_holds():
    result = compiled(*BOTH)
    assert result.table == json.loads(result.json())


def test_every_operator_is_in_the_table_of_them():
    assert (set(get_args(CallName)), set(get_args(ReadName))) == (set(OPERATORS), set(READERS))


def test_the_schema_is_what_the_types_say():
    written = rules_schema.PATH.read_text(encoding="utf-8")
    assert written == rules_schema.text(), "Run `python docs/generate.py`."


def test_a_table_read_only_to_play_by_lacks_nothing_but_its_mechanics():
    def without_mechanics(item):
        return item | {"mechanics": []} if "mechanics" in item else item

    text = compiled(*BOTH).json()
    played = encode(decode(json.loads(text), with_mechanics=False))
    assert played == json.loads(text, object_hook=without_mechanics) != json.loads(text)
