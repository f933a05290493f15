"""Phrases that stand beside keys: in `when`, in `before` and in a list of recoveries."""

import pytest

from scarbook.compiler import check_packs
from support import party_without_warnings, write_pack


def afflicted(folder, text):
    game = party_without_warnings(folder, text)
    game.do(inflict="hex", who="ana")
    return game


def test_when_names_a_new_event_for_a_trigger_a_recovery_and_a_rule(tmp_path):
    text = """
        conditions:
          hex:
            triggers: {when: you whistle, do: {damage: 1}}
            recovery: {when: you say a prayer, tally: 2}
        rules:
          echo: {when: you whistle, do: {damage: 2}}
    """
    game = afflicted(tmp_path, text)
    game.event("you_whistle")
    assert game.value("hp") == 7
    game.event("say_a_prayer")
    assert game.conditions() == [("hex", 1)]
    game.event("say_a_prayer")
    assert game.conditions() == []


@pytest.mark.parametrize("events", ["", "events: {eat: {needs_who: false}}"])
def test_a_deed_of_one_word_goes_by_that_word(tmp_path, events):
    game = afflicted(tmp_path, f"conditions: {{hex: {{duration: until you eat}}}}\n{events}")
    game.event("eat")
    assert game.conditions() == []


def test_before_takes_a_known_event_or_a_new_one(tmp_path):
    text = """
        conditions:
          hex:
            duration: 1 day
            triggers:
              - {before: you take damage, do: cancel}
              - {before: you ring a bell, do: cancel}
        rules:
          deafening: {when: you ring a bell, do: {inflict: deafened}}
    """
    game = afflicted(tmp_path, text)
    game.event("damage", amount=3)
    game.event("ring_a_bell")
    assert (game.value("hp"), game.conditions()) == (10, [("hex", 1)])


@pytest.mark.parametrize(
    "keys", ["when: sunlight", "when: you are wet", "before: you take fire damage"]
)
def test_other_words_name_no_event(tmp_path, keys):
    text = f"conditions: {{hex: {{duration: 1 day, triggers: {{{keys}, do: end}}}}}}"
    assert check_packs(write_pack(tmp_path, text, "srd-conditions"))


def test_recoveries_keep_the_order_that_they_are_written_in(tmp_path):
    text = """
        conditions:
          hex:
            stages: 2
            recovery:
              - DC 10 Wisdom save every hour; on a failure, it worsens
              - {every: 1 hour, when: self.stage == 2}
    """
    game = afflicted(tmp_path, text)
    game.event("wait", hours=1, dice=[1])
    assert game.conditions() == []


def test_a_recovery_in_words_knows_degrees_its_own_dc_and_a_new_event(tmp_path):
    text = """
        rolls:
          grit: {name: Grit roll, dice: d20, degrees: {great_success: roll.margin >= 5}}
        conditions:
          hex:
            stages: 5
            vars: {dc: 12}
            recovery: >-
              Grit roll against its DC when you say a prayer.
              On a success, it improves. On a great success, it improves by 2 stages.
    """
    game = afflicted(tmp_path, text)
    game.do(inflict="hex", who="ana", stage=5)
    for die, stage in [(11, 5), (12, 4), (17, 2)]:
        game.event("say_a_prayer", dice=[die])
        assert game.conditions() == [("hex", stage)]
