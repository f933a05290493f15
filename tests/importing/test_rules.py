"""What runs, what is kept as words, and which flaws are mended."""

import pytest
from click.testing import CliRunner

from scarbook import cli
from scarbook.compiler import compile_packs
from support import ROOT, Party, write_pack

INJURIES = """\
d6,Injury,Effect,Heals
1,Bad Knee,It clicks. Your speed is halved. You cannot kneel.,3 days
2,Gash,Blood wells up. You take 4 slashing damage.,-
3,Rung Bell,You are stunned for 1 minute.,
4,Dim Eye,You have disadvantage on Perception checks.,Permanent
5,Lost Tooth,You whistle.,When a fairy calls
6,Near Miss,,
"""


def one_row(imported, effect, heading="Effect"):
    return imported(f"d2\tName\t{heading}\n1\tHurt\t{effect}\n2\tFine\t\n", "a.tsv")


def rolled(found, number):
    party = Party(found.table, max_hp=20)
    return party, party.do(table=next(iter(found.entries.tables)), who="ana", dice=[number, "auto"])


def test_plain_mechanics_run_and_every_other_word_is_kept(imported):
    found = imported(INJURIES, "injuries.csv")
    assert found.conditions["bad-knee"] == {
        "name": "Bad Knee",
        "description": "It clicks.",
        "effects": ["Your speed is halved."],
        "notes": ["You cannot kneel."],
        "duration": "3 days",
    }
    assert list(found.conditions) == ["bad-knee", "dim-eye", "lost-tooth"]
    assert found.conditions["lost-tooth"]["description"] == "You whistle."
    assert found.header["extends"] == ["srd-conditions"]
    party, _ = rolled(found, 1)
    assert party.value("speed") == 15
    party.event("wait", days=3)
    assert party.value("speed") == 30
    party, reply = rolled(found, 2)
    assert (party.value("hp"), reply["prompts"][0]["text"][:21]) == (16, "Gash. Blood wells up.")
    assert rolled(found, 3)[0].has("stunned")


def test_a_heading_can_give_every_rows_duration(imported):
    found = one_row(imported, "You are blinded.", "Effect (lasts 1d10 minutes)")
    assert found.conditions["hurt"]["effects"] == ["You are blinded."]
    assert found.conditions["hurt"]["duration"] == "lasts 1d10 minutes"


def madness(imported, title="Madness", above="", heading="Effect", below=""):
    rows = ["You are stunned.", "You fall unconscious.", "You are blinded for 1 day.", "Nothing."]
    table = "".join(f"| {number} | {row} |\n" for number, row in enumerate(rows, 1))
    return imported(f"## {title}\n\n{above}\n\n| d4 | {heading} |\n|-|-|\n{table}\n{below}\n")


@pytest.mark.parametrize(
    "said",
    [
        {"title": "Madness (1d4 minutes)"},
        {"heading": "Effect (1d4 minutes)"},
        {"heading": "Effect, lasts an hour"},
        {"heading": "Effect (lasts 1d4 × 10 minutes)"},
        {"above": "Roll once. Each effect lasts 1d4 minutes."},
        {"above": "You are struck by madness for one hour."},
        {"below": "All of these last 10 minutes."},
    ],
)
def test_a_time_for_the_whole_table_ends_each_row_that_has_none(imported, said):
    found = madness(imported, **said)
    assert len(found.conditions) == 2
    for number, state in enumerate(["stunned", "unconscious", "blinded"], 1):
        party, _ = rolled(found, number)
        assert party.has(state)
        party.event("wait", hours=1)
        assert party.has(state) == (state == "blinded")


def test_a_time_that_may_not_be_the_rows_is_reported_and_not_given(imported):
    found = madness(imported, above="If you save, the effect lasts 1 round.")
    assert (found.conditions, "No row is given" in found.flaws[0][1]) == ({}, True)


def test_an_end_that_is_not_understood_is_reported_and_ends_the_whole_row(imported):
    found = one_row(imported, "You are stunned. It wears off when a fairy calls.")
    assert found.conditions["hurt"]["effects"] == ["You are stunned."]
    assert "must be ended by hand" in found.flaws[0][1]


@pytest.mark.parametrize(
    ("effect", "ending"),
    [
        ("You have -2 AC. Healing time: 2 weeks.", {"duration": "2 weeks"}),
        ("You have -2 AC. **Cure:** regenerate", {"recovery": "cured by regenerate"}),
        ("You glow like a lamp for 1 hour.", {"duration": "1 hour"}),
        ("You have -2 AC. You glow like a lamp for 1 hour.", {"intended": "no-end"}),
        ("If you sneeze, you glow for 1 hour.", {"intended": "no-end"}),
    ],
)
def test_a_row_can_give_its_end_in_its_text(imported, effect, ending):
    assert ending.items() <= one_row(imported, effect).conditions["hurt"].items()


def test_your_target_bears_a_critical_hit_and_not_a_fumble(imported):
    hit = one_row(imported, "You swing. You grin. Your target takes 3 damage.")
    assert hit.rows[0]["do"] == ["The target takes 3 damage."]
    assert "the one who is hit" in hit.flaws[0][1]
    miss = one_row(imported, "You take 3 damage. You take 1 damage. Your foe glows for 1 hour.")
    assert (miss.conditions, miss.rows[0]["text"]) == ({}, "Your foe glows for 1 hour.")


@pytest.mark.parametrize(
    "effect", ["Deal an extra 1d6 damage.", "+1d6 fire damage", "You deal double damage."]
)
def test_more_damage_with_no_time_is_for_one_blow_and_not_for_life(imported, effect):
    found = one_row(imported, effect)
    assert (found.conditions, found.rows[0]["text"]) == ({}, effect)


def test_ditto_marks_repeat_the_cell_above(imported):
    found = imported('| d3 | Effect |\n|-|-|\n| 1 | You die. |\n| 2 | " |\n| 3 | " |\n')
    assert [row["do"] for row in found.rows] == [["You die."]] * 3


def test_rules_with_different_times_get_a_condition_each(imported):
    found = one_row(imported, "Your speed is halved for 1 hour. You have -2 AC for 1 day.")
    party, _ = rolled(found, 1)
    party.event("wait", hours=1)
    assert (party.value("speed"), len(party.conditions())) == (30, 1)


@pytest.mark.parametrize(
    "effect",
    [
        "Roll a d4. You take 3 damage.",
        "Make a Luck save. If you fail, weep. You are blinded.",
        "Choose one of these. Your speed is halved.",
        "If you wear no hat, it hurts. You are blinded.",
        "There is a 50% chance of worse. You are blinded.",
        "In three days the rot sets in. Your speed is halved.",
        "For the next hour you shake. You have -2 AC.",
        "You take 3 damage. You are blinded. A good save negates.",
        "You take 3 damage. Half on a save.",
        "You die. Unless a fairy calls.",
        "Make a Luck save.<br>You are blinded.",
        "Melee only. You are blinded.",
        "**Melee:** You are blinded. You take 3 damage.",
        "You are blinded.†",
        "~~You die.~~",
        "You hit an ally. They take 3 damage.",
        "Your weapon cracks. It takes 3 damage.",
    ],
)
def test_a_sentence_that_hangs_on_an_unread_one_does_not_run(imported, effect):
    assert one_row(imported, effect).entries.running == 0


@pytest.mark.parametrize(
    ("name", "lead", "rule"),
    [
        ("Oops", "Hit an ally.", "Stunned for 1 round."),
        ("Oops", "Hit an ally.", "Stunned until the end of your next turn."),
        ("Oops", "The blade flies at the nearest creature.", "Take 1d6 damage."),
        ("Oops", "Trip an enemy.", "Blinded."),
        ("Hit an Ally", "Whoops.", "Stunned for 1 round."),
        ("Wrong Target", "Whoops.", "Stunned for 1 round."),
        ("Oops", "Hit your horse.", "Stunned for 1 round."),
        ("Oops", "The arrow strikes the wizard.", "Stunned for 1 round."),
        ("Oops", "Everyone nearby is splashed.", "Take 1d6 acid damage."),
        ("Oops", "A random PC is in the way.", "Take 1d6 damage."),
        ("Oops", "Hit an ally.", "Stunned until you take damage."),
    ],
)
def test_a_rule_with_no_subject_after_someone_else_is_only_reported(imported, name, lead, rule):
    def row(name, effect):
        return imported(f"d2\tName\tEffect\n1\t{name}\t{effect}\n2\tFine\t\n", "a.tsv")

    found = row(name, f"{lead} {rule}")
    assert (found.rows[0]["text"], found.conditions) == (f"{lead} {rule}", {})
    assert found.entries.running == 0 and rule in found.entries.unread[0].text
    assert row("Oops", f"Whoops. {rule}").entries.running == 1
    assert row(name, f"{lead} You take 3 damage.").entries.running == 1


@pytest.mark.parametrize(
    "lead", ["Hit yourself.", "You strike your left knee.", "Hit the wall.", "A hit to the head."]
)
def test_a_blow_that_falls_on_nobody_else_holds_nothing_back(imported, lead):
    assert one_row(imported, f"{lead} Stunned for 1 round.").entries.running == 1


def test_words_that_may_be_about_someone_else_give_the_roller_no_condition(imported):
    found = one_row(imported, "Hit an ally. Sees stars for 1 hour.")
    assert found.conditions == {} and "Sees stars" in found.entries.unread[0].text


def test_a_check_and_its_outcome_are_one_rule(imported):
    effect = "Make a DC 12 Constitution save. On a failure, you take 3 damage."
    assert one_row(imported, f"Ow. {effect}").rows[0]["do"] == [effect]


def test_only_one_of_the_two_parties_to_a_blow_is_the_bearer(imported):
    effect = "The target takes 3 damage. The target falls prone. You regain 2 hit points."
    row = one_row(imported, effect).rows[0]
    assert (len(row["do"]), row["text"]) == (2, "You regain 2 hit points.")


def test_a_sentence_that_a_later_stage_refuses_is_kept_as_words(imported):
    found = one_row(imported, "You take 5000d6 damage. You take 1 damage.")
    assert (found.rows[0]["text"], found.rows[0]["do"]) == (
        "You take 5000d6 damage.",
        ["You take 1 damage."],
    )


def test_columns_that_are_alternatives_are_only_words(imported):
    found = imported(
        "d2,Fire,Cold\n1,You take 3 fire damage.,You take 2 cold damage.\n2,A,B", "a.csv"
    )
    assert found.rows[0] == {
        "range": 1,
        "cells": {"Fire": "You take 3 fire damage.", "Cold": "You take 2 cold damage."},
    }


def test_a_row_can_send_you_to_another_table_of_the_file(imported):
    tables = "".join(
        f"## {name}\n\n| d1 | Effect |\n|-|-|\n| 1 | {effect} Roll on the Fire table. |\n\n"
        for name, effect in (("Sparks", "Ow."), ("Fire", "You take 3 damage."))
    )
    assert rolled(imported(tables), 1)[0].value("hp") == 17


def test_signs_in_the_text_stay_text(imported):
    words = "Say {hp} or {option.x}, \\[[dead]], 2 * 3 * 4, #1: <x> & 'so' on"
    _, reply = rolled(one_row(imported, words), 1)
    assert reply["prompts"][0]["text"].replace("\\", "") == "Hurt. " + words.replace("\\", "")


@pytest.mark.parametrize(
    ("die", "ranges", "roll", "mended", "flaw"),
    [
        ("Roll", "1 2 3 4", "d4", None, "No die is named"),
        ("Roll", "2-6 7 8-12", "2d6", None, "No die is named"),
        ("Roll", "11-36 41-66", "d66", None, "No die is named"),
        ("1d6;1d6", "11-36 41-66", "d66", None, None),
        ("d66", "1-30 31-66", "dice(1, 66)", None, "taken as"),
        ("1d101", "1-50 51-100", "d100", None, "taken as d100"),
        ("d%", "01-95 96-00", "d100", "1-95 96-100", None),
        ("d100", "00-49 50-99", "d100 - 1", "0-49 50-99", "taken as"),
        ("d10", "1-8 9-0", "d10", "1-8 9-10", None),
        ("d6", "1-2 5-6", "d6", "1-2 3-4 5-6", "No row covers 3-4"),
        ("d20", "1-5 5-10 11-20", "d20", "1-5 6-10 11-20", "overlap"),
        ("d20", "1-20 20", "d20", "1-19 20", "overlap"),
        ("d20", "1 1-20", "d20", "1 2-20", "overlap"),
        ("d20", "1-5 20-6", "d20", "1-5 6-20", "backwards"),
        ("d20", "1-5 6-1O 11-20", "d20", "1-5 6-10 11-20", "which is free"),
        ("d20", "1-5 6-1 11-20", "d20", "1-5 6-10 11-20", "which is free"),
        ("d4", "1 2 2 4", "d4", "1 2 3 4", "comes twice"),
        ("d4 + Luck", "1-4 5-9", "d4", None, "Only d4 is rolled"),
        ("**2d4 + 1d12**", "≤9 ≥10", "2d4 + 1d12", "9 or less 10+", None),
    ],
)
def test_a_flaw_is_mended_in_the_obvious_way_and_reported(
    imported, die, ranges, roll, mended, flaw
):
    found = imported(f"{die}\tEffect\n" + "".join(f"{r}\tOw.\n" for r in ranges.split()), "a.tsv")
    assert found.tables[0]["roll"] == roll
    assert " ".join(str(row["range"]) for row in found.rows) == (mended or ranges)
    assert flaw in found.flaws[0][1] if flaw else found.flaws == []


def test_the_command_adds_to_a_pack_and_overwrites_nothing(tmp_path):
    pack = write_pack(tmp_path / "pack", "conditions: {bad-knee: {duration: 1 day}}")
    (pack / "injuries.yaml").write_text("# mine\n")
    before = {path: path.read_bytes() for path in pack.iterdir()}
    (tmp_path / "injuries.csv").write_text(INJURIES)
    command = ["import", str(tmp_path / "injuries.csv"), "-o", str(pack)]
    result = CliRunner().invoke(cli.scarbook, command, catch_exceptions=False)
    assert result.output.startswith("Read 6 rows in 1 table")
    assert "injuries.csv:2: Bad Knee: “You cannot kneel.”" in result.output
    assert {path: path.read_bytes() for path in before} == before
    assert {"bad-knee", "bad-knee-2"} <= compile_packs(pack).table["conditions"].keys()
    refused = CliRunner().invoke(cli.scarbook, [*command, "--extends", "srd-conditions"])
    assert (refused.exit_code, len(list(pack.iterdir()))) == (1, 3)


def test_a_path_to_extend_is_written_from_the_new_pack(imported, tmp_path):
    base = write_pack(tmp_path / "base", "pack: {id: base}")
    assert imported(INJURIES, "a.csv", [str(base)]).header["extends"] == ["../../base"]


def test_the_manuals_example_is_what_the_import_writes(imported):
    manual = (ROOT / "docs" / "importing.md").read_text("utf-8")
    source, written = (manual.split(f"```{kind}\n")[1].split("```")[0] for kind in ("csv", "yaml"))
    assert (imported(source, "injuries.csv").folder / "injuries.yaml").read_text("utf-8") == written


@pytest.mark.parametrize(
    "effect",
    [
        "Gain one level of exhaustion.",
        "Make a DC 30 Constitution save or gain one level of exhaustion.",
    ],
)
def test_what_would_outlast_the_rows_duration_is_left_to_the_table(imported, effect):
    found = imported(f"d2,Name,Effect,Duration\n1,Spent,{effect},1 hour\n2,Fine,,\n", "a.csv")
    assert found.conditions["spent"] == {"name": "Spent", "notes": [effect], "duration": "1 hour"}
    party, _ = rolled(found, 1)
    party.event("wait", hours=2)
    assert party.conditions() == []
