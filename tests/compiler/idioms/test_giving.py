"""Conditions and changes that come later, wait for an event, are tied or are suspended."""

HIT = "{change: hits, by: 1}"


def test_a_condition_can_come_later(start):
    party, _ = start("rules: {slow: {event: dose, do: {inflict: poisoned, after: 1d4 hours}}}")
    party.event("dose", dice=[2])
    party.event("wait", hours=1)
    assert not party.has("poisoned")
    party.event("wait", hours=1)
    assert party.conditions() == [("poisoned", 1)]


def test_a_dose_until_an_event_takes_only_its_own_stages(start):
    party, _ = start("rules: {tire: {event: dose, do: {inflict: exhaustion, until: eat}}}")
    party.do(inflict="exhaustion", who="ana")
    party.event("dose")
    party.event("dose")
    assert dict(party.conditions())["exhaustion"] == 3
    party.event("eat")
    assert party.conditions() == [("exhaustion", 1)]


def test_a_suspended_condition_does_nothing_but_run_its_course(start):
    party, _ = start(
        f"""
        conditions:
          rot:
            holds: poisoned
            effects: {{affects: max_hp, add: 5}}
            triggers: {{every: 1 hour, do: {HIT}}}
            until: eat
          numb: {{duration: 2 hours, suspends: rot}}
        """
    )
    party.do(inflict="rot", who="ana")
    party.event("heal", amount=5)
    party.do(inflict="numb", who="ana")
    assert (party.has("rot"), party.has("poisoned"), party.value("hp")) == (True, False, 10)
    party.event("wait", hours=3)
    assert (party.has("poisoned"), party.value("hits"), party.value("max_hp")) == (True, 1, 15)
    party.do(inflict="numb", who="ana")
    party.event("eat")
    assert not party.has("rot")


def test_a_tied_change_is_undone_whatever_else_modifies_the_value(start):
    party, _ = start(
        "conditions: {rot: {until: eat, triggers: "
        "{event: dose, do: {change: max_hp, by: -6, tied: true}}}}"
    )
    party.do(inflict="rot", who="ana")
    party.do(inflict="exhaustion", who="ana", stage=4)
    party.event("dose")
    assert party.value("max_hp") == party.value("hp") == 2
    party.event("dose")
    party.event("eat")
    party.do(remove="exhaustion", who="ana")
    assert party.value("max_hp") == 10


def test_a_tied_condition_with_no_stages_lasts_until_all_that_gave_it_end(start):
    party, _ = start("""
        conditions:
          numb: {again: separate, until: long_rest, effects: {affects: max_hp, add: -1}}
          bite:
            again: separate
            duration: 2 hours
            triggers: {event: dose, do: {inflict: numb, tied: true}}
    """)
    for _ in range(2):
        party.do(inflict="bite", who="ana")
        party.event("dose")
        assert party.value("max_hp") == 9
        party.event("wait", hours=1)
    assert party.value("max_hp") == 9
    party.event("wait", hours=1)
    assert party.value("max_hp") == 10
