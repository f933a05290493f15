"""Series of checks, and degrees of success: in play, and in print."""

import pytest

HIT = "{change: hits, by: 1}"


@pytest.mark.parametrize(
    ("keys", "dice", "has", "hits", "words"),
    [
        (f"success: {HIT}, successes: 2", [10, 1, 10], False, 2, "Two successes end it"),
        ("successes: 2, in_a_row: true", [10, 1, 10], True, 0, "Two successes in a row end it"),
        (
            f"failures: 2, after_failures: {HIT}",
            [1, 1, 1],
            True,
            1,
            "On the second failure, you gain",
        ),
        ("dc_change: -2", [9, 7, 6], False, 0, "(DC 10 at first)"),
        ("dc_on_failure: +1", [9, 10, 11], True, 0, "Each failure raises the DC by 1."),
        ("dc_on_success: -5, until_dc: 0", [10, 4, 5], False, 0, "When the DC drops to 0, it"),
        (f"failure: {HIT}, failure_by_5: {HIT}", [6, 5], True, 3, "1 hit as well."),
        (f"success_by_10: {HIT}", [20], False, 1, "On a success by 10 or more"),
    ],
)
def test_recovery(start, keys, dice, has, hits, words):
    party, table = start(
        f"conditions: {{rot: {{recovery: {{event: dose, check: save.con, dc: 10, {keys}}}}}}}"
    )
    party.do(inflict="rot", who="ana")
    for die in dice:
        party.event("dose", dice=[die])
    assert (party.has("rot"), party.value("hits")) == (has, hits)
    assert words in table["conditions"]["rot"]["text"]


def test_a_dc_that_climbs_in_a_rule_goes_back_with_its_reset(start):
    party, _ = start(
        "rules: {push: {event: dose, do: "
        f"{{check: save.con, dc: 10, dc_change: 5, reset: short_rest, failure: {HIT}}}}}}}"
    )
    party.event("dose", dice=[10])
    party.event("dose", dice=[14])
    party.event("short_rest")
    party.event("dose", dice=[10])
    assert party.value("hits") == 1


@pytest.mark.parametrize(("die", "stage"), [(20, 1), (10, 2), (9, 3), (1, 4)])
def test_degrees_are_declared_once_and_serve_a_treatment(start, die, stage):
    party, table = start(
        """
        changes:
          rolls:
            check:
              degrees: {critical_success: roll.natural == 20, bad_failure: roll.natural <= hits}
        conditions: {rot: {stages: 4}}
        treatments:
          lance:
            {treats: rot, check: skill.medicine, dc: 10, success: improve,
             critical_success: {improve: 2}, bad_failure: worsen}
        """
    )
    party.add("bo", hits=1)
    party.do(inflict="rot", who="ana", stage=3)
    party.do(treat="lance", who="ana", by="bo", dice=[die])
    assert party.conditions() == [("rot", stage)]
    assert "On a bad failure, Rot worsens" in table["treatments"]["lance"]["text"]
