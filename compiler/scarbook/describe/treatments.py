"""Treatments."""

from __future__ import annotations

from scarbook.describe import actions, clauses, grammar, selectors
from scarbook.describe.amounts import amount
from scarbook.describe.markup import SENTENCES, Data, Item, lines, plain, sentence, under
from scarbook.describe.occasions import every, when
from scarbook.describe.scene import Scene


def _at_bedside(treatment: Data, scene: Scene) -> Scene:
    scene = scene._replace(who="the patient", target="the patient", other="the healer")
    return selectors.within(treatment["treats"], scene)


def _challenge(treatment: Data) -> str:
    if treatment["successes"] == treatment["failures"] == 1:
        return ""
    successes = grammar.counted(treatment["successes"], "success")
    return f"{successes} before {grammar.counted(treatment['failures'], 'failure')}"


def terms(treatment: Data, scene: Scene) -> str:
    """What it takes, in brief, for the conditions that it treats."""
    scene, found, challenge = _at_bedside(treatment, scene), [], _challenge(treatment)
    if treatment["checks"]:
        found += [actions.roll(treatment["checks"], treatment["dc"], scene), challenge]
    if treatment["time"] is not None:
        found.append(amount(treatment["time"], scene) + " a roll" * bool(challenge))
    found.append(clauses.proviso(treatment["requires"], scene) if treatment["requires"] else "")
    return ", ".join(filter(None, found))


def treatment(entry: Data, scene: Scene) -> list[Data]:
    scene, challenge = _at_bedside(entry, scene), _challenge(entry)
    requires, retry = clauses.clause(entry["requires"], scene), _retry(entry, scene)
    if type(entry["requires"]) is bool:
        requires = "it is switched on" if not entry["requires"] else ""
    entry["requires_text"], entry["retry_text"] = plain(requires), plain(" ".join(retry))
    texts = ["treats " + selectors.selected(entry["treats"], entry["pick"], scene)]
    texts += ["only possible when " + requires] if requires else []
    if entry["checks"]:
        roll = actions.roll(entry["checks"], entry["dc"], scene, many=bool(challenge))
        text = f"{roll}, and needs {challenge}" if challenge else grammar.a(roll)
        texts.append(
            f"the healer makes {text}" + ", whichever is their best" * (len(entry["checks"]) > 1)
        )
    if entry["time"] is not None:
        texts.append(f"{'each roll ' * bool(challenge)}takes {amount(entry['time'], scene)}")
    items = [Item(text) for text in texts]
    success = actions.steps(entry["success"], scene)
    if entry["success"] == [actions.END]:
        success = [Item(f"{'they are' if entry['pick'] == 'all' else 'it is'} removed")]
    if success and entry["checks"]:
        items.append(under("on a success", success, SENTENCES))
    elif success:
        items.append(under("with no roll", success, SENTENCES))
    if failure := actions.steps(entry["failure"], scene):
        items.append(under("on a failure", failure, SENTENCES))
    return lines("rule", [*items, *map(Item, retry)])


def _retry(entry: Data, scene: Scene) -> list[str]:
    found = []
    if entry["once_every"] is not None:
        found.append(f"it can be tried only once {every(entry['once_every'], scene)}")
    if retry := entry["retry"]:
        wait = "" if retry["after"] is None else " for " + amount(retry["after"], scene)
        for key in retry["until"]:
            section, _, id = key.partition(".")
            if section == "slots":
                wait = f" until {scene.owned(scene.source(key))} is emptied"
            else:
                wait = " " + _until(when(scene.table[section][id]), scene)
        found.append(f"a healer who fails cannot try again{wait or ' on that condition'}")
    return [sentence(text) for text in found]


def _until(phrase: str, scene: Scene) -> str:
    word, _, rest = phrase.partition(" ")
    if word == "after" and rest.startswith("a "):
        return f"until after {scene.owned('next ' + rest[2:])}"
    return "until " + scene.retold(rest if word in ("when", "at", "on") else phrase)
