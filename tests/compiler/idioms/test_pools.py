"""Pools that are spent or overflow, and boxes that are ticked."""

import pytest

HIT = "{change: hits, by: 1}"


def test_spending_needs_enough(start):
    party, _ = start(
        f"rules: {{cast: {{event: dose, do: {{spend: mana, amount: 3, then: {HIT}}}}}}}"
    )
    party.event("dose")
    assert "Ana does not have enough mana." in party.refused(event="dose", who="ana")
    assert (party.value("mana"), party.value("hits")) == (2, 1)


@pytest.mark.parametrize(
    ("action", "mana", "hits"),
    [
        ("spend: mana, amount: 7, else: {change: hits, by: shortfall}", 5, 2),
        ("spend: mana, up_to: 7, then: {change: hits, by: spent}", 0, 5),
        ("change: mana, by: 4, overflow: {change: hits, by: excess}", 8, 1),
        ("change: mana, by: -8, overflow: {change: hits, by: excess}", 0, 3),
        ("change: mana, by: 3, overflow: {change: hits, by: 1}", 8, 0),
    ],
)
def test_what_a_pool_cannot_cover_or_hold(start, action, mana, hits):
    party, _ = start(f"rules: {{cast: {{event: dose, do: {{{action}}}}}}}")
    party.event("dose")
    assert (party.value("mana"), party.value("hits")) == (mana, hits)


def test_boxes_fill_upward(start):
    party, _ = start(
        "conditions: {graze: {again: separate, until: eat}, gash: {until: eat}}\n"
        "rules: {harm: {event: damage, do: "
        f"{{tick: [graze, graze, gash], from: event.amount, else: {HIT}}}}}}}"
    )
    for amount in (1, 2, 2, 1, 1):
        party.event("damage", amount=amount)
    assert [id for id, _ in party.conditions()] == ["graze", "gash", "graze"]
    assert party.value("hits") == 2


def test_boxes_are_printed_from_the_first_that_can_be_ticked(start):
    party, table = start("""
        conditions:
          graze: {again: separate, until: long_rest, notes: It stings.}
          gash: {until: long_rest, notes: It bleeds.}
        rules:
          cut: {event: dose, do: {tick: [graze, graze, gash], from: 2}}
    """)
    party.event("dose")
    assert [each["id"] for each in party.do(show="ana")["conditions"]] == ["gash"]
    assert "tick the first free box of Gash." in table["rules"]["cut"]["text"]
