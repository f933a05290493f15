import pytest

from support import Party, compiled, said


def party(**sheet):
    return Party(compiled("d20").table, **sheet)


def test_defaults():
    values = party().do(show="ana")["values"]
    wanted = {"level": 1, "con": 10, "max_hp": 10, "hp": 10, "ac": 10, "speed": 30, "npc": False}
    assert wanted.items() <= values.items()


@pytest.mark.parametrize(
    ("score", "modifier"), [(1, -5), (8, -1), (9, -1), (10, 0), (11, 0), (12, 1)]
)
def test_a_modifier_is_half_the_distance_from_ten_rounded_down(score, modifier):
    p = party(wis=score)
    for name in ("wis_mod", "save.wis", "check.wis", "skill.medicine"):
        assert p.value(name) == modifier


def test_there_are_eighteen_skills_each_part_of_its_ability():
    rolls = compiled("d20").table["rolls"]
    assert sum(id.startswith("skill.") for id in rolls) == 18
    assert set(rolls["skill.sleight_of_hand"]["part_of"]) == {"skill", "check.dex", "check"}


@pytest.mark.parametrize(("die", "success"), [(9, False), (10, True)])
def test_a_roll_meets_its_dc_with_the_sheets_bonus(die, success):
    p = party(wis=18, **{"skill.medicine": 3})
    reply = p.do(roll="skill.medicine", who="ana", dc=13, dice=[die])
    assert (reply["total"], reply["success"]) == (die + 3, success)


@pytest.mark.parametrize(
    ("total", "natural", "hit"),
    [(14, None, False), (15, None, True), (5, 20, True), (25, 1, False)],
)
def test_an_attack_hits(total, natural, hit):
    assert party(ac=15).event("attack", total=total, natural=natural)["event"]["hit"] is hit


def test_reaching_zero_prompts_once_and_knocks_nobody_out():
    p = party()
    assert p.event("damage", amount=9)["prompts"] == []
    reply = p.event("damage", amount=4)
    assert "0 hit points" in said(reply)
    assert (reply["event"]["hp_before"], reply["event"]["excess"]) == (1, 3)
    assert (p.value("hp"), p.conditions()) == (0, [])
    assert p.event("damage", amount=1)["prompts"] == []


def test_healing_stops_at_the_maximum():
    p = party(hp=3)
    p.event("heal", amount=50)
    assert p.value("hp") == 10


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 10)])
def test_a_long_rest_restores_anyone_above_zero(before, after):
    p = party(hp=before)
    p.do(event="long_rest")
    assert p.value("hp") == after


@pytest.mark.parametrize(
    ("step", "seconds"),
    [
        ({"event": "round"}, 6),
        ({"event": "short_rest"}, 3600),
        ({"event": "long_rest"}, 8 * 3600),
        ({"event": "wait", "rounds": 1, "minutes": 1, "hours": 0.5, "days": 1}, 88266),
    ],
)
def test_time_passes_once_for_the_whole_party(step, seconds):
    p = party()
    p.add("bo")
    p.do(**step)
    assert p.do(show="bo")["clock"] == seconds


def test_damage_dealt_comes_before_damage_taken(homebrew):
    p = homebrew("""
        conditions:
          feeble: {duration: 1 day, effects: {affects: damage_dealt, multiply: 1/2}}
          tender: {duration: 1 day, effects: {affects: damage_taken, add: 3}}
    """)
    p.add("bo")
    p.do(inflict="feeble", who="bo")
    p.do(inflict="tender", who="ana")
    assert p.event("damage", amount=5, by="bo")["event"]["amount"] == 5
    assert p.event("damage", amount=1, by="bo")["event"]["amount"] == 0
    assert p.value("hp") == 5
