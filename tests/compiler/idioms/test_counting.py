"""`tally`, `limit`, `without` and `once_per`: in play, and in print."""

import pytest

HIT = "{change: hits, by: 1}"


def hits_after(party, script):
    """The hits after each dose, in a script of doses, events and hours to wait."""
    found = []
    for word in script.split():
        if word.isdigit():
            party.event("wait", hours=int(word))
        else:
            party.event(word)
        if word == "dose":
            found.append(party.value("hits"))
    return found


COUNTS = [
    ("tally: 2", "dose dose dose dose", [0, 1, 1, 2], "Every second time that you take a dose,"),
    (
        "tally: 2, reset: long_rest",
        "dose long_rest dose dose",
        [0, 0, 1],
        "again after a long rest",
    ),
    ("tally: 2, reset: 1 day", "dose 25 dose 24 dose", [0, 0, 1], "a gap of more than 1 day"),
    ("tally: 5, by: 3", "dose dose dose", [0, 1, 1], "When the total reaches 5"),
    ("limit: once", "dose 48 dose", [1, 1], "The first time that you take a dose,"),
    ("limit: once a day", "20 dose dose 4 dose", [1, 1, 2], "The first time each day that you"),
    ("limit: 2/day", "dose dose dose 24 dose", [1, 2, 2, 3], "twice a day"),
    ("limit: once every 8 hours", "dose 7 dose 1 dose", [1, 1, 2], "only once in 8 hours"),
    ("limit: twice per long rest", "dose dose dose long_rest dose", [1, 2, 2, 3], "twice per long"),
    ("limit: level times a day", "dose dose", [1, 1], "at most your level times a day"),
    ("limit: once a day, tally: 2", "dose dose 24 dose", [0, 0, 1], "counting only once a day"),
    ("without: eat", "dose eat dose dose", [1, 1, 2], "since the last, you did not eat"),
    ("without: eat, tally: 2, in_a_row: true", "dose eat dose dose dose", [0, 0, 0, 1], "in a row"),
]


@pytest.mark.parametrize("place", ["rules", "conditions", "tags"])
@pytest.mark.parametrize(("keys", "script", "hits", "words"), COUNTS)
def test_a_trigger_counts_its_occasions(start, place, keys, script, hits, words):
    trigger = f"{{event: dose, {keys}, do: {HIT}}}"
    party, table = start(
        {
            "rules": f"rules: {{habit: {trigger}}}",
            "conditions": f"conditions: {{habit: {{intended: no-end, triggers: {trigger}}}}}",
            "tags": f"tags: {{habit: {{triggers: {trigger}}}}}\n"
            "conditions: {habit: {tags: habit, intended: no-end}}",
        }[place]
    )
    if place != "rules":
        party.do(inflict="habit", who="ana")
    assert hits_after(party, script) == hits
    assert words in table[place]["habit"]["text"]


def test_dice_in_a_tally_are_rolled_once(start):
    party, _ = start("conditions: {rot: {recovery: {event: dose, tally: 1d4}}}")
    party.do(inflict="rot", who="ana")
    party.event("dose", dice=[3])
    party.event("dose", dice=[])
    assert party.has("rot")
    party.event("dose", dice=[])
    assert not party.has("rot")


def test_each_character_and_each_instance_has_its_own_count(start):
    party, _ = start(
        "conditions: {cut: {again: separate, recovery: {event: dose, tally: 2}}}\n"
        f"rules: {{habit: {{event: dose, limit: once, do: {HIT}}}}}"
    )
    party.add("bo")
    for _ in range(2):
        party.do(inflict="cut", who="ana")
        party.event("dose")
    party.event("dose", "bo")
    assert party.conditions() == [("cut", 1)]
    assert party.value("hits") == party.value("hits", "bo") == 1


def test_a_treatment_counts_for_the_condition_that_it_treats(start):
    party, table = start(
        "conditions: {rot: {tags: disease}, pox: {tags: disease}}\n"
        "treatments: {ointment: {treats: disease, tally: 2}}"
    )
    for id in ("rot", "pox"):
        party.do(inflict=id, who="ana")
        party.do(treat="ointment", who="ana", condition=id)
    party.do(treat="ointment", who="ana", condition="pox")
    assert party.conditions() == [("rot", 1)]
    assert (
        "On the second treatment, the disease is removed."
        in table["treatments"]["ointment"]["text"]
    )


@pytest.mark.parametrize(
    ("once_per", "allowed"),
    [
        ("patient", [True, False, False, False]),
        ("healer", [True, False, True, False]),
        ("condition", [True, True, False, False]),
        ("[healer, condition]", [True, True, True, False]),
        ("[healer, long_rest]", [True, False, True, True]),
    ],
)
def test_a_treatment_is_tried_only_once(start, once_per, allowed):
    party, table = start(
        "conditions: {rot: {tags: disease, until: eat}, pox: {tags: disease, until: eat}}\n"
        f"treatments: {{balm: {{treats: disease, success: {HIT}, once_per: {once_per}}}}}"
    )
    party.add("bo")
    for id in ("rot", "pox"):
        party.do(inflict=id, who="ana")

    def tries(by, condition):
        return party.game.step({"treat": "balm", "who": "ana", "by": by, "condition": condition})

    replies = [tries("ana", "rot"), tries("ana", "pox"), tries("bo", "rot")]
    party.event("long_rest")
    assert [reply["ok"] for reply in (*replies, tries("ana", "rot"))] == allowed
    assert "only once" in table["treatments"]["balm"]["text"]
