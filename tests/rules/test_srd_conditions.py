import pytest

from support import Party, compiled, said

TABLE = compiled("srd-conditions").table


def test_there_are_fifteen_and_the_notice_travels_with_them():
    assert sum("standard" in c["tags"] for c in TABLE["conditions"].values()) == 15
    assert TABLE["packs"][-1]["notice"].startswith("This work includes material taken from")


@pytest.mark.parametrize(
    ("id", "attack", "attacked", "dex_save", "speed"),
    [
        ("blinded", "disadvantage", "advantage", "normal", 30),
        ("charmed", "normal", "normal", "normal", 30),
        ("deafened", "normal", "normal", "normal", 30),
        ("frightened", "normal", "normal", "normal", 30),
        ("grappled", "normal", "normal", "normal", 0),
        ("incapacitated", "forbid", "normal", "normal", 30),
        ("invisible", "advantage", "disadvantage", "normal", 30),
        ("paralyzed", "forbid", "advantage", "fail", 0),
        ("petrified", "forbid", "advantage", "fail", 0),
        ("poisoned", "disadvantage", "normal", "normal", 30),
        ("prone", "disadvantage", "disadvantage", "normal", 30),
        ("restrained", "disadvantage", "advantage", "disadvantage", 0),
        ("stunned", "forbid", "advantage", "fail", 0),
        ("unconscious", "forbid", "normal", "fail", 0),  # prone as well, and the foe is far off
    ],
)
def test_in_a_fight(id, attack, attacked, dex_save, speed):
    p = Party(TABLE)
    p.add("foe")
    p.do(inflict=id, who="ana")
    assert p.ask("attack", target="foe")["mode"] == attack
    assert p.ask("attack", who="foe", target="ana")["mode"] == attacked
    assert (p.ask("save.dex")["mode"], p.value("speed")) == (dex_save, speed)


def test_the_charmed_will_not_attack_the_charmer():
    p = Party(TABLE)
    p.add("vex")
    p.do(inflict="charmed", who="ana", by="vex")
    assert "cannot make that attack" in p.refused(roll="attack", who="ana", target="vex")
    assert "will not harm" in p.refused(event="damage", who="vex", by="ana", amount=1)


def test_stone_resists_damage_and_poison():
    p = Party(TABLE)
    p.do(inflict="petrified", who="ana")
    assert "immune" in said(p.do(inflict="poisoned", who="ana"), "log")
    assert [p.value("damage_taken", amount=9, type=t) for t in ("fire", "poison")] == [4, 0]


def test_the_sixth_level_of_exhaustion_kills():
    p = Party(TABLE)
    for _ in range(6):
        assert not p.has("dead")
        p.do(inflict="exhaustion", who="ana")
    assert p.has("dead")
