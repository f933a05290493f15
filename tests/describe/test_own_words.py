"""An author's own `text`, and the warnings that lead to it and keep it true."""

import pytest

from scarbook.compiler import check_packs, compile_packs
from support import write_pack

OPTION = "options: {bite: {default: 3}}\n"
WITH_TEXT = {
    "conditions": [
        "{duration: 1 day, effects: {affects: ac, add: -option.bite, TEXT}}",
        "{duration: 1 day, triggers: {every: 1 hour, do: {damage: option.bite}, TEXT}}",
        "{recovery: {every: 1 hour, check: save.con, dc: option.bite, TEXT}}",
    ],
    "rules": ["{event: turn_start, do: {damage: option.bite}, TEXT}"],
    "events": ["{do: {damage: option.bite}, TEXT}"],
    "treatments": ["{treats: dead, check: skill.medicine, dc: option.bite, TEXT}"],
    "values": ["{formula: level + option.bite, TEXT}"],
    "rolls": ["{dice: d20, dc: option.bite, TEXT}"],
}
CASES = [(section, entry) for section, entries in WITH_TEXT.items() for entry in entries]


def pack_with(tmp_path, section, entry, text):
    written = entry.replace("TEXT", f'text: "{text}"')
    return write_pack(tmp_path, f"{OPTION}{section}:\n  odd: {written}")


def codes(pack):
    return [found.code for found in check_packs(pack)]


@pytest.mark.parametrize(("section", "entry"), CASES)
def test_text_is_printed_in_place_of_the_generated_words(tmp_path, section, entry):
    result = compile_packs(pack_with(tmp_path, section, entry, "[[dead]] by *{option.bite}*"))
    odd = result.table[section]["odd"]
    assert result.warnings == []
    assert [line for line in odd["text"].splitlines() if "3" in line] == ["Dead by 3."]
    assert any(line["spans"][0]["id"] == "dead" for line in odd["mechanics"] if line["spans"][1:])


@pytest.mark.parametrize(("section", "entry"), CASES)
def test_a_number_that_the_rule_lacks_is_a_warning(tmp_path, section, entry):
    assert codes(pack_with(tmp_path, section, entry, "It is 3.")) == []
    assert codes(pack_with(tmp_path, section, entry, "It is seven.")) == ["stray-number"]


@pytest.mark.parametrize(
    ("rule", "true", "false"),
    [
        ("every: 1 day, do: {damage: 2d6 + 1}", "Every 24 hours, 2d6 + 1.", "Take 2d8."),
        ("every: 1 day, do: {damage: d6}", "Take 1d6.", "Take 6."),
        ("every: 1 day, do: {damage: max_hp * 1/4}", "25%, or 1 in 4.", "20% of it."),
        ("at: '18:00', when: level > 4, do: {damage: 1}", "At 6, from level 5.", "At 7."),
        ("every: 1 day, tally: 10, do: end", "On the tenth day.", "On the ninth day."),
    ],
)
def test_a_number_may_be_written_in_any_of_its_ways(tmp_path, rule, true, false):
    entry = f"{{duration: 9 weeks, triggers: {{{rule}, TEXT}}}}"
    assert codes(pack_with(tmp_path, "conditions", entry, true)) == []
    assert codes(pack_with(tmp_path, "conditions", entry, false)) == ["stray-number"]


def test_text_for_a_rule_that_is_switched_off_is_not_printed(tmp_path):
    rule = "{event: turn_start, when: option.bite > 5, do: {damage: 1}, TEXT}"
    assert (
        compile_packs(pack_with(tmp_path, "rules", rule, "Ow.")).table["rules"]["odd"]["text"] == ""
    )


def test_triggers_that_share_a_text_print_it_once(tmp_path):
    entry = "{triggers: [{every: 1 day, do: {damage: 1}, TEXT}, {event: heal, do: end, TEXT}]}"
    table = compile_packs(pack_with(tmp_path, "conditions", entry, "It aches.")).table
    assert table["conditions"]["odd"]["text"].count("It aches.") == 1


LETS = "[{let: a, be: level}, {if: npc, then: {set: a, to: 2}}, {damage: a}]"
HARD = [
    ("conditions", "{duration: 1 day, effects: {affects: ac, add: level % 3, TEXT}}"),
    ("tags", "{effects: {affects: ac, add: '2 * min(9, level - con)', TEXT}}"),
    ("penalties", "{effects: {affects: ac, add: level % 3, TEXT}}"),
    ("rules", f"{{event: turn_start, do: {LETS}, TEXT}}"),
    ("rules", "{event: turn_start, do: {damage: 'dice(2, level)'}, TEXT}"),
    ("events", "{do: {tell: 'It has {hp} left.'}, TEXT}"),
    ("events", "{do: {if: npc and hp > 2 or level > 3 and con > 4, then: {heal: 1}}, TEXT}"),
    ("tags", "{vars: {n: 0}, triggers: {every: 1 day, do: {change: self.n, by: level}, TEXT}}"),
    ("treatments", f"{{treats: dead, success: {LETS}, TEXT}}"),
    ("values", "{formula: 'floor(4 * (max_hp - hp) / max(con, 1))', TEXT}"),
]


@pytest.mark.parametrize(("section", "entry"), HARD)
def test_what_reads_like_a_program_is_shown_until_it_has_text(tmp_path, section, entry):
    pack = write_pack(tmp_path, f"{section}:\n  odd: {entry.replace(', TEXT', '')}")
    (warning,) = check_packs(pack)
    printed = compile_packs(pack).table[section]["odd"]["text"].splitlines()[0]
    assert (warning.code, printed in warning.message) == ("hard-to-read", True)
    assert codes(pack_with(tmp_path, section, entry, "It hurts.")) == []


TANGLE = "npc and hp > 2 or level > 3 and con > 4"
ROW = "tables: {odd: {roll: d2, rows: [{range: 1-2, do: {damage: level % 3}, WORDS}]}}"


@pytest.mark.parametrize(
    ("entry", "words", "key"),
    [
        (ROW, "do_text: It hurts.", "`do_text:`"),
        (f"conditions: {{odd: {{while: {TANGLE}, WORDS}}}}", "wording: {while: it hurts}", "while"),
        (
            f"conditions: {{odd: {{ends_when: {TANGLE}, WORDS}}}}",
            "wording: {ends_when: it hurts}",
            "ends_when",
        ),
    ],
)
def test_rows_and_tests_have_a_place_for_an_authors_words(tmp_path, entry, words, key):
    (warning,) = check_packs(write_pack(tmp_path, entry.replace(", WORDS", "")))
    assert (warning.code, key in warning.help) == ("hard-to-read", True)
    result = compile_packs(write_pack(tmp_path, entry.replace("WORDS", words)))
    text = result.table[entry.partition(":")[0]]["odd"]["text"]
    assert (result.warnings, "it hurts." in text.lower(), "level" in text) == ([], True, False)


def test_a_plain_pack_is_checked_without_being_worded(tmp_path, monkeypatch):
    monkeypatch.setattr("scarbook.compiler.describe.proofreading.proofreader", None)
    condition = """conditions:
      rot:
        effects: [−2 to attacks, Take 1d6 + 1 fire damage every day.]
        recovery: DC 13 Constitution save after each long rest
        triggers: {at: midnight, do: [{let: toll, be: 2d6kh1}, {strain: toll}]}
      spent: {while: hp <= 3 and wis < 12, effects: −1 to saves}
    """
    assert codes(write_pack(tmp_path, condition, "lingering-effects, strain-and-wounds")) == []


def test_text_does_not_outlive_a_change_to_its_rule(tmp_path):
    def printed(change):
        pack = write_pack(
            tmp_path, f"changes: {{rules: {{magic-mends-wounds: {change}}}}}", "strain-and-wounds"
        )
        return compile_packs(pack).table["rules"]["magic-mends-wounds"]["text"]

    assert printed("{description: Ours.}").startswith("Each time you are healed by magic")
    assert (
        printed("{do: {remove: wound}}") == "When you are healed by magic, remove all your wounds."
    )


@pytest.mark.parametrize(
    ("start", "action", "idiom"),
    [
        (0, "change: self.was_fed, by: 1", "`tally`"),
        (False, "set: self.was_fed, to: true", "`limit`"),
    ],
)
def test_what_is_kept_by_hand_is_pointed_to_its_idiom(tmp_path, start, action, idiom):
    entry = f"vars: {{was_fed: {start}}}, triggers: {{event: heal, do: {{{action}}}}}"
    (warning,) = check_packs(write_pack(tmp_path, f"tags:\n  odd: {{{entry}}}"))
    assert (warning.code, idiom in warning.message) == ("hard-to-read", True)
