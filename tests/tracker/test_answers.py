"""The tracker's Python, tapped as the page would tap it."""

import json
from random import Random

import pytest

from scarbook.compiler import compile_packs
from scarbook.tracker import Tracker
from support import BOTH, PACKS, ROOT, compiled, write_pack


class Phone:
    def __init__(self, result, **stored):
        self.tracker = Tracker(result.json().decode(), '{"conditions.puncture": "rule.html"}')
        self.stored, self.screen = stored, None
        self.send({"do": "open", **stored})

    def send(self, request):
        self.answer = json.loads(self.tracker.answer(json.dumps(request)))
        self.screen = self.answer.get("screen", self.screen)
        self.stored = self.answer.get("stored", self.stored)
        if "refusal" not in self.answer:
            self.dialog = self.answer.get("dialog")
        return self.answer

    def event(self, id, who=None, dice=None, **fields):
        step = {"verb": "event", "id": id, "who": who, "dice": dice, "named": {"fields": fields}}
        return self.send({"do": "step", "step": step})

    def buttons(self):
        if self.dialog:
            return [*self.dialog["faces"], *self.dialog["choices"]]
        return [*self.screen["actions"], self.screen["add"], *self.screen["settings"]]

    def tap(self, label):
        return self.send(next(b["request"] for b in self.buttons() if b["label"].startswith(label)))

    def submit(self, typed=()):
        boxes = {box["key"]: box["value"] for box in self.dialog["fields"]}
        assert dict(typed).keys() <= boxes.keys()
        given = {key: item if type(item) is list else [item] for key, item in dict(typed).items()}
        return self.send(self.dialog["submit"]["request"] | {"typed": boxes | given})

    def add(self, name, **sheet):
        self.tap("Add")
        self.submit({"add": name} | {f"sheet/{id}": str(item) for id, item in sheet.items()})

    def hit(self, amount, type="piercing"):
        self.tap("Damage")
        return self.submit({"amount": str(amount), "type": type})

    @property
    def panel(self):
        return self.screen["character"]

    @property
    def gauges(self):
        return {gauge["name"]: gauge["text"] for gauge in self.panel["gauges"]}

    @property
    def conditions(self):
        return [card["name"] for card in self.panel["conditions"]]


@pytest.fixture
def phone():
    phone = Phone(compiled(*BOTH))
    phone.add("mira", max_hp=20, level=3)
    return phone


def test_the_common_things_are_at_hand(phone):
    labels = {button["label"] for button in phone.screen["actions"]}
    assert labels >= {"Damage", "Attack", "Heal", "Long rest", "Sleep", "Treat", "Undo"}


def test_a_hit_shows_in_the_gauges_the_list_the_conditions_and_the_rolls(phone):
    phone.hit(8)
    assert (phone.gauges["Hit points"], phone.gauges["Strain"]) == ("12/20", "0/3")
    (card,) = phone.panel["conditions"]
    assert (card["name"], card["url"]) == ("Puncture (Major)", "rule.html")
    assert card["now"][0] == "−1 to attacks." and "long rest" in card["next"][0]
    assert phone.panel["lists"][0]["slots"][0]["name"] == "Infection"
    attack = next(row for row in phone.panel["rolls"] if row["reasons"])
    assert attack["text"] == "−1" and "Puncture" in attack["reasons"][0]


def test_one_blow_can_be_of_two_types(phone):
    phone.tap("Damage")
    blow = {"amount": "1", "type": "slashing", "second part/amount": "2"}
    assert phone.submit(blow)["refusal"]["field"] == "second part/type"
    phone.submit(blow | {"second part/type": "poison"})
    assert phone.gauges["Hit points"] == "17/20"
    assert [slot["name"] for slot in phone.panel["lists"][0]["slots"] if slot] == ["Illness"]


@pytest.mark.parametrize("duration", ["1d4 hours", "until the end of your next turn"])
def test_a_condition_can_be_given_for_a_while(phone, duration):
    for label in ("More", "Give a condition", "Illness"):
        phone.tap(label)
    phone.submit({"duration": duration})
    assert phone.panel["conditions"][0]["next"][0].startswith("Illness ends")


def test_several_monsters_are_added_at_once(phone):
    phone.tap("Add")
    assert phone.submit()["refusal"]["field"] == "add"
    assert phone.submit({"add": "orc", "count": "0"})["refusal"]
    phone.submit({"add": "orc", "count": "2"})
    assert [member["title"] for member in phone.screen["party"]] == ["Mira", "Orc1", "Orc2"]


def test_a_caution_is_shown(phone):
    phone.tap("More")
    phone.tap("Wait")
    phone.submit({"days": "2"})
    assert "slept" in " ".join(phone.screen["latest"])


def test_rare_fields_are_folded_away(phone):
    phone.tap("Damage")
    shown = [box["key"] for box in phone.dialog["fields"] if not box["rare"]]
    assert shown == ["amount", "type", "area"]


@pytest.mark.parametrize("typed", ["", "lots", "-3"])
def test_a_refusal_points_at_its_field_and_stores_nothing(phone, typed):
    answer = phone.hit(typed)
    assert (answer["refusal"]["field"], "stored" in answer) == ("amount", False)


def test_a_prompt_insists_until_it_is_noted_even_after_a_reload(phone):
    phone.hit(13)
    again = Phone(compiled(*BOTH), **phone.stored)
    assert again.dialog["insists"] and "Lethal" in again.dialog["lines"][0]
    again.submit()
    assert Phone(compiled(*BOTH), **again.stored).dialog is None


def test_only_possible_treatments_are_offered(phone):
    phone.tap("Treat")
    assert phone.dialog["choices"] == []
    phone.send({"do": "show"})
    phone.hit(1)
    phone.tap("Roll real dice")
    phone.tap("Treat")
    assert [button["label"] for button in phone.dialog["choices"]] == ["Tend"]
    phone.tap("Tend")
    phone.submit()
    assert "d20" in phone.dialog["name"]
    phone.tap("1")
    phone.tap("Treat")
    assert phone.dialog["choices"] == []


def test_a_cancelled_question_changes_nothing(phone):
    phone.hit(1)
    phone.tap("Roll real dice")
    before = phone.stored
    phone.tap("Sleep")
    phone.tap("Cancel")
    assert (phone.stored, phone.dialog, phone.conditions) == (before, None, [])
    phone.tap("Sleep")
    phone.tap("1")
    assert phone.conditions == ["Infection"]


def test_undo_redo_and_overrides(phone):
    phone.hit(8)
    phone.tap("Undo")
    assert phone.conditions == []
    phone.tap("Redo")
    phone.send(phone.panel["gauges"][0]["request"])
    phone.submit({"set/hp": "+3"})
    phone.send(phone.panel["conditions"][0]["request"])
    phone.submit({"stage": "1"})
    assert (phone.gauges["Hit points"], phone.conditions) == ("15/20", ["Puncture (Minor)"])
    assert phone.panel["conditions"][0]["now"] == ["−1 to attacks."]
    phone.send(phone.panel["conditions"][0]["request"])
    phone.tap("End it")
    assert phone.conditions == []


def test_a_fact_is_a_switch(phone):
    phone.send(phone.panel["facts"][0]["request"])
    assert phone.panel["facts"][0]["on"]
    phone.send(phone.panel["facts"][0]["request"])
    assert not phone.panel["facts"][0]["on"]


def test_a_fight_has_an_order_and_an_attacker(phone):
    phone.add("orc")
    phone.tap("More")
    phone.tap("Order of turns")
    phone.submit({"scores/mira": "3", "scores/orc": "15"})
    assert [(m["title"], m["up"]) for m in phone.screen["party"]] == [("Orc", 1), ("Mira", 0)]
    phone.send(phone.screen["party"][1]["request"])
    phone.tap("Damage")
    assert next(box["value"] for box in phone.dialog["fields"] if box["key"] == "by") == ["orc"]
    phone.send({"do": "show"})
    phone.tap("Next turn")
    assert [member["up"] for member in phone.screen["party"]] == [False, True]


def test_an_attack_comes_with_its_damage_if_it_hits(phone):
    for total, left in (("5", "20/20"), ("15", "17/20")):
        phone.tap("Attack")
        phone.submit({"total": total, "then/amount": "3", "then/type": "fire"})
        assert phone.gauges["Hit points"] == left
    phone.tap("Attack")
    assert phone.submit({"total": "15", "then/type": "fire"})["refusal"]["field"] == "then/amount"


def test_a_summary_has_its_details_a_tap_away(phone):
    assert phone.screen["details"] is None
    phone.event("travel", days=7)
    assert "details" not in " ".join(phone.screen["latest"])
    phone.send(phone.screen["details"]["request"])
    assert phone.dialog["lines"].count("Mira falls asleep.") == 7


def test_hints_name_what_to_tap(phone):
    phone.tap("More")
    phone.tap("Order of turns")
    phone.submit()
    phone.add("orc")
    assert "“Order of turns” gives them a place" in phone.screen["latest"][-1]


def test_what_the_rules_keep_count_of_is_shown_but_not_asked_for():
    phone = Phone(compiled("srd-combat"))
    phone.tap("Add")
    rare = {box["key"]: box["rare"] for box in phone.dialog["fields"]}
    assert (rare["sheet/next_rest"], rare["sheet/speed"]) == (True, False)
    phone.submit({"add": "mira", "sheet/max_hp": "5"})
    for _ in range(2):
        phone.event("damage", ["mira"], amount=4)
    phone.event("damage", ["mira"], amount=1)
    assert "Failures: 1." in phone.panel["conditions"][0]["now"]


def test_a_death_in_the_night_cannot_be_missed():
    phone = Phone(compiled(*BOTH, "srd-combat"))
    phone.add("mira", max_hp=20)
    phone.hit(10)
    phone.hit(10)
    assert phone.conditions[0] == "Dying"
    phone.event("wait", hours=1, dice=[10, 10, 2, 2, 2])
    assert phone.dialog["lines"][-1] == "Mira has failed three death saves, and dies."
    assert phone.screen["party"][0]["summary"].startswith("0/20 · Dead")
    phone.submit()
    phone.tap("Undo")
    assert phone.screen["latest"][0].startswith("Took back “Time passes")


def test_a_game_with_no_events_has_its_rolls_at_hand():
    phone = Phone(compiled(PACKS / "mechanics" / "28-deep-space-nerves.yaml"))
    phone.add("ana")
    assert phone.screen["actions"][0]["request"]["id"] == "test.fear"
    assert [row["text"] for row in phone.panel["rolls"]] == ["0", "30", "+0"]
    phone.tap("More")
    phone.tap("Order of turns")
    assert phone.submit()["refusal"]["field"] == "scores/ana"


def test_a_game_carries_over_to_edited_rules_when_the_player_says_so(tmp_path):
    def rules(most):
        return compile_packs(write_pack(tmp_path, f"values: {{gold: {{default: 0, max: {most}}}}}"))

    def gold(phone):
        return next(row["text"] for row in phone.panel["sheet"] if row["name"] == "Gold")

    before = Phone(rules(1000))
    before.add("mira", gold=750)
    after = Phone(rules(10), **before.stored)
    assert "750" in after.dialog["lines"][0] and "stored" not in after.answer
    after.tap("Apply now")
    assert gold(after) == "10"
    mended = Phone(rules(1000), **after.stored)
    mended.send({"do": "undo"})
    assert gold(mended) == "750"


def test_a_deleted_value_is_pointed_out_until_it_is_dropped(tmp_path):
    before = Phone(compile_packs(write_pack(tmp_path, "values: {gold: 0}")))
    before.add("mira", gold=750)
    edited = compile_packs(write_pack(tmp_path, ""))
    after = Phone(edited, **before.stored)
    assert "`gold`" in after.dialog["lines"][0]
    after.tap("Drop them")
    assert not Phone(edited, **after.stored).dialog


def test_a_save_file_of_plays_first_format_is_imported_with_its_history():
    stored = ROOT / "tests" / "stored" / "format-1"
    tracker = Tracker((stored / "rules.json").read_text(encoding="utf-8"), "{}")
    request = {"do": "replace", "save": (stored / "play.json").read_text(encoding="utf-8")}
    screen = json.loads(tracker.answer(json.dumps(request)))["screen"]
    assert (screen["character"]["title"], screen["history"][0]["title"]) == ("Ana", "wait 5 hours")


@pytest.mark.parametrize("text", ["", "[]", '{"scarbook_play": 99}', "[" * 100_000])
def test_a_bad_file_is_refused_and_the_game_goes_on(phone, text):
    answer = phone.send({"do": "replace", "save": text})
    assert answer.keys() == {"dialog"}
    assert phone.send({"do": "show"})["screen"]["character"]["title"] == "Mira"


def test_a_stored_game_that_does_not_open_is_never_written_over_by_a_step(phone):
    fewer = Phone(compiled("lingering-effects"), **phone.stored)
    assert "strain-and-wounds" in fewer.dialog["lines"][0]
    assert fewer.send({"do": "step", "step": {"verb": "add", "who": ["bo"]}}).keys() == {"dialog"}
    fewer.tap("Carry on")
    assert fewer.panel["title"] == "Mira"


def requests_in(item):
    if isinstance(item, dict):
        yield from [item["request"]] if item.get("request") else []
        item = list(item.values())
    if isinstance(item, list):
        for each in item:
            yield from requests_in(each)


def typed_at_random(box, chance):
    if box["kind"] == "flag":
        return chance.choice([[], ["yes"]])
    if box["options"]:
        return [chance.choice(box["options"])[0]]
    return [chance.choice(["1", "3", "12", "1d4", "bo", "2 hours"])]


EVERY = [BOTH, *((path,) for path in sorted((PACKS / "mechanics").glob("*.yaml")))]


@pytest.mark.parametrize("packs", EVERY, ids=lambda packs: getattr(packs[0], "stem", "bundled"))
def test_any_pack_can_be_tapped_at_random_and_reopened_as_it_was(packs):
    chance, phone = Random(1), Phone(compiled(*packs))
    phone.add("ana")
    phone.add("bo")
    for _ in range(300 if packs is BOTH else 40):
        offered = phone.dialog or chance.choice([phone.screen["actions"], phone.screen])
        request = chance.choice([*requests_in(offered), {"do": "cancel"}])
        boxes = phone.dialog["fields"] if phone.dialog else []
        if boxes and request == phone.dialog["submit"]["request"]:
            wanted = (box for box in boxes if chance.random() < (0.1 if box["rare"] else 0.8))
            phone.submit({box["key"]: typed_at_random(box, chance) for box in wanted})
        else:
            phone.send(request)
    reopened = Phone(compiled(*packs), **phone.stored)
    shown = {"do": "show", "who": reopened.stored["kept"]["who"]}
    unkept = {"details": None}  # only a summary is stored
    assert reopened.send(shown)["screen"] | unkept == phone.send(shown)["screen"] | unkept


def test_a_card_says_just_what_a_multiplier_does_not_stack_with(phone):
    phone.hit(8)
    said = phone.panel["conditions"][0]["now"][1]
    assert said.endswith("(if several penalties change your speed, use only the worst).")
