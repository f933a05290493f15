"""What a sentence declares, and what it finds already declared."""

import re

import pytest

from scarbook.compiler import PackError, check_packs, compile_packs
from support import Party, party_without_warnings, problem_lines, write_pack


def test_a_qualification_is_a_fact_that_the_reply_asks_about(tmp_path):
    text = """
        conditions:
          cramp: {duration: 1 hour, effects: -2 to Athletics checks while swimming}
          sodden: {duration: 1 hour, effects: -1 to Athletics checks if you are swimming}
    """
    game = party_without_warnings(tmp_path, text)
    game.do(inflict="cramp", who="ana")
    game.do(inflict="sodden", who="ana")
    unanswered = game.ask("skill.athletics")
    assert unanswered["value"] == 0
    assert "swimming" in str(unanswered["depends"])
    assert game.value("skill.athletics", facts={"swimming": True}) == -3


def test_a_cure_is_shared_by_the_conditions_that_name_it(tmp_path):
    text = """
        conditions:
          hex: {recovery: remove curse}
          jinx: {recovery: cured by Remove Curse or Lift Curse}
    """
    game = party_without_warnings(tmp_path, text, "lingering-effects")
    for id, treatment in (
        ("hex", "remove-curse"),
        ("jinx", "remove-curse"),
        ("jinx", "lift-curse"),
    ):
        game.do(inflict=id, who="ana")
        game.do(treat=treatment, who="ana")
        assert game.conditions() == []


def test_a_later_pack_may_rename_what_a_sentence_speaks_of(tmp_path):
    base = "pack: {id: base, extends: d20}\nconditions:\n  weak: {effects: -1 to Strength saves}"
    write_pack(tmp_path / "base", base + "\nrules:\n  r: {event: long_rest, do: {remove: weak}}")
    text = """
        conditions:
          puny: {duration: 1 day, effects: -2 to Might saves}
        changes:
          rolls: {save.str: {name: Might save}}
    """
    game = party_without_warnings(tmp_path / "home", text, "../base")
    game.do(inflict="weak", who="ana")
    game.do(inflict="puny", who="ana")
    assert game.value("save.str") == -3


def test_a_new_treatment_keeps_every_word_of_its_name(tmp_path):
    text = """
        conditions:
          hex: {recovery: remove curse cast at 5th level or higher or protection from evil}
    """
    treatments = compile_packs(write_pack(tmp_path, text)).table["treatments"].values()
    names = ["Remove curse cast at 5th level or higher", "Protection from Evil"]
    assert [treatment["name"] for treatment in treatments] == names


def test_a_condition_may_have_the_name_of_the_field_that_an_events_roll_sets(tmp_path):
    assert problem_lines(tmp_path, "conditions: {hit: {duration: 1 day}}") == []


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
