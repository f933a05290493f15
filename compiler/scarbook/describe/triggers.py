"""Triggers, as sentences."""

from __future__ import annotations

from scarbook.describe import actions, clauses, grammar
from scarbook.describe.markup import SENTENCES, SIMPLE, Data, Item, under
from scarbook.describe.occasions import occasion
from scarbook.describe.scene import Scene


def trigger_items(trigger: Data, scene: Scene) -> list[Item]:
    """One item, or none for a trigger that can do nothing."""
    test, do = clauses.settled(trigger["when"], scene), trigger["do"]
    if len(do) == 1 and do[0]["op"] == "if" and not do[0]["otherwise"]:
        test, do = clauses.all_of([test, clauses.settled(do[0]["test"], scene)]), do[0]["then"]
    if test is False or not do:
        return []
    text, test, scene = occasion(trigger, test, scene)
    proviso = clauses.proviso(test, scene)
    if do == [actions.END] and trigger["on"] != "every":
        return [Item(f"ends {text}{', ' * bool(proviso)}{proviso}")]
    if [action["op"] for action in do] == ["refuse"] and text.startswith("when you "):
        deed = text.removeprefix("when you ")
        deed = "be " + deed[4:] if deed.startswith("are ") else deed
        return [Item(f"you cannot {deed} {proviso}".rstrip(" "))]
    if trigger["recovery"]:
        text = (
            "after each " + text[8:] if text.startswith("after a ") and " or " not in text else text
        )
        body = [_recovery(do[0], trigger["recovery"], scene)]
    else:
        body = actions.steps(do, scene)
    if not body:
        return []
    if proviso:
        most = SIMPLE if body[0].text.startswith(("if ", "unless ")) else SENTENCES
        return [under(f"{text}, {proviso}", body, most)]
    return [under(text, body, SENTENCES)]


def _recovery(check: Data, recovery: Data, scene: Scene) -> Item:
    text = "make " + grammar.a(actions.roll([check["roll"]], check["dc"], scene))
    if recovery["successes"] == 1:
        text += " to end it"
    else:
        text += f"; {recovery['successes']} successes{' in a row' * recovery['in_a_row']} end it"
    # Where successes must be in a row, the first thing that a failure does is to restart the count.
    return actions.outcomes(
        text, [], actions.steps(check["failure"][recovery["in_a_row"] :], scene)
    )
