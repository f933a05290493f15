"""A rule means what a reader takes it to mean, or it is an error whose cure can be pasted."""

import re

import pytest

from scarbook.compiler import check_packs, compile_packs
from support import Party, applied, write_pack

ACTION = "conditions: {rot: {duration: 9 days, stages: 3, triggers: {every: 1 day, do: {@}}}}"
EFFECT = "conditions: {rot: {duration: 9 days, stages: 3, effects: {@}}}"
CONDITION = "conditions: {rot: {duration: 9 days, @}}"
VALUE = "values: {@}"

# The place, the rest of what is written there, the faulty part, and the cure.
MISREAD = [
    (ACTION, "set: hp, to: ?", "50%", "50% * max_hp"),
    (ACTION, "damage: ?", "10%", "10% * max_hp"),
    (ACTION, "heal: ?", "1/2", "1/2 * max_hp"),
    (ACTION, "heal: ?", "100%", "100% * max_hp"),
    (ACTION, "change: speed, by: ?", "-25%", "-25% * speed"),
    (ACTION, "set: hp, to: ?", "hp - 10%", "hp - 10% * max_hp"),
    (ACTION, "damage: ?", "10% * self.stage", "10% * max_hp * self.stage"),
    (ACTION, "damage: ?", "1d4 * 10%", "1d4 * 10% * max_hp"),
    (ACTION, "damage: ?", "2-5", "1d4 + 1"),
    (ACTION, "check: save.con, failure: end, dc: ?", "12–15", "1d4 + 11"),
    (EFFECT, "affects: speed, multiply: ?", "+50%", "150%"),
    (EFFECT, "affects: speed, multiply: ?", "-25%", "75%"),
    (EFFECT, "affects: attack, add: ?", "1-4", "1d4"),
    (EFFECT, "affects: attack, add: ?", "-1-4", "-1d4"),
    (EFFECT, "affects: speed, add: ?", "1 - 4", "1"),
    (EFFECT, "add: -5, affects: ?", "hp", "max_hp"),
    (EFFECT, "multiply: 1/2, affects: ?", "hp", "max_hp"),
    (EFFECT, "at_most: 10, affects: ?", "hp", "max_hp"),
    ("conditions: {rot: {@}}", "duration: ?", "1d12h", "1d 12h"),
    (CONDITION, "vars: {slow: ?}", "0.5", "50"),
    (CONDITION, "vars: {slow: {type: decimal, default: ?}}", "1.5", "150"),
    (CONDITION, "vars: {usage_die: ?}", "1d6", "6"),
    (VALUE, "share: {formula: ?}", "hp / max_hp", "100 * (hp / max_hp)"),
    (VALUE, "share: {formula: ?}", "1 - hp / max_hp", "100 * (1 - hp / max_hp)"),
    (VALUE, "vigour: {default: ?}", "d8", "8"),
]


@pytest.mark.parametrize(("place", "rest", "faulty", "cure"), MISREAD)
def test_what_would_be_misread_is_an_error_with_a_cure(tmp_path, place, rest, faulty, cure):
    text = place.replace("@", rest)
    (found,) = check_packs(write_pack(tmp_path, text.replace("?", faulty)))
    assert found.severity == "error"
    assert re.search("`(.*?)`", found.help)[1] == cure
    if found.edits:
        assert cure in applied(found.place.source, found.edits)
    left = check_packs(write_pack(tmp_path, text.replace("?", cure)))
    assert {each.code for each in left} <= {"hard-to-read"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (EFFECT.replace("@", "affects: check, at_least: 10"), "missing-key"),
        (EFFECT.replace("@", "affects: attack, multiply: 1/2"), "missing-key"),
        (EFFECT.replace("@", "affects: speed, set: 100%"), "bad-number"),
        (EFFECT.replace("@", "affects: speed, add: -10% * self.stage"), "bad-number"),
        (
            CONDITION.replace("@", "vars: {x: 1d4 / 4}, effects: {affects: ac, multiply: self.x}"),
            "bad-number",
        ),
        (ACTION.replace("@", "damage: 2.5"), "bad-number"),
        (EFFECT.replace("@", "affects: speed, add: -1.5"), "bad-number"),
        (ACTION.replace("@", "set: speed, to: +5"), "bad-number"),
        (ACTION.replace("@", "set: hp, to: -1d4"), "bad-number"),
        (ACTION.replace("@", "improve: -1"), "bad-number"),
        (ACTION.replace("@", "inflict: rot, stage: 0"), "bad-number"),
        (ACTION.replace("@", "if: 5 <= d20 <= 10, then: end"), "bad-formula"),
        (ACTION.replace("@", "if: d6 == 1 or d6 == 2, then: end"), "bad-formula"),
        (CONDITION.replace("@", "ends_when: hp > 1/2"), "wrong-type"),
        (CONDITION.replace("@", "ends_when: hp == 100%"), "wrong-type"),
        (CONDITION.replace("@", "ends_when: 50% < hp"), "wrong-type"),
        (CONDITION.replace("@", "ends_when: level == 1-4"), "bad-number"),
        (
            "conditions: {jolt: {duration: instant}, rot: {until: sleep, holds: jolt}}",
            "conflicting-keys",
        ),
        (
            "values: {mana: 9}\n"
            "events: {cast: {fields: {cost: number}, do: {change: mana, by: -event.cost}}}\n"
            + EFFECT.replace("@", "affects: mana, multiply: 1/2"),
            "running-total",
        ),
    ],
)
def test_its_relatives_are_errors_too(tmp_path, text, code):
    assert [found.code for found in check_packs(write_pack(tmp_path, text))] == [code]


@pytest.mark.parametrize(
    "text",
    [
        ACTION.replace("@", "damage: 10% * max_hp + 15 - 12"),
        ACTION.replace("@", "change: hp, by: -5/2"),
        ACTION.replace("@", "if: d6 == 6 and d6 == 6, then: {set: level, to: -1}"),
        ACTION.replace("@", "inflict: dead, duration: 1d4 x 10 minutes"),
        EFFECT.replace("@", "affects: check, at_least: 0, applies_to: bonus"),
        EFFECT.replace("@", "affects: speed, multiply: 1 - 10% * self.stage"),
        VALUE.replace("@", "half: {formula: max_hp / 2}, pace: {formula: speed * hp / max_hp}"),
        VALUE.replace("@", "luck: 3d6, tier: {formula: floor(max_hp / level)}"),
        "conditions: {a: {duration: 1d12 h}, b: {duration: 1d4hours}, c: {duration: 1/2 day}}",
    ],
)
def test_what_is_plain_is_allowed(tmp_path, text):
    assert check_packs(write_pack(tmp_path, text)) == []


@pytest.mark.parametrize(("by", "stage"), [("self.stage", 4), ("self.levels", 5)])
def test_self_is_the_condition_that_it_is_written_in(tmp_path, by, stage):
    text = f"""
    conditions:
      tired: {{stages: 6, until: sleep}}
      rot:
        until: sleep
        vars: {{levels: 2}}
        triggers: {{event: turn_end, do: {{worsen: tired, by: {by}}}}}
    """
    party = Party(compile_packs(write_pack(tmp_path, text)).table)
    party.do(inflict="tired", who="ana", stage=3)
    party.do(inflict="rot", who="ana")
    party.event("turn_end")
    assert party.conditions() == [("tired", stage), ("rot", 1)]


LINK = "[[conditions:dead|Dead]]"


@pytest.mark.parametrize(
    ("typed", "compiled"),
    [
        (r"\[[dead]] and \[[nothing]]", r"\[[dead]] and \[[nothing]]"),
        (r"\\[[dead]]", rf"\\{LINK}"),
        ("Type:\n\n    [[dead]]\n\nfor [[dead]].", f"Type:\n\n    [[dead]]\n\nfor {LINK}."),
        ("> ~~~\n> [[dead]]\n> ~~~", "> ~~~\n> [[dead]]\n> ~~~"),
        ("Type `a\n[[dead]]`.", "Type `a\n[[dead]]`."),
        ("- One\n    - [[dead]]", f"- One\n    - {LINK}"),
    ],
)
def test_a_link_that_is_escaped_or_in_code_stays_as_typed(tmp_path, typed, compiled):
    pack = write_pack(tmp_path, "pages: {help: {file: help.md}}")
    (pack / "help.md").write_text(typed)
    assert compile_packs(pack).table["pages"]["help"]["markdown"] == compiled


def test_a_target_who_is_not_named_is_not_a_giver_who_is_not_named(tmp_path):
    text = """
    conditions:
      feud: {duration: 1 hour, effects: {affects: attack, add: 2, when: other == self.by}}
    """
    party = Party(compile_packs(write_pack(tmp_path, text)).table)
    party.add("bo")
    assert party.do(inflict="feud", who="ana")["cautions"] == [
        "Feud goes by whoever gave it: give `by` too."
    ]
    assert party.value("attack") == 0
    party.do(inflict="feud", who="ana", by="bo")
    assert (party.value("attack"), party.value("attack", target="bo")) == (0, 2)


def test_a_tied_change_is_logged_as_any_other_is(tmp_path):
    text = """
    conditions:
      rot: {duration: 9 days, triggers: {every: 1 day, do: {change: con, by: -1, tied: true}}}
    """
    party = Party(compile_packs(write_pack(tmp_path, text)).table)
    party.do(inflict="rot", who="ana")
    log = party.do(event="wait", days=1)["log"]
    assert "Ana's Constitution: 10 → 9." in [entry["text"] for entry in log]


def test_a_formula_that_comes_again_means_what_its_names_do_there(homebrew):
    party = homebrew(
        """
        events: {pay: when you pay}
        values: {coins: {default: 9, min: 0}, spent: 1, noted: 0, paid: 0}
        rules:
          paying:
            event: pay
            do:
              - {set: noted, to: spent + 1}
              - {spend: coins, amount: 5, then: {set: paid, to: spent + 1}}
        """
    )
    party.event("pay")
    assert (party.value("noted"), party.value("paid")) == (2, 6)


def test_a_doubtful_formula_is_warned_of_at_each_place(tmp_path):
    rule = "{event: sleep, when: save.con > 12, do: {damage: 1}}"
    found = check_packs(write_pack(tmp_path, f"rules:\n  one: {rule}\n  two: {rule}"))
    assert [each.code for each in found] == ["misleading"] * 2
