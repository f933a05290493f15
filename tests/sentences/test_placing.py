"""Where a sentence may stand, and what it does there."""

import subprocess
import sys

from support import party_without_warnings, write_pack


def test_sentences_and_keys_mix_in_stages_tags_penalties_and_rows(tmp_path):
    text = """
        tags:
          aching: {effects: -1 to attacks}
        penalties:
          limping: {effects: Your speed is halved.}
        conditions:
          gout:
            tags: aching
            stages:
              - effects: [{affects: ac, add: -1}, -2 to AC]
                triggers: It worsens after 1 day.
              - penalties: limping
                recovery: a long rest
        tables:
          mishaps:
            roll: d2
            rows:
              - {range: 1, do: Take 3 fire damage and fall prone.}
              - {range: 2, do: You contract gout.}
        rules:
          clumsy: {event: sleep, do: Roll on the Mishaps table.}
    """
    game = party_without_warnings(tmp_path, text)
    game.event("sleep", dice=[2])
    assert [game.value(name) for name in ("attack", "ac", "speed")] == [-1, 7, 30]
    game.event("wait", days=1)
    assert [game.value(name) for name in ("attack", "ac", "speed")] == [-1, 10, 15]
    game.event("long_rest", dice=[1])
    assert game.conditions() == [("prone", 1)]


def test_a_condition_with_a_time_of_its_own_ends_before_the_rest(tmp_path):
    text = """
        conditions:
          thumped:
            duration: 1 hour
            effects: [You are stunned for 1 minute., -1 to AC]
    """
    game = party_without_warnings(tmp_path, text)
    game.do(inflict="thumped", who="ana")
    assert game.has("stunned")
    game.event("wait", minutes=2)
    assert game.conditions() == [("thumped", 1)]


def test_a_trigger_gives_effects_for_a_while(tmp_path):
    text = """
        conditions:
          chilblains:
            duration: 1 day
            effects:
              - When you take cold damage, your speed is halved for 1 minute.
              - -1 AC for 1 hour
            triggers:
              event: sleep
              do: {effects: Disadvantage on attacks, until: [long_rest, heal]}
    """
    game = party_without_warnings(tmp_path, text)
    game.do(inflict="chilblains", who="ana")
    game.event("damage", amount=1, type="cold")
    game.event("damage", amount=1, type="cold")
    assert (game.value("speed"), game.value("ac")) == (15, 9)
    game.event("wait", minutes=1)
    assert (game.value("speed"), game.value("ac")) == (30, 9)
    game.event("wait", hours=1)
    game.event("sleep")
    assert (game.value("ac"), game.ask("attack")["mode"]) == (10, "disadvantage")
    game.event("heal", amount=1)
    assert game.conditions() == [("chilblains", 1)]


def test_a_stage_holds_a_condition_only_while_something_is_so(tmp_path):
    text = """
        conditions:
          dread:
            duration: 1 day
            stages: [Uneasy, {effects: You are frightened while in darkness.}]
    """
    game = party_without_warnings(tmp_path, text)
    seen = []
    for step in (
        {"inflict": "dread"},
        {"set": {"in_darkness": True}},
        {"inflict": "dread", "stage": 2},
        {"set": {"in_darkness": False}},
        {"set": {"in_darkness": True}},
        {"remove": "dread"},
    ):
        game.do(who="ana", **step)
        seen.append(game.has("frightened"))
    assert seen == [False, False, True, False, True, False]


def test_the_bearer_may_go_by_the_conditions_own_name(tmp_path):
    text = "conditions:\n  dazed: {duration: 1 hour, effects: A dazed creature has -2 AC.}"
    game = party_without_warnings(tmp_path, text)
    game.do(inflict="dazed", who="ana")
    assert game.value("ac") == 8


def test_a_condition_may_go_by_the_last_word_of_its_name(tmp_path):
    text = """
        conditions:
          minor-burns:
            effects:
              - Magical healing cures the burns.
              - Alternatively, they will heal on their own in two weeks.
    """
    game = party_without_warnings(tmp_path, text)
    for cure in ({"event": "heal", "amount": 1, "magic": "potion"}, {"event": "wait", "days": 14}):
        game.do(inflict="minor-burns", who="ana")
        game.event("heal", amount=1)
        assert game.has("minor-burns")
        game.event(**cure)
        assert not game.has("minor-burns")


def test_when_alone_can_give_a_triggers_occasion(tmp_path):
    text = """
        conditions:
          frail:
            duration: 1 hour
            triggers: {when: takes fire damage, do: fall prone}
    """
    game = party_without_warnings(tmp_path, text)
    game.do(inflict="frail", who="ana")
    game.event("damage", amount=1, type="cold")
    assert not game.has("prone")
    game.event("damage", amount=1, type="fire")
    assert game.has("prone")


def test_an_action_may_wait_for_the_next_roll(tmp_path):
    text = "rules:\n  groggy: {event: sleep, do: -2 to your next attack roll or saving throw}"
    game = party_without_warnings(tmp_path, text)
    game.event("sleep")
    totals = [game.do(roll="save.con", who="ana", dice=[10])["total"] for _ in range(2)]
    assert (totals, game.conditions()) == ([8, 10], [])


def test_rest_counts_only_once_the_treatment_before_it_has_worked(tmp_path):
    text = "conditions:\n  sprain:\n    recovery: a splint, then 2 days of rest"
    game = party_without_warnings(tmp_path, text)
    game.do(inflict="sprain", who="ana")
    game.event("day_of_rest", days=3)
    game.do(treat="splint", who="ana")
    game.event("day_of_rest")
    assert game.has("sprain")
    game.event("day_of_rest")
    assert not game.has("sprain")


def test_a_recovery_may_take_away_one_stage_at_a_time(tmp_path):
    game = party_without_warnings(
        tmp_path, "conditions:\n  gout: {stages: 3, recovery: one stage per long rest}"
    )
    game.do(inflict="gout", who="ana", stage=3)
    game.event("long_rest")
    assert game.conditions() == [("gout", 2)]


def test_a_pack_with_no_sentence_does_not_load_the_grammar(tmp_path):
    pack = write_pack(tmp_path, "conditions:\n  rot: {duration: 1d4 days, until: Long Rest}")
    code = "import sys, scarbook.compiler as c; c.check_packs(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, pack], text=True).split()
    assert "scarbook.compiler.sentences" in loaded
    assert "scarbook.compiler.sentences.combinators" not in loaded
