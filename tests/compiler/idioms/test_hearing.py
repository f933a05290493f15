"""Triggers that hear a change, or that cancel an event."""

from scarbook.compiler import compile_packs
from support import Party, write_pack

HIT = "{change: hits, by: 1}"


def test_an_event_keeps_a_name_that_is_also_a_verb(tmp_path):
    text = f"events: {{tick: {{do: {HIT}}}}}\n"
    text += "values: {hits: 0}\nrules: {r: {event: sleep, do: tick}}"
    party = Party(compile_packs(write_pack(tmp_path, text)).table)
    party.event("sleep")
    assert party.value("hits") == 1


def test_a_drop_is_heard_only_when_it_reaches_the_mark(start):
    party, table = start("rules: {low: {drops: hp, to: 5, do: {change: hits, by: change.amount}}}")
    for event, amount in (("damage", 4), ("damage", 2), ("damage", 1), ("heal", 9), ("damage", 5)):
        party.event(event, amount=amount)
    assert party.value("hits") == 2 + 5
    assert table["rules"]["low"]["text"].startswith("When your hit points drop to 5 or less,")


def test_the_stages_of_another_condition_are_heard(start):
    party, _ = start(
        """
        rules:
          up: {rises: exhaustion, do: {change: hits, by: change.amount}}
          gone: {drops: exhaustion, to: 0, do: {set: mana, to: change.before}}
        """
    )
    party.do(inflict="exhaustion", who="ana", stage=2)
    party.do(inflict="exhaustion", who="ana")
    party.do(remove="exhaustion", who="ana")
    assert (party.value("hits"), party.value("mana")) == (3, 3)


def test_a_cancelled_event_does_nothing_and_is_not_heard(start):
    party, table = start(
        f"""
        rules:
          heard: {{event: damage, do: {HIT}}}
          ward: {{before: damage, when: event.amount >= hp, limit: once, do: cancel}}
        """
    )
    party.event("damage", amount=10)
    assert (party.value("hp"), party.value("hits")) == (10, 0)
    party.event("damage", amount=10)
    assert (party.value("hp"), party.value("hits")) == (0, 1)
    assert "would take damage" in table["rules"]["ward"]["text"]


def test_whoever_deals_an_event_can_cancel_it(start):
    party, _ = start(
        "conditions: {meek: {until: eat, triggers: {before: damage, as: by, do: cancel}}}"
    )
    party.add("bo")
    party.do(inflict="meek", who="bo")
    party.event("damage", amount=3, by="bo")
    party.event("damage", amount=1)
    assert party.value("hp") == 9
