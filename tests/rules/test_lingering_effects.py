import pytest

from support import BOTH, Party, compiled, said


def party(**sheet):
    return Party(compiled("lingering-effects").table, **{"max_hp": 100} | sheet)


def marked(*ids, **sheet):
    p = party(**sheet)
    for id in ids:
        p.event("mark", condition=id)
    return p


def active(id, **keys):
    p = party()
    p.do(inflict=id, who="ana", **keys)
    return p


def entries(p):
    return [id for id in p.slots() if id]


def test_1_each_hit_takes_the_lowest_blank_slot_and_nothing_shifts():
    p = marked("illness", "infection", "infection")
    p.do(treat="tend", who="ana", condition="infection", dice=[20])
    assert p.slots()[:3] == ["illness", None, "infection"]
    p.event("damage", amount=1, type="psychic")
    assert p.slots()[:4] == ["illness", "paranoid", "infection", None]
    assert (p.conditions(), p.ask("attack")["mode"]) == ([], "normal")


def test_1_no_damage_marks_nothing():
    p = active("withered")
    p.event("damage", amount=0, dice=[])
    assert entries(p) == []


@pytest.mark.parametrize(
    ("fields", "id"),
    [
        ({}, "infection"),
        ({"type": "poison"}, "illness"),
        ({"type": "psychic"}, "paranoid"),
        ({"attack": "bite", "source": "zombie", "type": "poison"}, "turned"),
        ({"attack": "Bite", "source": "Vampire"}, "turned"),
        ({"attack": "bite", "source": "wolf"}, "infection"),
        ({"attack": "claw", "source": "zombie"}, "infection"),
        ({"attack": "bite", "source": "zombie", "marks": "Concussion"}, "concussed"),
    ],
)
def test_2_which_condition_is_marked(fields, id):
    p = party()
    p.event("damage", amount=1, **fields)
    assert entries(p) == [id]


def test_2_an_entry_remembers_its_source():
    p = party()
    p.event("damage", amount=1, attack="bite", source="vampire")
    p.event("damage", amount=1, attack="bite", source="zombie")
    assert "vampire" in said(p.event("sleep", dice=[1]))


def test_2_only_a_lingering_condition_can_be_marked():
    assert "tagged `lingering`" in party().refused(event="mark", who="ana", condition="dead")


@pytest.mark.parametrize(
    ("con", "size"),
    [(1, 4), (7, 4), (8, 6), (11, 6), (12, 8), (15, 8), (16, 10), (19, 10), (20, 12), (30, 12)],
)
def test_3_size_and_die_come_from_constitution(con, size):
    p = marked("illness", con=con)
    assert len(p.slots()) == size
    assert p.refused(event="sleep", dice=[])["die"] == size


def test_3_a_list_with_entries_keeps_its_size_until_emptied():
    p = marked("illness")
    p.do(set={"con": 20}, who="ana")
    assert len(p.slots()) == p.refused(event="sleep", dice=[])["die"] == 6
    p.event("sleep", dice=[6])
    assert len(p.slots()) == 12


def test_3_an_npc_has_no_list_unless_the_option_says_so(homebrew):
    assert marked("illness", npc=True).slots() == []
    header = "pack: {id: home, extends: lingering-effects, options: {npc_lists: true}}"
    assert len(homebrew(header, npc=True).slots()) == 6


@pytest.mark.parametrize(("die", "conditions"), [(1, [("illness", 1)]), (2, [])])
def test_4_sleep_rolls_and_empties_the_list(die, conditions):
    p = marked("illness")
    p.event("sleep", dice=[die])
    assert (p.conditions(), entries(p)) == (conditions, [])
    p.event("sleep", dice=[])


def test_5_a_full_list_rolls_at_once():
    p = marked("illness", "withered", "paranoid", "illness", con=7)
    p.event("damage", amount=3, dice=[2])
    assert p.slots() == ["illness", "infection", "paranoid", "illness"]
    assert (p.conditions(), p.value("hp")) == ([("withered", 1)], 97)


def test_6_gaining_again_only_restarts_the_duration():
    p = active("concussed")
    p.event("wait", hours=20)
    p.do(inflict="concussed", who="ana")
    p.event("wait", hours=23, minutes=59)
    assert p.conditions() == [("concussed", 1)]
    p.event("wait", minutes=1)
    assert p.conditions() == []


def test_infection_ticks_hourly_and_marks_nothing():
    p = active("infection")
    p.event("wait", minutes=59, dice=[])
    p.do(inflict="infection", who="ana")
    p.event("wait", minutes=1, dice=[3])
    assert (p.value("hp"), entries(p)) == (97, [])


@pytest.mark.parametrize(("id", "ticks"), [("infection", 8), ("illness", 0)])
@pytest.mark.parametrize(("die", "remains"), [(12, True), (13, False)])
def test_recovery_after_a_long_rest_is_dc_13(id, ticks, die, remains):
    p = active(id)
    p.event("long_rest", dice=[1] * ticks + [die])
    assert p.has(id) is remains


def test_an_option_pauses_infection_during_rests(homebrew):
    p = homebrew("pack: {id: h, extends: lingering-effects, options: {rest_pauses_infection: yes}}")
    p.do(inflict="infection", who="ana")
    p.event("short_rest", dice=[])
    p.event("long_rest", dice=[1])
    p.event("wait", hours=1, dice=[2])
    assert p.value("hp") == 8


def test_fractures_are_separate_and_two_legs_halve_once():
    p = active("fracture", dice=[2])
    p.do(inflict="fracture", who="ana", dice=[2])
    assert (p.value("speed"), p.ask("attack")["mode"]) == (15, "normal")
    p.do(inflict="fracture", who="ana", dice=[1])
    assert p.ask("attack")["mode"] == "disadvantage"
    p.event("wait", hours=24, dice=[13, 13, 12])
    assert (p.conditions(), p.value("speed")) == ([("fracture", 1)], 30)


@pytest.mark.parametrize(
    ("id", "hindered", "spared"),
    [
        ("concussed", "arcana history nature religion persuasion insight", "skill.medicine"),
        ("illness", "stealth", "save.con"),
    ],
)
def test_disadvantage(id, hindered, spared):
    p = active(id)
    assert {p.ask(f"skill.{skill}")["mode"] for skill in hindered.split()} == {"disadvantage"}
    assert p.ask(spared)["mode"] == "normal"


def test_paranoia_hangs_on_a_fact():
    p = active("paranoid")
    unanswered = p.ask("save.con")
    assert unanswered["mode"] == "normal"
    assert [item["fact"] for item in unanswered["depends"]] == ["creature_in_reach"]
    assert p.ask("save.con", facts={"creature_in_reach": False})["depends"] == []
    p.do(set={"creature_in_reach": True}, who="ana")
    modes = [p.ask(roll)["mode"] for roll in ("skill.arcana", "attack", "save.dex", "check.str")]
    assert modes == ["disadvantage"] * 3 + ["normal"]


def test_haunting_prompts_and_is_over():
    p = marked("haunted")
    assert "initiative" in said(p.event("sleep", dice=[1]))
    assert p.conditions() == []


def test_withering_adds_once_to_ongoing_damage_too():
    p = active("withered")
    p.do(inflict="withered", who="ana")
    p.do(inflict="infection", who="ana")
    p.event("wait", hours=1, dice=[2, 4])
    assert p.value("hp") == 94


@pytest.mark.parametrize(
    ("treatment", "id"), [("tend", "illness"), ("counsel", "paranoid"), ("bless", "turned")]
)
@pytest.mark.parametrize(("die", "left"), [(9, 2), (10, 1)])
def test_treatments_take_an_hour_at_dc_10(treatment, id, die, left):
    p = marked(id, id)
    p.do(treat=treatment, who="ana", dice=[die])
    assert (len(entries(p)), p.slots()[1], p.do(show="ana")["clock"]) == (left, id, 3600)


@pytest.mark.parametrize("sheet", [{"cha": 16, "int": 8}, {"cha": 8, "int": 16}])
def test_counsel_uses_the_healers_better_check(sheet):
    p = marked("paranoid")
    p.add("bo", **sheet)
    assert p.do(treat="counsel", who="ana", by="bo", dice=[7])["total"] == 10


def test_a_failure_bars_that_healer_from_that_condition_until_the_list_is_emptied():
    p = marked("infection", "infection", "illness")
    p.add("bo")
    p.do(treat="tend", who="ana", by="bo", condition="infection", dice=[1])
    assert "has been tried" in p.refused(treat="tend", who="ana", by="bo", condition="infection")
    p.do(treat="tend", who="ana", by="bo", meanwhile=True, dice=[10])
    assert (entries(p), p.do(show="ana")["clock"]) == (["infection"] * 2, 3600)
    p.do(treat="tend", who="ana", dice=[10])
    p.event("sleep", dice=[6])
    p.event("mark", condition="infection")
    assert p.do(treat="tend", who="ana", by="bo", dice=[10])["success"]


def test_tending_reaches_neither_active_conditions_nor_wounds():
    p = Party(compiled(*BOTH).table)
    p.do(inflict="illness", who="ana")
    p.do(inflict="burn", who="ana")
    assert "nothing that Tend can treat" in p.refused(treat="tend", who="ana")


def test_lift_curse_takes_all_but_an_active_turning():
    p = marked("turned", "haunted", "illness")
    p.do(inflict="turned", who="ana")
    p.do(inflict="withered", who="ana")
    p.do(treat="lift-curse", who="ana", dice=[])
    assert (entries(p), p.conditions()) == (["illness"], [("turned", 1)])


def test_restore_mind_takes_marked_and_active():
    p = marked("paranoid", "paranoid")
    p.do(inflict="paranoid", who="ana")
    p.do(treat="restore-mind", who="ana")
    assert (entries(p), p.conditions()) == ([], [])


@pytest.mark.parametrize(
    ("magic", "cures"),
    [
        (None, False),
        ("potion", False),
        ("spell", True),
        ("advanced", True),
        ("very-advanced", True),
    ],
)
def test_a_spell_or_better_clears_everything_physical(magic, cures):
    p = marked("infection", "paranoid")
    p.do(inflict="illness", who="ana")
    p.event("heal", amount=1, magic=magic)
    assert entries(p) == ["infection", "paranoid"][cures:]
    assert p.has("illness") is not cures
