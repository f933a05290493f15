"""Lines as a game master types them, and the steps that they stand for."""

import pytest

from scarbook.play.commands.menu import Menu
from scarbook.play.commands.reading import read
from scarbook.play.commands.tokens import split
from scarbook.play.commands.vocabulary import Vocabulary
from scarbook.play.dice import Change, Dice
from scarbook.play.messages import NotDone
from scarbook.runtime import Game
from support import BOTH, compiled, write_pack

THEN, TIMES = "then", "times"
PARTY = ("mira", "bruenor", "Old Tom", "goblin", "goblin 2", "vampire")


def reader(*packs):
    game = Game(compiled(*packs).table, seed=1)
    for name in PARTY:
        game.step({"add": name})
    menu = Menu(Vocabulary(game.table.typed), game)
    return lambda line: written(read(*menu.find(split(line))))


def written(step):
    """As it is sent, but for all of its characters, and with what the session does itself."""
    keys = step.sent(step.dice, step.choices)
    who = step.verb if step.verb in ("add", "dismiss", "show") else "who"
    own = {who: step.who, TIMES: step.times, THEN: step.named.get("then")}
    return keys | {key: item for key, item in own.items() if item is not None}


@pytest.fixture(scope="module")
def step_for():
    return reader(*BOTH, "srd-conditions")


def event(id, *who, **fields):
    return {"event": id, **({"who": list(who)} if who else {}), **fields}


def hit(**fields):
    return event("damage", "mira", amount=8, **fields)


def mira(**keys):
    return {"who": ["mira"], **keys}


BITE = hit(type="piercing", attack="bite", source="zombie")
TWO_TYPES = {"amount": [7, 4], "type": ["slashing", "fire"]}
STRUCK = event("attack", "mira", total=16) | {THEN: {"amount": 8, "type": "piercing"}}
READINGS = {
    "damage mira 8 piercing bite source=zombie": BITE,
    "DAMAGE Mira Zombie Bite 8 Piercing  # ouch": BITE,
    "damage mira 8 type = piercing, source zombie, attack bite": BITE,
    "damage 8 to mira": hit(),
    "damage\tmira\xa0for 8": hit(),
    "event damage mira 8": hit(),
    "damage mira 8 source=“giant spider” leg": hit(source="giant spider", area="leg"),
    'damage mira 8 source="#1, a=b"': hit(source="#1, a=b"),
    "damage mira 8 half speed, ac-1": hit(penalties=["half-speed", "ac-1"]),
    "damage mira dice=3 8": hit(dice=[3]),
    "damage mira 8 by old tom": hit(by="Old Tom"),
    "damage 'old tom' 5": event("damage", "Old Tom", amount=5),
    "damage mira, bruenor 5": event("damage", "mira", "bruenor", amount=5),
    "damage mira and bruenor 5": event("damage", "mira", "bruenor", amount=5),
    "damage everyone 5": event("damage", *PARTY, amount=5),
    "damage goblin 2 5": event("damage", "goblin 2", amount=5),
    'attack "goblin 2" 5': event("attack", "goblin 2", total=5),
    "attack mira 5 natural 1": event("attack", "mira", total=5, natural=1),
    "attack mira −1 2": event("attack", "mira", total=-1, natural=2),
    "heal mira 5 very advanced": event("heal", "mira", amount=5, magic="very-advanced"),
    "wait 3 days": event("wait", days=3),
    "wait 90 minutes": event("wait", minutes=90),
    "wait 2 weeks": event("wait", days=14),
    "wait 30 seconds": event("wait", minutes=0.5),
    "wait an hour": event("wait", hours=1),
    "wait half an hour": event("wait", hours=0.5),
    "wait two hours": event("wait", hours=2),
    "wait 1.5 hours": event("wait", hours=1.5),
    "wait 1h30m": event("wait", hours=1, minutes=30),
    "wait for 1 hour and 30 minutes": event("wait", hours=1, minutes=30),
    "wait hours 1 minutes 30": event("wait", hours=1, minutes=30),
    "wait days=3 dice=1, 2": event("wait", days=3, dice=[1, 2]),
    "long_rest": event("long_rest"),
    "Long Rest mira bruenor": event("long_rest", "mira", "bruenor"),
    "long-rest dice 1 2 3": event("long_rest", dice=[1, 2, 3]),
    "long_rest dice=3,auto": event("long_rest", dice=[3, "auto"]),
    "long_rest dice": event("long_rest", dice=[]),
    "add ann level=3 con=10 max_hp=20": {
        "add": ["ann"],
        "sheet": {"level": 3, "con": 10, "max_hp": 20},
    },
    "add ann max hp 20 npc": {"add": ["ann"], "sheet": {"max_hp": 20, "npc": True}},
    "add ann dex save=2 arcana +4": {"add": ["ann"], "sheet": {"save.dex": 2, "skill.arcana": 4}},
    'add "Black Ann"': {"add": ["Black Ann"]},
    "add d’Arc": {"add": ["d'Arc"]},
    "add Con": {"add": ["Con"]},
    "dismiss goblin": {"dismiss": ["goblin"]},
    "set mira hp=5": mira(set={"hp": 5}),
    "set mira hp to 5": mira(set={"hp": 5}),
    "set mira 5 hit points": mira(set={"hp": 5}),
    "set mira speed=default has_materials": mira(set={"speed": None, "has_materials": True}),
    "set mira creature in reach no": mira(set={"creature_in_reach": False}),
    "inflict mira major burn": mira(inflict="burn", stage=2),
    "inflict mira acid burn 2 for 2 days": mira(inflict="acid-burn", stage=2, duration={"day": 2}),
    "inflict mira exhaustion 2 days": mira(inflict="exhaustion", duration={"day": 2}),
    "inflict mira fracture leg": mira(inflict="fracture", variant=2),
    "inflict concussion on mira": mira(inflict="concussed"),
    "inflict mira turned undead=ghoul": mira(inflict="turned", vars={"undead": "ghoul"}),
    "inflict mira lost-limb": mira(inflict="lost-limb"),
    "assign mira gash #3 half-speed ac-1": mira(
        assign="gash", instance=3, penalties=["half-speed", "ac-1"]
    ),
    "assign mira gash penalties=none duration=none": mira(
        assign="gash", penalties=[], duration=None
    ),
    "assign mira gash penalties=default": mira(assign="gash", penalties=None),
    "assign mira gash stubborn": mira(assign="gash", vars={"stubborn": True}),
    "remove prone from mira": mira(remove="prone"),
    "remove mira gash #4 # the second": mira(remove="gash", instance=4),
    "treat mira tend by bruenor": mira(treat="tend", by="bruenor"),
    "treat mira first aid": mira(treat="first-aid"),
    "tend mira infection meanwhile": mira(treat="tend", condition="infection", meanwhile=True),
    "meanwhile, treat mira tend": mira(treat="tend", meanwhile=True),
    "surgery mira has_materials": mira(treat="surgery", facts={"has_materials": True}),
    "ask mira attack against bruenor": mira(ask="attack", target="bruenor"),
    "ask mira con": mira(ask="con"),
    "ask mira con save": mira(ask="save.con"),
    "ask mira damage_taken 8 fire": mira(ask="damage_taken", amount=8, type="fire"),
    "roll mira save.con dc 13 dice=3,17": mira(roll="save.con", dc=13, dice=[3, 17]),
    "roll mira medicine": mira(roll="skill.medicine"),
    "show mira": {"show": ["mira"]},
    "old tom": {"show": ["Old Tom"]},
    "dam mi 8 pi bite sou=zombie": BITE,
    "inf mi,br pron": {"inflict": "prone", "who": ["mira", "bruenor"]},
    "damage g2 5": event("damage", "goblin 2", amount=5),
    "roll mi medi adv": mira(roll="skill.medicine", mode="advantage"),
    "damage mira 2d6": event("damage", "mira", amount=Dice.parse("2d6")),
    "damage mira 2D6 + 3 fire": event("damage", "mira", amount=Dice.parse("2d6+3"), type="fire"),
    "wait 1d4 days": event("wait", days=Dice.parse("1d4")),
    "attack mira 23 crit": event("attack", "mira", total=23, natural=20),
    "attack mira 5 nat 1": event("attack", "mira", total=5, natural=1),
    "hit mi 16 8 pi": STRUCK,
    "hit mira 16 for 8 piercing": STRUCK,
    "attack mira 16 8 piercing": STRUCK,
    "attack mira 16 damage 8 piercing": STRUCK,
    "hit mira 16 crit 8 piercing": STRUCK | {"natural": 20},
    "hit mira 8 piercing": hit(type="piercing"),
    "damage mira 7 slashing 4 fire": event("damage", "mira", **TWO_TYPES),
    "damage mira 7 sl + 4 fire": event("damage", "mira", **TWO_TYPES),
    "hit mira 7 slashing, 4 fire": event("damage", "mira", **TWO_TYPES),
    "hit mira 16 7 sl 4 fire": event("attack", "mira", total=16) | {THEN: TWO_TYPES},
    "attack mira by bruenor adv": event("attack", "mira", by="bruenor", mode="advantage"),
    "attack mira damage 8": event("attack", "mira") | {THEN: {"amount": 8}},
    "inflict mira stunned until the end of the giver's next turn": mira(
        inflict="stunned", duration="until the end of the giver's next turn"
    ),
    "inflict mira stunned until start of next turn": mira(
        inflict="stunned", duration="until the start of your next turn"
    ),
    "roll mira death total 12": mira(roll="save.death", total=12),
    "roll mira near misses with 3": mira(table="near-misses", **{"with": 3}),
    "travel 1 week": event("travel", days=7),
    "round x3": event("round") | {TIMES: 3},
    "round 3 times": event("round") | {TIMES: 3},
    "add 3 rats npc": {"add": ["rat1", "rat2", "rat3"], "sheet": {"npc": True}},
    "add two goblins": {"add": ["goblin3", "goblin4"]},
    "add rat x2": {"add": ["rat1", "rat2"]},
    "add ann, bo": {"add": ["ann", "bo"]},
    "set mira level +1": mira(set={"level": Change(1)}),
    "set mira hp=+9": mira(set={"hp": Change(9)}),
    "set mira hp+9": mira(set={"hp": Change(9)}),
    "set mira hp -= 3": mira(set={"hp": Change(3, -1)}),
    "set mira hp -1d4": mira(set={"hp": Change(Dice.parse("1d4"), -1)}),
    "set mira arcana=-1": mira(set={"skill.arcana": -1}),
    "set mira arcana to +2": mira(set={"skill.arcana": 2}),
}
SLIPS = {
    "damge mira 3": "There is no command `damge`. Did you mean `damage`?",
    "damage mria 8": "Did you mean `mira`?",
    "damage mira 8 peircing": "Did you mean `piercing`?",
    "damage mira 8 type=firee": "not `firee`. Did you mean `fire`?",
    "damage mira 8 tpye=fire": "`damage` has no `tpye`. Did you mean `type`?",
    "damage mira 8 claw": "write `source=claw` or `attack=claw`",
    "damage mira 8 source=giant spider": "in quotes",
    "damage mira 8 vampire": "Say what `vampire` is: `source=vampire` or `by=vampire`.",
    "damage mira bruenor 8": "`by=bruenor`. To name several at once, join them with commas.",
    "heal mira bruenor 5": "join them with commas",
    "heal mira 5 bruenor": "join them with commas",
    "treat mira tend bruenor": "`by=bruenor`",
    "damage mira": "AMOUNT is missing",
    "damage mira 8 9": "`9` has no place here",
    "damage mira 8 fire cold": "give each number with its damage type",
    "damage mira 8 amount=9": "give each number with its damage type",
    "heal mira 8 amount=9": "`amount` is given twice",
    "damage mira 8 leg arm": "`area` is `leg` already",
    "damage mira 2.5": "`2.5` is not a whole number",
    "attack mira 1,000": "Write `1,000` without its comma",
    "attack mira 16 +3": "Work out `16 +3`",
    "inflict mira prone, stunned": "one CONDITION at a time",
    "attack goblin 2 5": "Put the name in quotes",
    "attack mira 16 dice=3 17": "`natural=17` or `dice=17`",
    "mira attack 16": "whom it happens to: `attack mira …`",
    "wait 3": "`rounds=3`, `minutes=3`, `hours=3` or `days=3`",
    "wait": "needs a time",
    "wait 10 seconds": "that time fits none",
    "roll mira attack dc=1d4": "takes a whole number",
    "wait 1,5 hours": "Say what `1` is",
    "add Black Ann": "in quotes",
    "add ann con=ten": "`con` takes a whole number, not `ten`",
    "add": "NAME is missing",
    "set mira hp=-3": "To take that off, write `hp -3`",
    "d mira 8": "`d` could be",
    "damage mira 8 f": "`f` could be `fire`, `force` or `fracture`",
    "damage gob 8": "`gob` could be `goblin` or `goblin 2`",
    "hit mira 16 8 peircing": "Did you mean `piercing`?",
    "hit mira": "is missing",
    "attack mira 8 piercing": "AMOUNT is missing",
    "set mira": "needs something to set",
    "set mira has_materials no creature_in_reach": "`no` has no place here",
    "inflict mira prone 2": "`2` has no place here",
    "assign mira gash none": "`penalties=none` or `duration=none`",
    "treat mira": "TREATMENT is missing: `tend`, `counsel`",
    "roll mira con": "`con` could be `save.con` or `check.con`",
    "roll mira save.con 13": "`dc=13`, `total=13`, `natural=13` or `dice=13`",
    'add "Black Ann': "never closed",
    "add \x1b[2Jann": "control character, '\\x1b'",
    "12": "No die or choice is being asked for",
    "wait " + "1 " * 6000: "at most 10,000 characters",
}


@pytest.mark.parametrize("line", READINGS)
def test_a_line_stands_for_its_step(step_for, line):
    assert step_for(line) == READINGS[line]


@pytest.mark.parametrize("line", SLIPS, ids=lambda line: line[:50])
def test_a_slip_or_an_ambiguity_is_named(step_for, line):
    with pytest.raises(NotDone) as slip:
        step_for(line)
    assert SLIPS[line] in str(slip.value)


@pytest.mark.parametrize("pack", ["d20", *BOTH])
def test_a_bite_needs_no_rule_about_bites(pack):
    assert reader(pack)("damage mira 8 piercing bite source=zombie") == BITE


HOMEBREW = """
    pack: {id: voyage}
    units:
      bell: {length: 1}
      watch: {length: 8 bells, plural: watches}
    types:
      weather: [calm, gale]
      mood: [calm, mutinous]
    values:
      dread: {default: 0}
    events:
      sail:
        needs_who: false
        fields:
          leagues: number
          watches: {type: number, optional: true}
          weather: {type: weather, optional: true}
          mood: {type: mood, optional: true}
          at_night: {type: flag, optional: true}
      sight:
        aliases: spot
        fields: {what: text, by: character}
        do:
          - if: event.what in ['kraken', 'ghost ship']
            then: [{change: dread, by: 1}]
      undo: {}
"""


@pytest.fixture(scope="module")
def homebrew(tmp_path_factory):
    return reader(write_pack(tmp_path_factory.mktemp("voyage"), HOMEBREW))


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("sail 3 gale at night", event("sail", leagues=3, weather="gale", at_night=True)),
        ("sail 2 watches 3 leagues", event("sail", leagues=3, watches=2)),
        ("sail 3 leagues for 16 bells", event("sail", leagues=3, watches=2)),
        ("sail 3 leagues 2 watches", event("sail", leagues=3, watches=2)),
        ("spot mira ghost ship goblin", event("sight", "mira", what="ghost-ship", by="goblin")),
        ("sight mira whale by goblin", event("sight", "mira", what="whale", by="goblin")),
        ("event undo mira", event("undo", "mira")),
    ],
)
def test_a_pack_with_no_d20_gets_its_own_commands(homebrew, line, step):
    assert homebrew(line) == step


def test_a_word_of_two_types_is_not_guessed(homebrew):
    with pytest.raises(NotDone, match="`weather=calm` or `mood=calm`"):
        homebrew("sail 3 calm")
    assert homebrew("sail 3 gale calm")["mood"] == "calm"
