"""Each kind of sentence that an editor would send back, as a rulebook has it instead."""

import pytest

from scarbook.compiler import compile_packs
from scarbook.runtime import Game
from support import PACKS, compiled, write_pack

VOCABULARY = """
values:
  scars: {default: 0, min: 0}
  death_dice: {name: Death Dice, default: 0}
  gnome: {name: a gnome, default: false}
  fevered: {name: has a cough or a fever, default: false}
  actions: {default: 3, min: 0}
rolls:
  first_aid: {dice: d20}
events:
  use_drug: {wording: {when: when you use the drug}}
  rest_day: {wording: {when: after a day of rest}}
  exposure: {guard: not gnome, do: {inflict: rot}}
"""
SAVE = "check: save.con, dc"
IN_A_CONDITION = {
    f"tags: disease, vars: {{dc: 13}}, triggers: {{every: 1 day, do: {{{SAVE}: self.dc, "
    "success: {change: self.dc, by: -1}}}": "Every day, make a Constitution save against the "
    "disease's DC (13 at first). On a success, reduce the disease's DC by 1.",
    "triggers: {event: rest_day, tally: 10, do: end}": "Ends after the tenth day of rest.",
    "vars: {days: 0}, ends_when: self.days >= 10, triggers: {event: rest_day, do: "
    "{change: self.days, by: 1}}": "Ends when you have tallied 10 or more days.",
    "triggers: {event: use_drug, limit: once a day, do: {damage: 1}}": "The first time each day "
    "that you use the drug, you take 1 damage.",
    "stages: 5, triggers: {event: turn_start, do: [{let: lost, be: 'min(3, self.stage)'}, "
    "{change: actions, by: -lost}]}": "At the start of your turn, you lose actions equal to your "
    "stage of Rot (maximum 3).",
    "effects: {affects: attack, add: '-min(scars, 3)'}": "−1 to attacks for each scar you have "
    "(up to −3).",
    "triggers: {event: gained, do: {damage: (death_dice)d6}}": "When you gain it, you take 1d6 "
    "damage for each Death Die you have.",
    "triggers: {event: damage, when: hp == 0 and event.hp_before > 0, do: {inflict: dead}}": "When "
    "you drop to 0 hit points, you die.",
    "effects: {affects: [check.int, check.wis, check.cha, save.wis], add: -1}": "−1 to "
    "Intelligence, Wisdom and Charisma checks, and Wisdom saves.",
    "variants: [Leg, Leg, Arm]": "When you gain it, roll a d3: 1–2, Leg; 3, Arm.",
    "stages: [Fresh, Mending]": "Its stages are Fresh and Mending.",
    "effects: {affects: damage_taken, multiply: 1/2, when: event.type == 'fire'}": "You take only "
    "half the usual fire damage.",
    "while: hp == 0 and not has('dead') and not has('unconscious')": "You have Rot while you "
    "have 0 hit points, unless you are Dead or Unconscious.",
    "triggers: {event: damage, when: not event.ongoing, do: {heal: 1}}": "When you take damage "
    "other than ongoing damage, you regain 1 hit point.",
    "triggers: {event: attack, when: event.natural == 20, do: end}": "Ends when an attacker rolls "
    "a natural 20 against you.",
    "effects: {affects: check.cha, roll: advantage, against: true, when: other == self.by}": (
        "Whoever gave it to you has advantage on Charisma checks against you."
    ),
    "effects: {affects: attack, roll: fail, against: true, when: other == self.by}": (
        "Whoever gave it to you automatically fails attacks against you."
    ),
    "wording: {giver: the one who bit you}, again: separate, effects: {affects: attack, "
    "roll: forbid, when: other == self.by}": "If several have given it to you, this applies to "
    "each of them.",
    "triggers: {after: 60 * level seconds, do: end}": "Ends after a number of minutes equal to "
    "your level.",
    "ends_when: hp > max_hp * 3 / 4": "Ends when your hit points are more than three quarters of "
    "your maximum hit points.",
    "triggers: {every: 1 day, when: not has('dead'), do: [{change: con, by: -1}, {change: dex, "
    "by: -1d3}]}": "Every day, reduce your Constitution by 1 and your Dexterity by 1d3.",
    "triggers: {event: damage, when: hp < 5, do: end}": "Ends when damage leaves your hit points "
    "below 5.",
    "triggers: {before: use_drug, do: [{tell: The dose is wasted.}, cancel]}": "When you would use "
    "the drug, the dose is wasted.",
    "triggers: {before: use_drug, do: [{tell: A bell rings.}, cancel]}": "When you would use the "
    "drug, a bell rings and you do not use the drug.",
    "triggers: {event: damage, when: event.critical or (hp == 0 and event.hp_before > 0), "
    "do: end}": "Ends when you take damage from a critical hit or drop to 0 hit points.",
    "stages: 4, triggers: {event: turn_end, do: improve}": "At the end of your turn, it improves "
    "by 1 stage, ending when no stage is left.",
    f"stages: 4, triggers: {{event: turn_end, do: {{{SAVE}: 5 + self.stage, failure: worsen}}}}": (
        "At the end of your turn, make a Constitution save against a DC of 5 + your stage of Rot. "
        "On a failure, it worsens by 1 stage."
    ),
    "effects: Take 1 damage every round., recovery: DC 9 Wisdom save every round": "Every round, "
    "you take 1 damage and make a DC 9 Wisdom save to end it.",
    "ends_when: not fevered": "Ends when you do not have a cough or a fever.",
    "triggers: {event: use_drug, do: {effects: {affects: attack, add: -scars}, until: rest_day}}": (
        "When you use the drug, you have −1 to attacks for each scar you have until after your "
        "next day of rest."
    ),
    "triggers: {event: use_drug, limit: 3 times per long_rest, do: {heal: 1}}": "When you use the "
    "drug, you regain 1 hit point. This happens at most 3 times per long rest.",
    "triggers: {event: use_drug, tally: 10, by: level, do: {heal: 1}}": "When you use the drug, "
    "keep a total of your level. When the total reaches 10, you regain 1 hit point and the total "
    "returns to 0.",
    "triggers: {every: 1 hour, tally: 72, do: end}": "Ends after 72 hours in all.",
    "duration: permanent": "It is permanent.",
    "wording: {giver: your foe}, duration: until the end of the giver's next turn": "Lasts until "
    "the end of your foe's next turn.",
    "triggers: {every: 1 round, when: d6 == 1, do: {heal: 1}}": "Every round, roll 1d6. On a 1, "
    "you regain 1 hit point.",
    "triggers: {event: damage, do: {damage: '(min(5, event.amount // 10))d6'}, "
    "when: not event.ongoing}": "When you take damage other than ongoing damage, you take 1d6 "
    "damage for each full 10 points of damage (up to 5d6).",
    "stages: 3, triggers: {event: turn_start, do: {set: actions, to: "
    "'min(actions, 3 - self.stage)'}}": "At the start of your turn, you keep at most 3 actions, "
    "less 1 for each stage.",
    "effects: 'At noon, make a DC 9 Wisdom save, taking 2d6 fire damage on a failure, or half as "
    "much on a success.'": "At noon each day, make a DC 9 Wisdom save. On a failure, you take 2d6 "
    "fire damage. On a success, you take half as much.",
    "triggers: {every: 1 day, do: {if: npc, then: {heal: 1}, else: {damage: 1}}}": "Every day, you "
    "take 1 damage. If you are a non-player character, you regain 1 hit point instead.",
    "wording: {ends: never}": "It is permanent.",
    "wording: {ends: when the ropes are cut}": "Ends when the ropes are cut.",
    "wording: {gained: when you drink from the well}": "Gained when you drink from the well.",
    "notes: 毒が回る。": "毒が回る。",
}


def described(tmp_path, condition="", more=""):
    text = f"{VOCABULARY}conditions:\n  rot: {{{condition}}}\n{more}"
    return compile_packs(write_pack(tmp_path, text)).table


@pytest.mark.parametrize(("keys", "line"), IN_A_CONDITION.items(), ids=range(len(IN_A_CONDITION)))
def test_a_condition_says(tmp_path, keys, line):
    assert line in described(tmp_path, keys)["conditions"]["rot"]["text"].splitlines()


@pytest.mark.parametrize(
    ("keys", "more", "ends_early"),
    [
        ("", "treatments: {salve: {treats: rot}}", True),
        ("", "rules: {sleep: {event: long_rest, do: {remove: rot}}}", True),
        ("until: long_rest", "", True),
        ("duration: 1 hour", "", True),
        ("", "", False),
        ("", "treatments: {salve: {treats: dead}}", False),
        ("triggers: {event: long_rest, when: false, do: end}", "", False),
    ],
)
def test_a_while_that_can_end_early_says_that_it_does_not_return(tmp_path, keys, more, ends_early):
    table = described(tmp_path, f"while: scars > 2, {keys}", more)
    note = "If it ends while that is still so, it does not return until that stops and starts again"
    assert (note in table["conditions"]["rot"]["text"]) == ends_early
    game = Game(table, seed=1)
    game.step({"add": "ana", "sheet": {"scars": 3}})
    game.step({"treat": "salve", "who": "ana"})
    game.step({"event": "long_rest", "who": "ana"})
    assert ("Rot" not in str(game.step({"show": "ana"}))) == ends_early


def test_a_condition_says_what_hangs_on_its_stage(tmp_path):
    more = """changes: {conditions: {dead: {while: "stage('rot') >= 3"}}}"""
    text = described(tmp_path, "stages: 3", more)["conditions"]["rot"]["text"]
    assert text.startswith("You die when your Rot is at stage 3.")


def test_a_note_that_tells_an_ending_goes_with_the_endings(tmp_path):
    keys = "notes: [Salt water ends it., You reek.], until: long_rest"
    lines = described(tmp_path, keys)["conditions"]["rot"]["mechanics"]
    assert [each["kind"] for each in lines] == ["note", "end", "end", "cause"]


def test_a_narrower_cure_from_a_rule_is_not_told_as_a_second_ending(tmp_path):
    text = "conditions: {rot: {tags: [lingering, physical], recovery: magical healing}}"
    pack = write_pack(tmp_path, text, "lingering-effects")
    said = compile_packs(pack).table["conditions"]["rot"]["text"]
    assert said.count("Ends when") == said.count("Its mark is erased when you are healed") == 1


def test_a_cause_is_told_whole_only_if_nothing_else_decides_it(tmp_path):
    def cause(do):
        more = f"rules: {{chill: {{event: use_drug, do: {{{SAVE}: 12, {do}}}}}}}"
        return described(tmp_path, "", more)["conditions"]["rot"]["text"].splitlines()[-2:]

    whole = "Gained when you use the drug and fail a DC 12 Constitution save by 5 or more."
    assert cause("failure_by_5: {inflict: rot}")[0] == whole
    second = "failure: {check: save.wis, dc: 9, failure: {inflict: rot}}"
    assert cause(second)[1] == "For how you gain it, see Exposure or Chill."


def test_a_guard_says_who_is_spared(tmp_path):
    assert described(tmp_path)["events"]["exposure"]["text"] == "You gain Rot.\nGnomes are immune."


def test_a_description_is_not_followed_by_no_effect(tmp_path):
    text = described(tmp_path, "description: You shun water.")["conditions"]["rot"]["text"]
    assert "no effect" not in text


def test_plumbing_is_not_printed(tmp_path):
    table = described(tmp_path)
    assert table["values"]["scars"]["text"] == table["values"]["gnome"]["text"] == ""
    assert table["rolls"]["first_aid"]["text"] == "Roll 1d20."


def test_a_treatment_names_its_roll_its_materials_and_what_it_removes(tmp_path):
    salve = """treatments:
      salve:
        treats: disease
        check: first_aid
        dc: 10 + (2 if other == who else 0)
        materials: A pot of salve.
    """
    table = described(tmp_path, "tags: disease", salve)
    assert table["treatments"]["salve"]["text"].splitlines() == [
        "Treats one disease.",
        "The healer makes a DC 10 first aid roll (or DC 12 if the healer is treating themselves).",
        "On a success, the disease is removed.",
        "Needs a pot of salve.",
    ]
    brief = "(DC 10 first aid roll, or DC 12 if you treat yourself, needs a pot of salve)"
    assert f"Salve {brief} ends it." in table["conditions"]["rot"]["text"]


def test_a_row_says_what_its_condition_does(tmp_path):
    rows = "[{range: 1, do: {inflict: rot}}, {range: 2}]"
    more = f"tables: {{luck: {{roll: d2, rows: {rows}}}}}"
    table = described(tmp_path, "effects: Your speed is halved.", more)
    assert "1: You gain Rot. Your speed is halved." in table["tables"]["luck"]["text"]


def test_a_rows_text_is_ended_before_what_it_does(tmp_path):
    rows = "[{range: 1, text: Limp, do: {damage: 1}}, {range: 2, text: '*Ow!*', do: {damage: 2}}]"
    table = described(tmp_path, "", f"tables: {{luck: {{roll: d2, rows: {rows}}}}}")
    assert [row["text"] for row in table["tables"]["luck"]["rows"]] == ["Limp.", "*Ow!*"]


@pytest.mark.parametrize(("die", "can_be_lost"), [("d4", False), ("d6", True)])
def test_a_full_list_says_whether_a_new_entry_can_be_lost(tmp_path, die, can_be_lost):
    more = f"slots: {{doom: {{tag: disease, chart: {{size: 4, die: {die}}}}}}}"
    text = described(tmp_path, "tags: disease", more)["slots"]["doom"]["text"]
    assert ("the new entry is lost" in text) == can_be_lost


@pytest.mark.parametrize(
    "sentence",
    [
        "When you take 10 or more damage, you fall prone.",
        "When you are hit by an attack, you take 1 fire damage.",
        "When you roll a natural 1 on an attack, you take 1d8 psychic damage.",
        "When you score a critical hit, you take 1d8 radiant damage.",
        "When you fail a Dexterity save, you gain 1 level of Exhaustion.",
        "At dawn each day, you take 1 damage.",
        "You take 1d4 extra damage from fire.",
        "You have vulnerability to lightning and cold damage.",
        "You cannot regain hit points.",
        "You are Blinded and Deafened.",
        "You are immune to being Charmed and Frightened.",
        "Advantage on saves against poison.",
    ],
)
def test_a_sentence_prints_as_it_was_written(tmp_path, sentence):
    pack = write_pack(tmp_path, f"conditions: {{rot: {{effects: '{sentence}'}}}}", "srd-conditions")
    assert compile_packs(pack).table["conditions"]["rot"]["text"].splitlines()[0] == sentence


@pytest.mark.parametrize(
    ("pack", "id", "words"),
    [
        (
            "51-the-thirst",
            "parched",
            "−2 to Perception checks for each full hour you have been Parched",
        ),
        ("54-reeling", "reeling", "you lose 1 action for each stage"),
        ("54-reeling", "reeling", "it improves by 1 stage for each action lost"),
    ],
)
def test_hours_and_what_is_spent_are_counted_one_by_one(pack, id, words):
    table = compiled(PACKS / "mechanics" / f"{pack}.yaml").table
    assert words in table["conditions"][id]["text"]


def test_a_rest_that_follows_treatment_is_counted_from_it(tmp_path):
    table = described(tmp_path, "recovery: 'DC 15 Medicine check, then 3 days of rest'")
    assert table["conditions"]["rot"]["text"].splitlines()[:2] == [
        "Ends after the third day of rest, counted from when it is treated.",
        "It can be treated (DC 15 Medicine check).",
    ]


ONSET = (
    "stages: [{name: Latent, triggers: {after: 1 day, do: worsen}}, "
    "{name: Feverish, triggers: {event: gained, do: {damage: 1}}}]"
)
SEWING = "sewing: {treats: {id: rot, stage: 1}, time: 1 hour, success: worsen}"
CURES = "salve: {treats: rot, requires: has_materials}, leeches: {treats: rot}"


@pytest.mark.parametrize(
    ("keys", "treatments", "words"),
    [
        (ONSET, "", "After 1 day, it moves on to the Feverish stage."),
        (ONSET, "", "On reaching this stage, you take 1 damage."),
        ("stages: [Open, Sewn]", SEWING, "It counts as Sewn once a healer has treated it"),
        ("stages: 3, wording: {stage: cut}", "gauze: {treats: rot, success: improve}", "by 1 cut."),
        ("notes: It itches.", CURES, "by Salve (if the right materials are at hand) or Leeches."),
        ("effects: {affects: attack, add: -1, group: status}", "", "this is a status penalty"),
    ],
)
def test_stages_and_cures_are_not_told_as_bookkeeping(tmp_path, keys, treatments, words):
    table = described(tmp_path, keys, f"treatments: {{{treatments}}}")
    assert words in table["conditions"]["rot"]["text"]


@pytest.mark.parametrize(("limit", "is_open"), [("", True), (", duration: 1 hour", False)])
def test_what_a_rule_gives_says_who_ends_it(tmp_path, limit, is_open):
    rule = f"rules: {{r: {{event: damage, do: {{inflict: limp{limit}}}}}}}"
    pack = write_pack(tmp_path, "conditions: {limp: {notes: You limp.}}\n" + rule, "d20")
    text = compile_packs(pack).table["conditions"]["limp"]["text"]
    assert ("The game master decides when it ends." in text) == is_open


def test_a_penalty_in_play_does_not_name_its_group():
    (effect,) = compiled("strain-and-wounds").table["penalties"]["half-speed"]["effects"]
    limit = "if several penalties change your speed, use only the worst"
    assert effect["text"] == f"Your speed is halved ({limit})"
