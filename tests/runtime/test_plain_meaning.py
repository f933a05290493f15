"""Rules that must do what a reader takes them to say."""

import pytest

from scarbook.runtime import Game
from support import BOTH, Party, compiled, said


def test_a_lost_trigger_knows_the_stage_that_was_lost(homebrew):
    p = homebrew("""
        conditions:
          rot:
            cumulative: true
            duration: 1 day
            triggers: {event: lost, do: {as: everyone, do: {tell: "all {self.stage}"}}}
            stages:
              - triggers: {event: lost, do: {tell: "first {self.stage}"}}
              - {}
              - triggers: {event: lost, do: {tell: "third {self.stage}"}}
    """)
    p.do(inflict="rot", who="ana", stage=3)
    assert said(p.do(assign="rot", who="ana", stage=2)) == "third 3"
    assert said(p.do(remove="rot", who="ana")) == "all 2 first 1"


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("{set: max_hp, to: max_hp - 1}", 19),
        ("{set: max_hp, to: twice / 2 - 1}", 19),
        ("[{let: less, be: max_hp - 1}, {set: max_hp, to: less}]", 19),
        ("[{let: all, be: max_hp}, {let: less, be: all - 1}, {set: max_hp, to: less}]", 19),
        ("[{let: less, be: twice / 2 - 1}, {set: max_hp, to: less}]", 19),
        ("[{let: less, be: max_hp - who.level}, {set: max_hp, to: less}]", 19),
        ("[{let: half, be: twice / 4}, {change: max_hp, by: -half}]", 10),
        ("{change: max_hp, by: -max_hp / 2}", 10),
    ],
)
def test_effects_never_leak_into_what_is_stored(homebrew, action, left):
    text = f"""
        values:
          twice: {{formula: max_hp * 2}}
        conditions:
          wasting:
            duration: 1 day
            effects: {{affects: max_hp, add: -5}}
            triggers: {{every: 1 day, do: {action}}}
    """
    p = homebrew(text, max_hp=20)
    p.do(inflict="wasting", who="ana")
    p.event("wait", days=1)
    assert p.value("max_hp") == left


def test_a_value_that_is_put_aside_comes_back_as_it_was(homebrew):
    p = homebrew("""
        conditions:
          feeble: {duration: 1 hour, effects: {affects: str, add: -5}}
          mighty:
            duration: 2 hours
            vars: {was: str}
            triggers:
              - {event: gained, do: {set: str, to: 19}}
              - {event: lost, do: {set: str, to: self.was}}
    """)
    p.do(inflict="feeble", who="ana")
    p.do(inflict="mighty", who="ana")
    p.event("wait", hours=2)
    assert p.value("str") == 10


@pytest.mark.parametrize("loss", ["{change: hp, by: -5}", "{set: hp, to: hp - 5}", "{damage: 5}"])
@pytest.mark.parametrize(("before", "after"), [(20, 15), (18, 13), (12, 7)])
def test_hit_points_lost_with_their_maximum_are_lost_once(homebrew, loss, before, after):
    text = f"""
        conditions:
          drained:
            duration: 1 day
            effects: {{affects: max_hp, add: -5}}
            triggers: [{{event: gained, do: {loss}}}, {{after: 1 hour, do: {loss}}}]
    """
    p = homebrew(text, max_hp=20, hp=before)
    p.do(inflict="drained", who="ana")
    assert (p.value("hp"), p.value("max_hp")) == (after, 15)
    p.event("wait", hours=1)
    assert p.value("hp") == after - 5


def test_a_forbidden_roll_fails_and_time_goes_on(homebrew):
    p = homebrew("""
        conditions:
          numb:
            effects: {affects: check, roll: forbid}
            recovery: {event: long_rest, check: check.con, dc: 1, failure: {tell: no better}}
        events:
          climb: {do: {check: check.str, dc: 10, failure: {damage: 3}}}
    """)
    p.do(inflict="numb", who="ana")
    reply = p.do(event="long_rest", dice=[])
    assert "cannot make that Constitution check, because of Numb" in said(reply, "log")
    assert (said(reply), p.has("numb")) == ("no better", True)
    assert "because of Numb" in p.refused(roll="check.con", who="ana")
    assert "because of Numb" in p.refused(event="climb", who="ana")


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_formula_rows_are_read_in_any_order(homebrew, order):
    rows = ["{from: 0, text: Low}", "{from: max_hp / 2, text: Half}", "{from: max_hp, text: Full}"]
    p = homebrew(f"""
        tables:
          health: {{lookup: hp, rows: [{", ".join(rows[n] for n in order)}]}}
        events:
          peek: {{do: {{table: health}}}}
    """)
    for hp, row in ((10, "Full"), (9, "Half"), (5, "Half"), (4, "Low")):
        p.do(set={"hp": hp}, who="ana")
        assert said(p.event("peek")) == row


def test_what_is_only_held_is_cured_through_its_holder(homebrew):
    text = """
        conditions:
          venom: {duration: 1 day, holds: poisoned}
        treatments:
          antidote: {treats: poisoned}
          broth: {treats: poisoned, success: {heal: 1}}
    """
    p = homebrew(text, "srd-conditions")
    p.do(inflict="venom", who="ana")
    assert "lasts as long as Venom" in p.refused(treat="antidote", who="ana")
    assert "lasts as long as Venom" in p.refused(assign="poisoned", who="ana", duration="1 hour")
    assert p.do(treat="broth", who="ana")["success"]


def test_hit_points_given_without_a_maximum_are_not_cut(homebrew):
    p = homebrew("", hp=31)
    assert (p.value("hp"), p.value("max_hp")) == (31, 31)
    assert "maximum hit points: 10 → 12." in said(p.do(add="cy", sheet={"hp": 12}), "log")
    p = homebrew("changes:\n  values:\n    max_hp: {default: null, formula: con}")
    assert "`max_hp`" in p.refused(add="bo", sheet={"hp": 31})


@pytest.mark.parametrize("name", ["all", "Everyone"])
def test_a_word_for_the_party_is_not_a_name(name):
    assert "whole party" in Party(compiled("d20").table).refused(add=name)


def test_eight_characters_can_have_infection_for_a_year():
    game = Game(compiled(*BOTH, "srd-conditions").table, seed=1)
    for name in "abcdefgh":
        game.step({"add": name, "sheet": {"max_hp": 10**6}})
        game.step({"inflict": "infection", "who": name})
    assert game.step({"event": "wait", "days": 365})["ok"]


def test_marked_counts_entries_and_not_what_is_active(homebrew):
    text = "values:\n  burden: {formula: \"marked('physical') * 10 + marked('illness')\"}"
    p = homebrew(text, "lingering-effects")
    for condition in ("illness", "infection", "paranoid"):
        p.event("mark", condition=condition)
    p.do(inflict="illness", who="ana")
    assert p.value("burden") == 21


def test_a_rolls_name_is_its_bonus_without_dice(homebrew):
    text = """
        values:
          passive: {formula: 10 + skill.perception}
        conditions:
          keen:
            duration: 1 day
            effects: [{affects: check, add: 3}, {affects: check.wis, add: 1d4}]
          alert: {while: skill.perception >= 5}
    """
    p = homebrew(text, wis=14)
    assert (p.value("passive"), p.has("alert")) == (12, False)
    p.do(inflict="keen", who="ana")
    assert (p.value("passive"), p.has("alert")) == (15, True)


def test_a_full_list_does_what_its_pack_says(homebrew):
    text = "changes:\n  slots:\n    lingering: {full: {damage: 2}}"
    p = homebrew(text, "lingering-effects", con=3)
    for _ in range(5):
        reply = p.event("mark", condition="illness")
    assert "Lingering List is full" in said(reply, "log")
    assert (p.slots(), p.value("hp"), p.conditions()) == (["illness"] * 4, 8, [])


def test_a_while_follows_what_it_reads_of_another_character(homebrew):
    p = homebrew("""
        conditions:
          tethered:
            duration: 1 day
            effects: {affects: speed, set: 0, when: self.by.hp > 5}
          stuck: {while: speed == 0}
    """)
    p.add("bo")
    p.do(inflict="tethered", who="ana", by="bo")
    assert p.has("stuck")
    p.event("damage", who="bo", amount=5)
    assert not p.has("stuck")
    p.event("heal", who="bo", amount=1)
    assert p.has("stuck")
    p.do(dismiss="bo")
    assert not p.has("stuck")


@pytest.mark.parametrize(
    "do",
    [
        "{inflict: toad, vars: {was: str}}",
        "[{let: now, be: str}, {inflict: toad, vars: {was: now}}]",
    ],
)
def test_an_effect_stays_out_of_a_value_that_another_entry_has_remembered(homebrew, do):
    p = homebrew(f"""
        conditions:
          weak: {{duration: 2 hours, effects: {{affects: str, add: -4}}}}
          toad:
            duration: 1 hour
            vars: {{was: 0}}
            triggers:
              - {{event: gained, do: {{set: str, to: 1}}}}
              - {{event: lost, do: {{set: str, to: self.was}}}}
        rules:
          hex: {{event: sleep, do: {do}}}
    """)
    p.do(inflict="weak", who="ana")
    p.event("sleep")
    p.event("wait", hours=3)
    assert p.value("str") == 10


def test_a_wait_in_rounds_says_that_it_set_off_no_rule_for_a_round(homebrew):
    p = homebrew("rules: {smoke: {event: round, do: {damage: 1}}}")
    (caution,) = p.event("wait", rounds=3)["cautions"]
    assert caution.endswith("use `round`.")
    assert "cautions" not in p.event("wait", hours=1)
    assert p.value("hp") == 10


@pytest.mark.parametrize("moment", ["round", "turn_start", "turn_end"])
def test_time_with_no_turns_names_the_conditions_that_needed_them(homebrew, moment):
    trigger = f"{{event: {moment}, do: {{damage: 1}}}}"
    p = homebrew(f"conditions: {{alight: {{duration: 1 minute, triggers: {trigger}}}}}")
    p.do(inflict="alight", who="ana")
    assert "cautions" not in p.event("round")
    (caution,) = p.event("short_rest")["cautions"]
    assert caution.startswith("Ana's Alight acts turn by turn")
    assert "cautions" not in p.event("short_rest")


def test_a_condition_that_keeps_time_outside_a_fight_needs_no_caution():
    p = Party(compiled("srd-combat").rules)
    p.event("damage", amount=10)
    assert p.has("dying")
    assert "cautions" not in p.event("wait", minutes=1)


def test_a_blow_by_the_dead_has_a_caution_but_what_they_left_behind_has_none(homebrew):
    p = homebrew("""
        conditions:
          venom: {duration: 1 day, triggers: {every: 1 hour, do: {damage: 1, by: self.by}}}
    """)
    p.add("asp")
    p.do(inflict="venom", who="ana", by="asp")
    assert "cautions" not in p.event("damage", amount=1, by="asp")
    p.do(inflict="dead", who="asp")
    assert "cautions" not in p.event("wait", hours=2)
    assert p.value("hp") == 7
    assert "Asp is Dead" in p.event("damage", amount=1, by="asp")["cautions"][0]


@pytest.mark.parametrize("words", ["all your hit points", "hit points"])
def test_hit_points_from_a_rest_count_as_regained(homebrew, words):
    p = homebrew(f"conditions: {{gash: {{duration: until you regain {words}}}}}")
    p.event("damage", amount=3)
    p.do(inflict="gash", who="ana")
    p.event("long_rest")
    assert not p.has("gash")


def test_the_spell_save_dc_follows_the_proficiency_bonus(homebrew):
    effect = "{affects: proficiency_bonus, add: -1}"
    p = homebrew(f"conditions: {{addled: {{duration: 1 day, effects: {effect}}}}}", level=5)
    assert p.value("spell_save_dc") == 11
    p.do(inflict="addled", who="ana")
    assert p.value("spell_save_dc") == 10


@pytest.mark.parametrize(
    "sentence",
    [
        "When you take damage while at 0 hit points, you die.",
        "You die when you take damage while at 0 hit points.",
        "While at 0 hit points, you die when you take damage.",
    ],
)
def test_while_speaks_of_how_things_stood_before_the_blow(homebrew, sentence):
    p = homebrew(f"conditions: {{frail: {{duration: 1 day, effects: ['{sentence}']}}}}")
    p.do(inflict="frail", who="ana")
    p.event("damage", amount=10)
    assert not p.has("dead")
    p.event("damage", amount=1)
    assert p.has("dead")


@pytest.mark.parametrize(
    ("trigger", "step", "advice"),
    [
        ("roll: save, when: not roll.success", {"roll": "save.con"}, "give a `dc`"),
        ("event: attack, when: event.natural < 5", {"event": "attack", "total": 3}, "`natural`"),
        (
            "event: damage, when: event.type == 'fire'",
            {"event": "damage", "amount": [5, 2], "type": ["slashing", "fire"]},
            "For the fire to count",
        ),
    ],
)
def test_a_trigger_that_a_step_tells_too_little_has_a_caution(homebrew, trigger, step, advice):
    p = homebrew(f"rules: {{ouch: {{{trigger}, do: {{inflict: unconscious}}}}}}")
    (caution,) = p.do(who="ana", **step)["cautions"]
    assert advice in caution
    assert not p.has("unconscious")


def test_a_variable_that_has_no_event_to_start_from_has_a_caution(homebrew):
    p = homebrew("""
        conditions: {gash: {duration: 1 day, vars: {depth: event.amount}}}
        rules: {cut: {event: damage, do: {inflict: gash}}}
    """)
    assert "takes `depth` from an event" in p.do(inflict="gash", who="ana")["cautions"][0]
    assert "cautions" not in p.do(inflict="gash", who="ana", vars={"depth": 2})
