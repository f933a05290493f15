"""Rules that can never act draw a warning, and their nearest sound neighbours do not."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.compiler import check_packs, compile_packs
from scarbook.compiler.check.bounds import Range, Ranges
from scarbook.table.formulas import Call, Read, call
from scarbook.table.operators import OPERATORS
from scarbook.table.queries import Selection
from support import BOTH, compiled, write_pack


def codes(tmp_path, text, extends="srd-conditions"):
    return [found.code for found in check_packs(write_pack(tmp_path, text, extends))]


def rot(keys, rest=""):
    return f"conditions:\n  rot: {{duration: 2 days, {keys}}}\n{rest}"


@pytest.mark.parametrize(
    ("event", "stale", "sound"),
    [
        ("heal", "hp == 0", "hp == max_hp"),
        ("damage", "hp >= max_hp", "hp == 0"),
        ("long_rest", "hp < max_hp", "hp == 0"),
        ("long_rest", "hp <= max_hp / 2", "hp > 0"),
    ],
)
def test_a_state_that_the_event_has_just_ended_draws_a_warning(tmp_path, event, stale, sound):
    assert codes(tmp_path, heard(f"event: {event}", stale)) == ["already-changed"]
    tested_within = rot(f"triggers: {{event: {event}, do: {{if: {stale}, then: end}}}}")
    assert codes(tmp_path, tested_within) == ["already-changed"]
    assert codes(tmp_path, heard(f"before: {event}", stale)) == []
    assert codes(tmp_path, heard(f"event: {event}", sound)) == []


def when(test):
    return rot(f'stages: 3, effects: {{affects: speed, add: -5, when: "{test}"}}')


def heard(event, test):
    return rot(f'triggers: {{{event}, when: "{test}", do: end}}')


def hourly(action):
    return rot(f"triggers: {{every: 1 hour, do: {action}}}")


PAIRS = [
    tuple(
        rot(
            "effects: [Lose 1 Strength every hour, When Strength drops to 0 you die]",
            f"  weak: {{duration: 1 day, effects: -2 {value}}}",
        )
        for value in ("Strength", "AC")
    ),
    (when("22 <= clock.hour <= 6"), when("22 <= clock.hour or clock.hour <= 6")),
    (when("clock.hour >= 6 or clock.hour <= 18"), when("clock.hour >= 6 and clock.hour <= 18")),
    (when("clock.hour == 24"), when("clock.hours == 24")),
    (when("hp < 0"), when("hp <= 0")),
    (when("hp < 0 or level > 3"), when("hp < 1 or level > 3")),
    (when("hp > max_hp"), when("hp >= max_hp")),
    (when("hp > 3 and hp < 4"), when("hp > 3 and hp < 5")),
    (when("self.stage == 4"), when("self.stage == 3")),
    (when("self.stage == 0"), when("self.stage == 1")),
    (when("self.variant == 2"), when("self.variant == none")),
    (when("stage('exhaustion') > 6"), when("stage('exhaustion') > 5")),
    (when("has('prone') and not has('prone')"), when("has('prone') and not has('blinded')")),
    (when("has('curse')"), when("has('poisoned')")),
    (when("marked('poisoned') > 0"), when("count('poisoned') > 0")),
    (when("elapsed.days >= 3"), when("elapsed.days >= 1")),
    (when("during('sleep')"), when("during('long_rest')")),
    (heard("every: 1 hour", "not during('sleep')"), heard("event: sleep", "during('sleep')")),
    (heard("event: damage", "during('sleep')"), heard("event: damage", "during('short_rest')")),
    (heard("every: 1 hour", "1d6 == 7"), heard("every: 1 hour", "1d6 == 6")),
    (heard("every: 1 hour", "2d6 < 2"), heard("every: 1 hour", "1d6! > 6")),
    (heard("roll: save", "roll.natural == 0"), heard("roll: save", "roll.natural == 20")),
    (heard("event: attack", "event.natural > 20"), heard("event: attack", "event.total > 20")),
    (heard("event: damage", "event.amount < 0"), heard("event: damage", "event.amount < 3")),
    (
        heard("event: damage", "event.type == 'fire' and event.type == 'cold'"),
        heard("event: damage", "event.type == 'fire' or event.type == 'cold'"),
    ),
    (
        heard("event: damage", "event.type != 'fire' or event.type != 'cold'"),
        heard("event: damage", "event.type != 'fire' and event.type != 'cold'"),
    ),
    (rot("triggers: {after: 3 days, do: end}"), rot("triggers: {after: 2 days, do: end}")),
    (rot("triggers: {after: 1d4 + 2 days, do: end}"), rot("triggers: {after: 1d4 days, do: end}")),
    (
        rot("recovery: {every: 1 week, check: save.con, dc: 10}"),
        rot("recovery: {every: 1 day, check: save.con, dc: 10}"),
    ),
    (
        rot("triggers: {every: 3 days, do: end}"),
        rot(
            "triggers: {every: 3 days, do: end}",
            "rules: {bite: {event: sleep, do: {inflict: rot, duration: 1 week}}}",
        ),
    ),
    (
        "conditions: {jolt: {duration: instant, effects: {affects: speed, add: -5}}}",
        "conditions: {jolt: {duration: instant, triggers: {event: gained, do: {damage: 1}}}}",
    ),
    (rot("ends_when: hp < 0"), rot("ends_when: hp < 1")),
    (rot("suspends: rot"), rot("suspends: poisoned")),
    (
        rot("stages: 2, again: worsen, triggers: {rises: self, to: 3, do: end}"),
        rot("stages: 3, again: worsen, triggers: {rises: self, to: 3, do: end}"),
    ),
    (
        rot("triggers: {every: 1 hour, tally: 2, reset: 10 minutes, do: end}"),
        rot("triggers: {every: 1 hour, tally: 2, reset: 1 hour, do: end}"),
    ),
    (
        rot("triggers: {event: lost, do: {inflict: exhaustion, tied: true}}"),
        rot("triggers: {event: gained, do: {inflict: exhaustion, tied: true}}"),
    ),
    (
        "conditions: {jolt: {duration: instant, "
        "triggers: {event: gained, do: {inflict: prone, tied: true}}}}",
        rot("triggers: {event: lost, do: {each: poisoned, do: {inflict: prone, tied: true}}}"),
    ),
    (
        rot("triggers: {event: lost, do: {change: str, by: -2, tied: true}}"),
        rot("triggers: {event: gained, do: {change: str, by: -2, tied: true}}"),
    ),
    (
        rot("effects: [Lose 1 Strength every hour, When Strength drops to 0 you die, -2 Strength]"),
        rot("effects: [Lose 1 Strength every hour, When Strength drops to 0 you die, -2 AC]"),
    ),
    (rot("again: worsen"), rot("again: worsen, stages: 2")),
    (
        rot("stages: [{effects: {affects: speed, add: -5, when: self.stage > 1}}, {name: Bad}]"),
        rot(
            "cumulative: true, "
            "stages: [{effects: {affects: speed, add: -5, when: self.stage > 1}}, {name: Bad}]"
        ),
    ),
    (
        rot("stages: 2", "rules: {bite: {event: sleep, do: {inflict: rot}}}"),
        rot("stages: 2", "rules: {bite: {event: sleep, do: {inflict: rot, stage: 1d2}}}"),
    ),
    (
        rot("stages: 2", "rules: {bite: {event: sleep, do: {inflict: rot}}}"),
        rot("stages: 2", "rules: {bite: {event: sleep, do: [{worsen: rot}, {inflict: rot}]}}"),
    ),
    (hourly("{worsen: exhaustion}"), hourly("{inflict: exhaustion}")),
    (
        hourly("{worsen: exhaustion, by: 2}"),
        hourly("""{if: "has('exhaustion')", then: {worsen: exhaustion}}"""),
    ),
    (hourly("{remove: curse}"), hourly("{remove: poisoned}")),
    (hourly("{if: hp < 0, then: end}"), hourly("{if: hp > 0, then: {if: hp == 0, then: end}}")),
    (
        hourly("{check: save.con, dc: 10, failure: {if: roll.natural > 20, then: end}}"),
        hourly("{check: save.con, dc: 10, failure: {if: roll.total > 20, then: end}}"),
    ),
    (
        rot("effects: {affects: fall, multiply: 1/2}", "values: {fall: {amount: true}}"),
        rot("effects: {affects: healing, multiply: 1/2}"),
    ),
    (
        "conditions: {crowded: {while: creature_in_reach}}",
        "conditions: {wet: {while: underwater}}\nfacts: {underwater: you are under water}",
    ),
    (
        "tables: {hurt: {lookup: hp, rows: [{range: up to -1, text: A}, {range: 0+, text: B}]}}",
        "tables: {hurt: {lookup: hp, rows: [{range: up to 0, text: A}, {range: 1+, text: B}]}}",
    ),
    (when("hp <= -max_hp"), when("hp <= max_hp / 2")),
    (heard("every: 1 day", "not has('rot')"), heard("event: lost", "not has('rot')")),
    (rot("holds: poisoned, immune: poisoned"), rot("holds: poisoned, immune: prone")),
    (
        rot("until: long_rest, recovery: {event: long_rest, check: save.con, dc: 9}"),
        rot("until: long_rest, recovery: {event: short_rest, check: save.con, dc: 9}"),
    ),
    (hourly("{let: n, be: 1d4}"), hourly("[{let: n, be: 1d4}, {damage: n}]")),
    (rot("triggers: {drops: hp, to: -10, do: end}"), rot("triggers: {drops: hp, to: 0, do: end}")),
    (
        rot("triggers: {every: 1 day, tally: 3, do: {damage: 1}}"),
        rot("triggers: {every: 1 day, tally: 2, do: {damage: 1}}"),
    ),
    (
        rot("recovery: {every: 1 day, check: save.con, dc: 9, successes: 3}"),
        rot("recovery: {every: 1 day, check: save.con, dc: 9, successes: 2}"),
    ),
    (
        rot("stages: [{name: Mild}, {triggers: {after: 1 day, do: worsen}}]"),
        rot("stages: [{triggers: {after: 1 day, do: worsen}}, {name: Bad}]"),
    ),
    (
        rot("again: worsen, stages: 3, triggers: {event: gained, when: self.stage == 3, do: end}"),
        rot("again: worsen, stages: 3, triggers: {rises: self, to: 3, do: end}"),
    ),
    (when("self.stage > 3"), when("self.stage > option.limit") + "options: {limit: 3}"),
]


@pytest.mark.parametrize(("idle", "sound"), PAIRS)
def test_only_the_idle_one_of_a_pair_is_warned_of(idle, sound, tmp_path):
    assert codes(tmp_path, idle) == ["never-acts"]
    assert codes(tmp_path, sound) == []


def test_what_a_tag_passes_on_need_act_in_only_one_condition(tmp_path):
    tag = "tags: {fungal: {effects: {affects: speed, add: -5, when: self.stage == 2}}}\n"
    assert codes(tmp_path, tag + rot("tags: fungal")) == ["never-acts"]
    assert (
        codes(
            tmp_path, tag + rot("tags: fungal", "  mould: {tags: fungal, stages: 2, until: sleep}")
        )
        == []
    )


def test_a_roll_twice_row_is_a_loop_only_if_it_does_not_die_out(tmp_path):
    def table(twice, once):
        again = "{repeat: 2, do: {table: luck}}"
        rows = f"[{{range: {once}, text: Ouch.}}, {{range: {twice}, do: {again}}}]"
        return f"tables: {{luck: {{roll: d6, rows: {rows}}}}}"

    assert codes(tmp_path, table("6", "1-5")) == []
    assert codes(tmp_path, table("3-6", "1-2")) == ["self-trigger"]


def test_a_shadowed_cause_is_no_longer_printed_as_the_losers(tmp_path):
    pack = """
        tags: {rash: {duration: 1 day}}
        rules: {itch: {event: damage, do: {inflict: "fitting('rash')"}}}
        conditions:
          hives: {tags: rash, cause: {type: [acid, cold], area: [arm, leg]}}
          welts: {tags: rash, cause: {type: fire}}
    """
    base = write_pack(tmp_path / "base", pack)
    later = """
        pack: {id: later}
        conditions:
          blisters: {tags: rash, cause: [{type: fire}, {type: acid, area: arm}]}
    """
    result = compile_packs(base, write_pack(tmp_path / "later", later))
    assert [found.code for found in result.warnings] == ["shadowed-cause"] * 2
    hives, welts = (result.table["conditions"][id] for id in ("hives", "welts"))
    assert {(t, a) for c in hives["cause"] for t in c["type"] for a in c["area"]} == {
        ("acid", "leg"),
        ("cold", "arm"),
        ("cold", "leg"),
    }
    assert "fire" not in welts["text"]


def test_an_example_may_expect_a_stage_or_variant_by_name(tmp_path):
    pack = rot(
        "stages: [{name: Mild}, {name: Bad}], variants: [{name: Arm}, {name: Leg}]",
        "examples: {leg: {steps: [{add: ana}, {inflict: rot, who: ana, stage: 2, variant: Leg, "
        "expect: {conditions: [{id: Rot, stage: Bad, variant: leg}]}}]}}",
    )
    steps = compile_packs(write_pack(tmp_path, pack)).table["examples"]["leg"]["steps"]
    assert steps[1]["expect"] == {"conditions": [{"id": "rot", "stage": 2, "variant": 2}]}


X = Read("let", "x")
NUMBERS = st.recursive(
    st.integers(-4, 4) | st.just(X),
    lambda inner: (
        st.builds(
            call, st.sampled_from(["+", "-", "*", "/", "//", "%", "min", "max"]), inner, inner
        )
        | st.builds(call, st.sampled_from(["abs", "floor", "ceil"]), inner)
    ),
    max_leaves=4,
)
TESTS = st.recursive(
    st.builds(call, st.sampled_from(["==", "!=", "<", "<=", ">", ">="]), NUMBERS, NUMBERS),
    lambda inner: (
        st.builds(call, st.sampled_from(["and", "or"]), inner, inner)
        | st.builds(call, st.just("not"), inner)
    ),
    max_leaves=3,
)


def worked_out(formula, x):
    if not isinstance(formula, Call):
        return Fraction(x if formula == X else formula)
    work = OPERATORS[formula.op].work or (max if formula.op == "or" else min)
    return work(*(worked_out(operand, x) for operand in formula.operands))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TESTS, st.integers(-5, 5), st.sampled_from([0, 3, float("inf")]))
def test_what_can_happen_is_never_found_impossible(test, x, spread):
    table = compiled(*BOTH).table.typed
    known = {X: Range(x - spread, x + spread, whole=True)}
    try:
        truth = bool(worked_out(test, x))
    except ZeroDivisionError:
        return
    assert Ranges(table, Selection(table.conditions)).cases(test, truth, known)


def test_a_warning_about_an_idiom_is_placed_on_its_entry_and_can_be_intended_there(tmp_path):
    holds = "holds: {id: poisoned, when: not fed}"
    (warning,) = check_packs(write_pack(tmp_path, rot(holds), "srd-conditions"))
    assert (warning.code, warning.place.line) == ("never-acts", 2)
    assert codes(tmp_path, rot(f"{holds}, intended: never-acts")) == []
