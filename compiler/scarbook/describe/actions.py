"""Actions, as instructions."""

from __future__ import annotations

import re
from collections.abc import Callable

from scarbook.describe import amounts, clauses, grammar, selectors
from scarbook.describe.amounts import amount, filled, is_notation, opposite
from scarbook.describe.markup import (
    CONDITIONAL,
    SENTENCES,
    Data,
    Item,
    clean,
    inline,
    sentence,
    under,
)
from scarbook.describe.scene import Scene, wording
from scarbook.lower.kinds import Tree, subtrees

END = {"op": "end"}
_BLANK = re.compile(r"\{([^{}]*)\}( ?)")


def steps(actions: list[Data], scene: Scene) -> list[Item]:
    return [item for action in actions for item in _WORDERS[action["op"]](action, scene)]


def _inflict(action: Data, scene: Scene) -> list[Item]:
    what, stage = action["condition"], action["stage"]
    model, text = None, amount(what, scene, "conditions")
    if type(what) is str:
        model = scene.table["conditions"][what]
    elif what and what[0] == "fitting":
        model = scene.table["tags"][what[1]]
    inner, details = scene.about(model), []
    if model and model["again"] == "worsen" and model["stages"]:
        text = (
            f"{stages_of(stage or 1, scene)} of {text}"
            if type(stage) is not list or is_notation(stage)
            else f"stages of {text} equal to {amount(stage, scene)}"
        )
    elif type(stage) is int and (name := inner.stage_name(stage)):
        if type(what) is str:
            details.append(name)
        else:
            text = f"the {name} {text.removeprefix('the ')}"
    elif stage is not None:
        text += (
            f" at {'stage' if is_notation(stage) else 'a stage equal to'} {amount(stage, scene)}"
        )
    if variant := action["variant"]:
        details.append(inner.variants[variant - 1] or f"form {variant}")
    for name, start in action["vars"].items():
        var = inner.vars[name]
        details.append(f"{clean(var['name'])}: {clauses.typed(var, start, scene)}")
    text += f" ({'; '.join(details)})" if details else ""
    if action["duration"] is not None:
        text += " for " + (
            amount(action["duration"], scene) if action["duration"] else "an instant"
        )
    if penalties := action["penalties"]:
        given = amount(penalties, scene, "penalties")
        text += ", with " + (re.sub("^the ", "any ", given) if penalties[0] == "event" else given)
    return [Item(scene.does("gain " + text))]


def stages_of(count: Tree, scene: Scene) -> str:
    if is_notation(count):
        return f"{amount(count, scene)} stage{'s' * (count != 1)}"
    return f"a number of stages equal to {amount(count, scene)}"


def _each(action: Data, scene: Scene) -> list[Item]:
    chosen, pick, do = action["select"], action["pick"], action["do"]
    if not chosen:
        return []
    what, inner = selectors.selected(chosen, pick, scene), selectors.within(chosen, scene)
    if do == [END]:
        return [
            Item(
                f"remove {what}"
                if what.startswith(("all ", scene.owned("")))
                else scene.does(f"lose {what}")
            )
        ]
    if len(do) == 1 and do[0].get("kind") == "stage" and do[0]["relative"]:
        less = opposite(do[0]["value"])
        by = stages_of(less or do[0]["value"], inner)
        return [Item(f"{'worsen' if less is None else 'improve'} {what} by {by}")]
    if pick == "all" and not selectors.is_single(chosen, scene):
        what = "each of " + what[4:] if what.startswith("all ") else "each case of " + what
    body = steps(do, inner)
    return [under("for " + what, body)] if body else []


def restaged(action: Data, scene: Scene) -> str:
    """What a change of stage does to `it`."""
    value, now, last = action["value"], scene.stage, len(scene.stages)
    new = None
    if type(value) is int and not (action["relative"] and now is None):
        new = value + (now or 0) * action["relative"]
    if new is not None:
        name = scene.stage_name(min(new, last))
        return (
            "ends"
            if new < 1
            else f"becomes {name}"
            if name
            else f"goes to stage {min(new, last or new)}"
        )
    if not action["relative"]:
        return f"goes to a stage equal to {amount(value, scene)}"
    less = opposite(value)
    if (
        less is None
        and type(value) is list
        and any(type(n) is int and n < 0 or n == "-" for t in subtrees(value) for n in t)
    ):
        return f"changes stage by {amount(value, scene)}"
    return f"{'worsens' if less is None else 'improves'} by {stages_of(less or value, scene)}"


def _set(action: Data, scene: Scene) -> list[Item]:
    kind, name, value = action["kind"], action["name"], action["value"]
    if kind == "stage":
        return [Item("it " + restaged(action, scene))]
    target = [kind, name]
    noun = amount(target, scene)
    if type(value) is bool:
        return [Item("from now on, " + clauses.clause(target, scene, value), CONDITIONAL)]
    if noun.startswith("whether "):
        return [
            Item(f"from now on, {noun[8:]} only if {clauses.clause(value, scene)}", CONDITIONAL)
        ]
    if action["relative"]:
        less = opposite(value)
        return [
            Item(
                f"{'increase' if less is None else 'reduce'} {noun} by {amount(less or value, scene)}"
            )
        ]
    words = clauses.choice(target, value, scene)
    if kind != "let":
        return [Item(f"set {noun} to {words}")]
    if any(node[0] == "dice" for node in subtrees(value)):
        return [Item(f"roll {words} for {noun}")]
    if words.startswith("whether "):
        return [Item(f"{clauses.clause(target, scene)} if {words[8:]}", CONDITIONAL)]
    return [Item(f"let {noun} be {words}", CONDITIONAL)]


def _raise(action: Data, scene: Scene) -> list[Item]:
    event = scene.table["events"][action["event"]]
    declared = event["fields"]
    given = {n: tree for n, tree in action["fields"].items() if n in declared and tree is not None}
    sizes = []

    def fill(blank: re.Match[str]) -> str:
        name = blank[1]
        if name not in given:
            default = declared.get(name, {}).get("default")
            return (
                "" if default is None else clauses.typed(declared[name], default, scene) + blank[2]
            )
        tree, is_number = given[name], declared[name]["type"] in ("number", "decimal")
        before_noun = bool(blank[2]) and declared[name]["type"] not in ("condition", "character")
        if before_noun and not is_notation(tree):
            if is_number:
                sizes.append(" equal to " + amount(given.pop(name), scene))
            return ""
        return clauses.typed(declared[name], given.pop(name), scene) + blank[2]

    if phrase := wording(event, "do"):
        first, comma, rest = (
            _BLANK.sub(fill, p) for p in clauses.naming(event, phrase).partition(", ")
        )
        text = first.rstrip(" ") + " and".join(sizes) + comma + rest
    else:
        text = "face " + scene.name("events", event["id"])
    details = [
        f"{clean(declared[name]['name'])}: {clauses.typed(declared[name], tree, scene)}"
        for name, tree in given.items()
    ]
    return [Item(scene.does(text + (f" ({'; '.join(details)})" if details else "")))]


def roll(ids: list[str], dc: Tree, scene: Scene, many: bool = False) -> str:
    """`DC 13 Constitution check`, without its article."""
    names, is_under = scene.rolls(ids, "or", many), scene.table["rolls"][ids[0]]["under"]
    if dc is None:
        return names
    if is_under:
        return f"{names} (at or under {amount(dc, scene)})"
    return f"DC {dc} {names}" if type(dc) is int else f"{names} against a DC of {amount(dc, scene)}"


def _check(action: Data, scene: Scene) -> list[Item]:
    text = scene.does("make " + grammar.a(roll([action["roll"]], action["dc"], scene)))
    success, failure = steps(action["success"], scene), steps(action["failure"], scene)
    if action["success"] == [END]:
        text, success = text + " to end it", []
    return [outcomes(text, success, failure)]


def outcomes(text: str, success: list[Item], failure: list[Item]) -> Item:
    branches = [
        under("on a " + word, items)
        for word, items in (("success", success), ("failure", failure))
        if items
    ]
    if any(branch.children for branch in branches):
        return Item(text + ":", SENTENCES, branches)
    if not branches:
        return Item(text)
    return Item(" ".join([text + ".", *(sentence(b.text) for b in branches)]), SENTENCES)


def _if(action: Data, scene: Scene) -> list[Item]:
    test = clauses.settled(action["test"], scene)
    then, otherwise = steps(action["then"], scene), steps(action["otherwise"], scene)
    if type(test) is bool:
        return then if test else otherwise
    if not then:
        return [under(clauses.proviso(["not", test], scene), otherwise)] if otherwise else []
    if not otherwise:
        return [under(clauses.proviso(test, scene), then)]
    first = under("if " + clauses.clause(test, scene), then)
    if [inner["op"] for inner in action["otherwise"]] == ["if"] and otherwise[0].text.startswith(
        ("if ", "unless ")
    ):
        return [
            first,
            otherwise[0]._replace(text="otherwise, " + otherwise[0].text),
            *otherwise[1:],
        ]
    return [first, under("otherwise", otherwise)]


def _repeat(action: Data, scene: Scene) -> list[Item]:
    times, body = amount(action["times"], scene), steps(action["do"], scene)
    times = (
        f"{times} times" if is_notation(action["times"]) else f"a number of times equal to {times}"
    )
    if len(body) == 1 and (text := inline(body)):
        return [Item(f"{text}, {times}", CONDITIONAL)]
    return [Item(f"do this {times}:", SENTENCES, body)] if body else []


def _as(action: Data, scene: Scene) -> list[Item]:
    return steps(action["do"], scene.turned_to(amount(action["who"], scene)))


def _table(action: Data, scene: Scene) -> list[Item]:
    name, add = scene.name("tables", action["table"]), action["add"]
    if action["value"] is not None:
        total = ["+", action["value"], add] if add else action["value"]
        return [Item(scene.does(f"look up {amount(total, scene)} on {name}"))]
    text = ("roll on " if scene.table["tables"][action["table"]]["rolled"] else "consult ") + name
    if add:
        less = opposite(add)
        text += f", {'adding' if less is None else 'subtracting'} {amount(less or add, scene)}"
    return [Item(scene.does(text))]


def _choose(action: Data, scene: Scene) -> list[Item]:
    answers = []
    for answer in action["answers"]:
        body = steps(answer["do"], scene) or [Item("nothing happens")]
        text = inline(body, SENTENCES)
        name = amounts.word(answer["name"])
        answers.append(Item(f"{name}: {text}") if text else Item(name + ":", SENTENCES, body))
    return [
        Item(f"{scene.does('choose')}: “{filled(action['question'], scene)}”", SENTENCES, answers)
    ]


def _on_list(phrase: str) -> Callable[[Data, Scene], list[Item]]:
    def worder(action: Data, scene: Scene) -> list[Item]:
        what = amount(action.get("condition"), scene, "conditions")
        return [
            Item(scene.does(phrase.format(list=scene.name("slots", action["slots"]), what=what)))
        ]

    return worder


_WORDERS: dict[str, Callable[[Data, Scene], list[Item]]] = {
    "inflict": _inflict,
    "each": _each,
    "end": lambda action, scene: [Item("it ends")],
    "set": _set,
    "raise": _raise,
    "check": _check,
    "if": _if,
    "repeat": _repeat,
    "as": _as,
    "table": _table,
    "choose": _choose,
    "tell": lambda action, scene: [Item(f"tell the GM: “{filled(action['text'], scene)}”")],
    "refuse": lambda action, scene: [Item(f"it is not allowed: “{filled(action['text'], scene)}”")],
    "fill": _on_list("mark {what} on your {list}"),
    "draw": _on_list("roll on your {list}"),
    "empty": _on_list("empty your {list}"),
}
