"""Rules, and the entries that the rest are written in."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from scarbook.describe import clauses, grammar
from scarbook.describe.actions import steps
from scarbook.describe.amounts import amount, word
from scarbook.describe.markup import SENTENCES, Data, Item, clean, plain, under
from scarbook.describe.occasions import when
from scarbook.describe.scene import Scene
from scarbook.describe.triggers import trigger_items
from scarbook.lower.kinds import Tree, constant, subtrees


def rule(entry: Data, scene: Scene) -> list[Item]:
    if items := trigger_items(entry["trigger"], scene):
        return items
    options = grammar.listing([f"“{scene.name('options', id)}”" for id in entry["options"]])
    if not options:
        return [Item("does nothing")]
    return [Item(f"switched off by the option{'s' * (len(entry['options']) > 1)} {options}")]


def _bounds(entry: Data, scene: Scene) -> str:
    low, high = (None if entry[k] is None else amount(entry[k], scene) for k in ("min", "max"))
    if low and high:
        return f"between {low} and {high}"
    return f"at least {low}" if low else f"at most {high}" if high else ""


def value(entry: Data, scene: Scene) -> list[Item]:
    tree, bounds, is_flag = entry["formula"], _bounds(entry, scene), entry["type"] == "flag"
    if is_flag and type(tree) is list:
        words = "yes if " + clauses.clause(tree, scene)
    else:
        words = amount(tree, scene)
    if entry["kind"] == "derived":
        entry["formula_text"] = plain(words)
        texts = [words if is_flag else "equals " + words]
    elif entry["kind"] == "amount":
        texts = ["an amount that effects can raise or lower"]
    else:
        texts = [f"starts {'as' if is_flag else 'at'} {words}"]
    return [Item(text) for text in texts + ["always " + bounds] * bool(bounds)]


def roll(entry: Data, scene: Scene) -> list[Item]:
    scene = scene._replace(other="the target")
    bonus = amount(entry["bonus"], scene) if entry["bonus"] else "your bonus"
    dc = "the DC" if entry["dc"] is None else amount(entry["dc"], scene)
    text = "roll " + amount(entry["dice"], scene)
    if not entry["adds"]:
        text += f", where the bonus is {bonus}" if entry["bonus"] else ""
    elif not entry["under"]:
        text += f" and add {bonus}"
    if entry["succeeds"] is not None:
        success = clauses.proviso(entry["succeeds"], scene) or "every time"
    elif entry["under"]:
        target = [dc] * (entry["dc"] is not None) + [bonus] * entry["adds"]
        success = f"at or under {' + '.join(target) or dc}"
    else:
        success = f"if the total is at least {dc}"
    texts = [text, "it succeeds " + success]
    if wider := [scene.plural("rolls", id) for id in entry["part_of"]]:
        names = [scene.name("rolls", *pair) for pair in zip(entry["part_of"], wider, strict=True)]
        texts.append(f"whatever affects {grammar.capped(names, 'or')} affects it too")
    return [Item(text) for text in texts]


def event(entry: Data, scene: Scene) -> list[Item]:
    scene, texts = scene.hearing(entry), []
    if entry["first"]:
        texts.append(
            "begins with " + grammar.listing([scene.name("events", id) for id in entry["first"]])
        )
    if (takes := entry["takes"]) is not None:
        is_given = any(node[0] == "event" for node in subtrees(takes))
        texts.append("takes " + ("as long as is given" if is_given else amount(takes, scene)))
    for passage in entry["amounts"]:
        owner = scene.turned_to(amount(["event", passage["of"]], scene)) if passage["of"] else scene
        through = owner.owned(scene.name("values", passage["value"]))
        texts.append(f"effects on {through} change {amount(['event', passage['field']], scene)}")
    for name, derived in entry["derived"].items():
        if derived["type"] == "flag":
            proviso = clauses.proviso(derived["formula"], scene)
            texts.append(f"{clauses.clause(['event', name], scene)} {proviso}".rstrip(" "))
        else:
            texts.append(f"{amount(['event', name], scene)}: {amount(derived['formula'], scene)}")
    if entry["guard"] is not True:
        test = clauses.clause(entry["guard"], scene)
        texts.append("nothing happens unless " + test if entry["guard"] else "switched off")
    items = [Item(text) for text in texts]
    if body := steps(entry["do"], scene):
        items.append(under(plain(when(entry)), body, SENTENCES))
    return items


def fact(entry: Data, scene: Scene) -> list[Item]:
    return [Item(f"the table says whether {plain(clauses.clause(['fact', entry['id']], scene))}")]


def _setting(tree: Tree, scene: Scene) -> str:
    size = constant(tree)
    if size is not None and 0 < size < 1 and 100 % size.denominator == 0:
        return f"{size * 100}%"
    return ("on" if tree else "off") if type(tree) is bool else amount(tree, scene)


def option(entry: Data, scene: Scene) -> list[Item]:
    entry["value_text"] = _setting(entry["value"], scene)
    text = "set to " + entry["value_text"]
    if entry["value"] != entry["default"]:
        text += f" (the default is {_setting(entry['default'], scene)})"
    allowed = grammar.listing([word(each) for each in entry["one_of"]], "or")
    if allowed:
        return [Item(text), Item("it can be " + allowed)]
    return [Item(text)] + [
        Item("it must be " + bounds) for bounds in [_bounds(entry, scene)] if bounds
    ]


def word_type(entry: Data, scene: Scene) -> list[Item]:
    words = grammar.listing([word(each) for each in entry["one_of"]], "or")
    return [Item("one of " + words)] if words else []


def units(entries: Data, scene: Scene) -> Iterator[tuple[Data, list[Item]]]:
    """Each unit in terms of the next smaller one or, if that does not divide it, the smallest."""
    ordered = sorted(entries.values(), key=lambda unit: unit["length"])
    yield from ((entry, [Item("the smallest unit of time")]) for entry in ordered[:1])
    for previous, entry in pairwise(ordered):
        smaller = ordered[0] if entry["length"] % previous["length"] else previous
        count = entry["length"] // smaller["length"]
        name = scene.name(
            "units", smaller["id"], clean(smaller["name" if count == 1 else "plural"])
        )
        yield entry, [Item(f"lasts {grammar.number(count)} {name}")]
