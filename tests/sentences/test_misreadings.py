"""A sentence that could be misread is read as it is meant, or refused."""

import pytest

from scarbook.compiler import sentence_reader
from support import problem_lines


@pytest.fixture(scope="module")
def reader():
    return sentence_reader("srd-conditions")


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
    assert problem_lines(tmp_path, f"conditions:\n  rot: {{{keys}}}") == [("unclear-sentence", 2)]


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
    assert problem_lines(tmp_path, text) == [("bad-sentence", 3)]


def test_a_long_sentence_is_refused_at_once(tmp_path):
    text = "conditions:\n  rot:\n    effects: " + "-1 to AC and " * 5000
    assert problem_lines(tmp_path, text) == [("unclear-sentence", 3)]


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
    assert [code for code, _ in problem_lines(tmp_path, rules % "false")] == ["unclear-sentence"]
    assert problem_lines(tmp_path, rules % "true") == []
