"""Where a sentence may stand, and what it declares."""

import re
import subprocess
import sys

import pytest

from scarbook.compiler import PackError, check_packs, compile_packs, sentence_reader
from support import Party, write_pack


def party(folder, text, extends="srd-conditions", **sheet):
    compiled = compile_packs(write_pack(folder, text, extends))
    assert compiled.warnings == []
    return Party(compiled.table, **sheet)


def problems(folder, text):
    return [(d.code, d.place.line) for d in check_packs(write_pack(folder, text, "srd-conditions"))]


def test_a_qualification_is_a_fact_that_the_reply_asks_about(tmp_path):
    text = """
        conditions:
          cramp: {duration: 1 hour, effects: -2 to Athletics checks while swimming}
          sodden: {duration: 1 hour, effects: -1 to Athletics checks if you are swimming}
    """
    game = party(tmp_path, text)
    game.do(inflict="cramp", who="ana")
    game.do(inflict="sodden", who="ana")
    unanswered = game.ask("skill.athletics")
    assert unanswered["value"] == 0
    assert "swimming" in str(unanswered["depends"])
    assert game.value("skill.athletics", facts={"swimming": True}) == -3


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
    game = party(tmp_path, text)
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
    game = party(tmp_path, text)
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
    game = party(tmp_path, text)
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
    game = party(tmp_path, text)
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


def test_a_cure_is_shared_by_the_conditions_that_name_it(tmp_path):
    text = """
        conditions:
          hex: {recovery: remove curse}
          jinx: {recovery: cured by Remove Curse or Lift Curse}
    """
    game = party(tmp_path, text, "lingering-effects")
    for id, treatment in (
        ("hex", "remove-curse"),
        ("jinx", "remove-curse"),
        ("jinx", "lift-curse"),
    ):
        game.do(inflict=id, who="ana")
        game.do(treat=treatment, who="ana")
        assert game.conditions() == []


def test_the_bearer_may_go_by_the_conditions_own_name(tmp_path):
    text = "conditions:\n  dazed: {duration: 1 hour, effects: A dazed creature has -2 AC.}"
    game = party(tmp_path, text)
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
    game = party(tmp_path, text)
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
    game = party(tmp_path, text)
    game.do(inflict="frail", who="ana")
    game.event("damage", amount=1, type="cold")
    assert not game.has("prone")
    game.event("damage", amount=1, type="fire")
    assert game.has("prone")


@pytest.mark.parametrize(
    "keys",
    [
        "effects: [-1 to AC, Take 1 damage every minute for 1 hour]",
        "effects: [-1 to AC until you take fire damage, You are prone.]",
        "stages: [{effects: It ends after 1 day.}, Worse]",
        "effects: It ends after 1 day., duration: 2 days",
    ],
)
def test_a_time_that_fits_only_part_of_a_condition_is_refused(tmp_path, keys):
    assert problems(tmp_path, f"conditions:\n  rot: {{{keys}}}") == [("unclear-sentence", 2)]


@pytest.mark.parametrize(
    "sentence",
    [
        "An adjacent creature takes 1d4 fire damage every round.",
        "A poisoned creature has -2 AC.",
        "When you attack, the target takes 1d4 damage.",
        "When the creature attacks, the target takes 1d4 damage.",
        "When you take damage, fall prone and your speed is halved.",
        "When you take damage, fall prone. Your speed is halved.",
        "You are stunned and take 1d4 damage whenever you are healed.",
        "Take 1d4 damage every hour and gain a level of exhaustion.",
        "Disadvantage on attacks while cursed",
        "Disadvantage on attacks while this hurts",
        "Disadvantage on attacks when you take damage",
        "Disadvantage on attacks while you have more speed",
        "Disadvantage on attacks while swimming and climbing",
        "Disadvantage on attacks with advantage",
        "Disadvantage on saves to end this condition",
        "Disadvantage on Strength",
        "Disadvantage on Strength checks, saves and attacks",
        "+2 penalty to attacks",
        "2 to attacks",
        "-2 to hit points",
        "Your Armour Class is reduced by 10 feet.",
        "Your attack rolls are halved.",
        "Lose 2 Strength.",
        "Resistant to fire damage from nonmagical weapons",
        "Take 1d4 damage every 1-3 days.",
        "You are immune to being poisoned while swimming.",
        "When you take damage, you are stunned and your speed is halved for 1 round.",
        "Make a DC 12 Wisdom save every day.",
        "You are stunned until the end of its next turn.",
        "The scar heals after 1 week.",
        "When you take dammage, fall prone.",
        "When you get hurt, fall prone.",
        "Disadvantage on Strength and Dexterity checks, attacks and saves",
        "When you take damage, your AC is reduced by 1 until you finish a long rest.",
        "When you are near fire, you are stunned for 1 round.",
        "Your speed is halved if you run for 1 minute.",
        "Your speed is reduced by 10 feet, to a minimum of 5.",
        "Disadvantage on saves against poison and lose your reaction",
    ],
)
def test_what_could_be_misread_is_refused(reader, sentence):
    assert not reader.understands(effects=sentence)


@pytest.mark.parametrize(
    "phrase",
    [
        "1 week, longer for elves",
        "DC 12 Constitution save every day, harder in winter",
        "Nothing can cure it",
        "your speed is halved",
        "a prayer said three times",
        "overnight",
        "heals on its own",
        "a few days",
        "until tomorrow",
        "until hurt",
    ],
)
def test_words_that_may_be_a_rule_do_not_name_a_treatment(tmp_path, phrase):
    text = f"conditions:\n  rot:\n    recovery: {phrase}"
    assert problems(tmp_path, text) == [("bad-sentence", 3)]


def test_an_action_may_wait_for_the_next_roll(tmp_path):
    text = "rules:\n  groggy: {event: sleep, do: -2 to your next attack roll or saving throw}"
    game = party(tmp_path, text)
    game.event("sleep")
    totals = [game.do(roll="save.con", who="ana", dice=[10])["total"] for _ in range(2)]
    assert (totals, game.conditions()) == ([8, 10], [])


def test_rest_counts_only_once_the_treatment_before_it_has_worked(tmp_path):
    text = "conditions:\n  sprain:\n    recovery: a splint, then 2 days of rest"
    game = party(tmp_path, text)
    game.do(inflict="sprain", who="ana")
    game.event("day_of_rest", days=3)
    game.do(treat="splint", who="ana")
    game.event("day_of_rest")
    assert game.has("sprain")
    game.event("day_of_rest")
    assert not game.has("sprain")


def test_a_recovery_may_take_away_one_stage_at_a_time(tmp_path):
    game = party(tmp_path, "conditions:\n  gout: {stages: 3, recovery: one stage per long rest}")
    game.do(inflict="gout", who="ana", stage=3)
    game.event("long_rest")
    assert game.conditions() == [("gout", 2)]


@pytest.fixture(scope="module")
def reader():
    return sentence_reader("srd-conditions")


def test_a_long_sentence_is_refused_at_once(tmp_path):
    text = "conditions:\n  rot:\n    effects: " + "-1 to AC and " * 5000
    assert problems(tmp_path, text) == [("unclear-sentence", 3)]


def test_a_pack_with_no_sentence_does_not_load_the_grammar(tmp_path):
    pack = write_pack(tmp_path, "conditions:\n  rot: {duration: 1d4 days, until: Long Rest}")
    code = "import sys, scarbook.compiler as c; c.check_packs(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, pack], text=True).split()
    assert "scarbook.compiler.sentences" in loaded
    assert "scarbook.compiler.sentences.combinators" not in loaded


def test_a_later_pack_may_rename_what_a_sentence_speaks_of(tmp_path):
    base = "pack: {id: base, extends: d20}\nconditions:\n  weak: {effects: -1 to Strength saves}"
    write_pack(tmp_path / "base", base + "\nrules:\n  r: {event: long_rest, do: {remove: weak}}")
    text = """
        conditions:
          puny: {duration: 1 day, effects: -2 to Might saves}
        changes:
          rolls: {save.str: {name: Might save}}
    """
    game = party(tmp_path / "home", text, "../base")
    game.do(inflict="weak", who="ana")
    game.do(inflict="puny", who="ana")
    assert game.value("save.str") == -3


def test_a_list_of_rolls_stops_where_the_next_clause_starts(reader):
    text = "You have advantage on melee attacks and attacks against you have advantage."
    assert reader.meaning("effects", text)["effects"] == [
        {"affects": ["attack.melee"], "roll": "advantage"},
        {"affects": ["attack"], "roll": "advantage", "against": True},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "When you take fire damage, you take an extra 2 damage.",
        "You take 2 extra damage whenever you take fire damage.",
    ],
)
def test_extra_damage_is_part_of_the_same_hit(reader, text):
    effect = {"affects": ["damage_taken"], "add": 2, "when": "event.type == 'fire'"}
    assert reader.meaning("effects", text) == {"effects": [effect]}


def test_a_new_treatment_keeps_every_word_of_its_name(tmp_path):
    text = """
        conditions:
          hex: {recovery: remove curse cast at 5th level or higher or protection from evil}
    """
    treatments = compile_packs(write_pack(tmp_path, text)).table["treatments"].values()
    names = ["Remove curse cast at 5th level or higher", "Protection from Evil"]
    assert [treatment["name"] for treatment in treatments] == names


def test_a_condition_may_have_the_name_of_the_field_that_an_events_roll_sets(tmp_path):
    assert problems(tmp_path, "conditions: {hit: {duration: 1 day}}") == []


@pytest.mark.parametrize(
    "text",
    [
        "If you take a second dose, you fall prone.",
        "If you catch it again, you fall prone.",
        "When you take an injury, you fall prone.",
        "When you take fire, you fall prone.",
        "If you heal, you fall prone.",
        "When you go down, you fall prone.",
        "-1 to AC while hurt",
        "-1 to AC while at zero",
        "-1 to AC while you carry a disease",
    ],
)
def test_what_the_engine_tracks_never_becomes_a_new_event_or_fact(tmp_path, text):
    rules = f"conditions:\n  hex:\n    duration: 1 day\n    effects: {text}\n"
    with pytest.raises(PackError):
        compile_packs(write_pack(tmp_path, rules, "srd-conditions"))


OWN_NAMES = """
tags: {burn: {}}
values: {stress: 0}
slots: {scars: {name: Scar Track, tag: burn, lookup: con, chart: [{range: 0+, size: 2, die: d2}]}}
tables: {omens: {roll: d2, rows: [{range: 1-2, text: Crows.}]}}
treatments: {leeching: {treats: {tag: burn}}}
conditions:
  scald: {tags: burn, duration: 1 day, stages: [{effects: -1 to AC}, {effects: -2 to AC}]}
  hex: %s
"""


def errors(folder, hex, more=""):
    found = check_packs(write_pack(folder, OWN_NAMES % hex + more, "srd-conditions"))
    return [problem for problem in found if problem.severity == "error"]


@pytest.mark.parametrize(
    ("words", "steps", "times"),
    [
        ("When you take a burn", [{"inflict": "scald"}, {"assign": "scald", "stage": 2}], 1),
        ("After suffering a burn", [{"inflict": "scald", "stage": 2}], 1),
        ("When you get a scald", [{"inflict": "scald"}, {"remove": "scald"}], 1),
        ("When you gain exhaustion", [{"inflict": "exhaustion"}] * 2, 2),
        ("When you take stress", [{"set": {"stress": n}} for n in (2, 1, 3)], 2),
    ],
)
def test_gaining_what_the_packs_declare_is_heard(tmp_path, words, steps, times):
    rules = OWN_NAMES % f'{{duration: 1 day, effects: "{words}, take 1 damage."}}'
    game = Party(compile_packs(write_pack(tmp_path, rules, "srd-conditions")).table, max_hp=20)
    for step in [{"inflict": "hex"}, *steps]:
        game.do(**step, who="ana")
    assert game.do(ask="hp", who="ana")["value"] == 20 - times


@pytest.mark.parametrize(
    "hex",
    [
        '{effects: "When you take a bad burn, you fall prone."}',
        '{effects: "When you scratch a scald, you fall prone."}',
        '{effects: "When you mark stress, you fall prone."}',
        '{effects: "When you fill your Scar Track, you fall prone."}',
        '{effects: "When you read the omens, you fall prone."}',
        '{effects: "Each day that you do not undergo leeching, you fall prone."}',
        "{duration: until you hide a burn}",
    ],
)
def test_other_words_about_it_are_reported_with_an_event_to_declare(tmp_path, hex):
    [found] = errors(tmp_path, hex)
    [event] = re.findall("`([^`]*)` under `events`", found.help)
    assert errors(tmp_path, hex, f"events: {{{event}}}") == []


@pytest.mark.parametrize(
    "hex",
    [
        "{duration: until you have no burns}",
        "{recovery: until your stress is gone}",
        "{tags: burn, duration: until you take a burn}",
        '{tags: burn, effects: "When you take a burn, you fall prone."}',
        "{tags: burn, triggers: {when: you take a burn, do: end}}",
        "{triggers: {when: you take a bad burn, do: end}}",
        "{triggers: {before: you take a burn, do: cancel}}",
        "{until: you take a bad burn}",
    ],
)
def test_what_cannot_follow_it_as_it_says_is_reported(tmp_path, hex):
    assert len(errors(tmp_path, hex)) == 1


def test_an_event_that_a_pack_declares_comes_before_gaining(tmp_path):
    hex = '{effects: "When you take a burn, you fall prone."}'
    pack = write_pack(tmp_path, OWN_NAMES % hex + "events: {take_a_burn: {}}", "srd-conditions")
    game = Party(compile_packs(pack).table)
    game.do(inflict="hex", who="ana")
    game.do(event="take_a_burn", who="ana")
    assert "prone" in [each["id"] for each in game.do(show="ana")["conditions"]]


@pytest.mark.parametrize("text", ["You are also paralyzed.", "In addition, you are paralyzed."])
def test_a_stage_adds_to_the_one_before_only_if_they_are_cumulative(tmp_path, text):
    rules = f"""
        conditions:
          venom:
            duration: 1 day
            cumulative: %s
            stages:
              - effects: [-1 to AC, It worsens after 1 hour.]
              - effects: {text}
    """
    assert [code for code, _ in problems(tmp_path, rules % "false")] == ["unclear-sentence"]
    assert problems(tmp_path, rules % "true") == []
