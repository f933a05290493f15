"""Conditions and tags, and what a condition inherits."""

from functools import reduce
from itertools import starmap, zip_longest
from typing import NamedTuple, Required, TypedDict, cast, get_args

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import fields, literals
from scarbook.compiler.lower.entries import About, wording
from scarbook.compiler.lower.formulas import formula, word_as
from scarbook.compiler.lower.kinds import ANY, FLAG, MIXED, NUMBER, Kind
from scarbook.compiler.lower.parts import (
    BLANK,
    is_unlimited,
    joined,
    part,
    part_name,
    plain_keys,
    written_parts,
)
from scarbook.compiler.lower.recovery import recoveries
from scarbook.compiler.lower.scope import Context, Scope, Shape, each
from scarbook.compiler.lower.selectors import itself
from scarbook.compiler.read import limits, spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.conditions import Again, Condition, Part, Tag, Trigger, Variable
from scarbook.table.formulas import Call, Formula
from scarbook.table.names import fold
from scarbook.table.nodes import replace
from scarbook.table.walk import find

_SHAPING_KEYS = frozenset(("again", "stages", "variants"))
_AGAINS: tuple[Again, ...] = get_args(Again)


class _Keys(TypedDict, total=False):
    """What a tag or a condition says. A key that is absent is left to the tags above it."""

    base: Required[Part]
    vars: Required[dict[str, Variable]]
    stages: tuple[Part, ...]
    variants: tuple[Part, ...]
    unlimited: bool
    question: str
    again: Again
    duration: Formula
    lasts: Formula
    ends_when: Formula


class _Family(NamedTuple):
    """What is known of some tags together, before any is lowered."""

    tags: tuple[Declaration, ...]  # the widest first
    shape: Shape
    wording: dict[str, str]  # how their conditions come and go. Other phrases are not passed on


class ConditionLowering:
    def __init__(self, context: Context) -> None:
        """Declares the variables and stages of each, which any action may then refer to."""
        self.context, self.library = context, context.library
        self.size = 0
        self.vars: dict[Declaration, dict[str, Variable]] = {}
        self.own: dict[Declaration, _Keys] = {}
        self.recoveries: dict[Declaration, tuple[Trigger, ...]] = {}
        self.families: dict[tuple[str, ...], _Family] = {}
        self.inherited: dict[tuple[Declaration, ...], _Keys] = {}
        for entry in sorted(self.library["tags"].values(), key=self._depth):
            self._declare(entry)
        self.families.clear()  # tags in a circle were asked for their variables too soon
        for id, entry in self.library["conditions"].items():
            context.shapes[id] = self._reshaped(self._declare(entry), entry)

    def _depth(self, tag: Declaration) -> int:
        return len(self.library.tags_of(tag))

    def _family(self, entry: Declaration) -> _Family:
        ids = self.library.tags_of(entry)
        if ids not in self.families:
            tags = sorted((self.library["tags"][id] for id in ids), key=self._depth)
            kinds = {n: kind for tag in tags for n, kind in self.context.vars.get(tag, {}).items()}
            phrases = (pair for tag in tags for pair in tag.node.pairs("wording").items())
            passed = {key: text.raw.strip() for key, text in phrases if key in ("gained", "ends")}
            shape = reduce(self._reshaped, tags, Shape(1, [], "", kinds))
            self.families[ids] = _Family(tuple(tags), shape, passed)
        return self.families[ids]

    def _declare(self, entry: Declaration) -> Shape:
        """Lowers its variables. Gives the shape that it inherits, with their kinds."""
        self.library.all("tags", entry.node, "tags")
        stages, variants, again, kinds = self._family(entry).shape
        kinds = dict(kinds)
        self.vars[entry] = fields.variables(entry, self.context, kinds)
        self.context.vars[entry] = kinds
        return Shape(stages, variants, again, kinds)

    def _reshaped(self, inherited: Shape, entry: Declaration) -> Shape:
        if _SHAPING_KEYS.isdisjoint(entry.node.pairs()):
            return inherited
        scope = Scope(self.context, entry)
        names = map(part_name, written_parts(scope, "variants"))
        return Shape(
            stages=max(inherited.stages, len(written_parts(scope, "stages"))),
            variants=[own or wider or "" for own, wider in zip_longest(names, inherited.variants)],
            again=(entry.node.text("again") or inherited.again).lower(),
            vars=inherited.vars,
        )

    def tag(self, scope: Scope, about: About) -> Tag:
        entry = scope.entry
        keys = self._finished(self._own(entry), (entry,), scope)
        phrases = self._family(entry).wording | wording(entry.node, scope)
        return Tag(**about, **keys, tags=self.library.tags_of(entry), wording=phrases)

    def condition(self, scope: Scope, about: About) -> Condition:
        entry, node, family = scope.entry, scope.entry.node, self._family(scope.entry)
        if family.tags:
            inherited = self._inherited(family.tags)
            keys = _merged(inherited, self._own(entry))
            if "stages" in inherited:
                _doubt_places(inherited["stages"], scope)
        else:
            keys = self._own(entry)
        if "question" in keys and len(keys.get("variants", ())) < 2 and not node.damaged:
            message, help = "There is nothing to choose between.", "Add two or more `variants`."
            scope.error("missing-key", entry.place("choose"), message, help)
        return Condition(
            **about,
            **self._finished(keys, (entry, *reversed(family.tags)), scope),
            tags=self.library.tags_of(entry),
            wording=family.wording | wording(node, scope),
            cause=each(node.many("cause"), _cause, scope),
        )

    def _finished(self, keys: _Keys, nearest_first: tuple[Declaration, ...], scope: Scope) -> _Keys:
        """With the nearest `recovery`, and stops for the clock."""
        last = _clock_stops(keys["ends_when"]) if "ends_when" in keys else ()
        for entry in nearest_first:
            if entry in self.recoveries:
                last = self.recoveries[entry] + last
                break
        if last:
            keys = keys | {"base": replace(keys["base"], triggers=keys["base"].triggers + last)}
        for one in (keys["base"], *keys.get("stages", ()), *keys.get("variants", ())):
            self.size += 1 + len(one.effects + one.triggers + one.penalties + one.holds)
            self.size += len(one.notes + one.immune + one.pauses + one.suspends)
        if self.size > limits.PARTS:
            what = f"{limits.PARTS:,} stages, effects and triggers"
            message, help = f"The conditions have over {what} in all.", "Put less on their tags."
            self.context.problems.stop(scope.entry.place(), message, help)
        return keys

    def _inherited(self, tags: tuple[Declaration, ...]) -> _Keys:
        if tags not in self.inherited:
            self.inherited[tags] = reduce(_merged, map(self._own, tags))
        return self.inherited[tags]

    def _own(self, entry: Declaration) -> _Keys:
        """What the entry itself says. A tag is lowered once, however many inherit from it."""
        if entry in self.own:
            return self.own[entry]
        node, context = entry.node, self.context
        scope = Scope(context, entry, context.vars[entry], selected=(itself(entry),))
        own = self.own[entry] = {"base": part(node, scope), "vars": self.vars[entry]}
        own.update(cast(_Keys, plain_keys(Condition, node, scope)))
        for key, child in node.pairs().items():
            match key if child.value is not None else None:
                case "stages" | "variants" as parts:
                    own[parts] = _parts(parts, scope)
                    own["unlimited"] = is_unlimited(node)
                case "choose":
                    own["question"] = " ".join(child.raw.split())
                case "again":
                    own["again"] = literals.keyword(node, "again", _AGAINS) or "refresh"
                case "duration":
                    starting = scope.in_any_event(dice=True)._replace(is_starting=True)
                    own["duration"] = literals.duration(node, starting)
                case "while":
                    own["lasts"] = formula(child, Scope(context, entry), FLAG)
                case "recovery":
                    self.recoveries[entry] = recoveries(node, scope)
        return own


def _parts(key: str, scope: Scope) -> tuple[Part, ...]:
    node = scope.entry.node
    items = node.many(key)
    if len(items) > limits.STAGES:
        message = f"A condition has at most {limits.STAGES} {key}."
        scope.error("too-big", node[key], message, "Use a variable to count.")
    for item in items:
        if "weight" in item and (key == "stages" or "choose" in node):
            scope.unwanted(item["weight"], "Only a variant that is rolled for has a `weight`.")
    return tuple([part(item, scope) for item in written_parts(scope, key)])


def _doubt_places(inherited: tuple[Part, ...], scope: Scope) -> None:
    """Stages are joined with a tag's by place, whatever they are called."""
    places = {fold(stage.name): n for n, stage in enumerate(inherited, 1) if stage.name}
    for place, stage in enumerate(scope.entry.node.many("stages"), 1) if places else ():
        if (theirs := places.get(fold(part_name(stage) or ""), place)) != place:
            message = f"This is stage {place}, and a tag has that name for stage {theirs}."
            help = "List every stage in order, with `{}` for a blank one."
            scope.doubt(stage.place, message, help)


def _clock_stops(ends_when: Formula) -> tuple[Trigger, ...]:
    """An empty timer stops the clock at each moment when `ends_when` might turn true."""
    counts = (found for found in find(ends_when, Call) if found.meaning == "elapsed")
    return tuple(Trigger(on="every", time=count.operands[1], when=True) for count in counts)


def _merged(wider: _Keys, narrower: _Keys) -> _Keys:
    """Lists are joined, stages and variants place by place, and other keys replaced."""
    merged = wider | narrower
    merged["base"] = joined(wider["base"], narrower["base"])
    merged["vars"] = variables = dict(wider["vars"])
    for name, variable in narrower["vars"].items():
        declared = variables.get(name)
        variables[name] = replace(declared, default=variable.default) if declared else variable
    for key in ("stages", "variants"):
        if key in wider and key in narrower:
            pairs = zip_longest(wider[key], narrower[key], fillvalue=BLANK)
            merged[key] = tuple(starmap(joined, pairs))
    if wider.get("unlimited"):
        merged["unlimited"] = True
    return merged


def _cause(node: Node, scope: Scope) -> dict[str, tuple[int | str, ...]]:
    known, errors = scope.context.any_fields, scope.context.problems.errors
    cause = {}
    for key, child in node.pairs().items():
        name = spelling.snake(key)
        if name not in known:
            message = f"No event has a field `{key}`."
            scope.library.unknown(child.key.place, key, message, known, code="no-such-field")
            continue
        kind = ANY if known[name].kind == MIXED else known[name].kind
        if kind.many or kind.name == "character" or not child.many():
            message = f"A cause cannot match `{key}`{'' if child.many() else ' against nothing'}."
            scope.error("wrong-type", child.key, message, "Match a word, text, number or yes/no.")
        else:
            cause[name] = tuple([_matched(item, kind, scope) for item in child.many()])
    if node.damaged or len(cause) < len(node.pairs()) or scope.context.problems.errors > errors:
        raise Broken
    return dict(sorted(cause.items()))


def _matched(node: Node, kind: Kind, scope: Scope) -> int | str:
    if kind == NUMBER:
        return literals.whole(node, scope)
    if kind == FLAG:
        matched = formula(node, literals.fixed(scope), FLAG)
    else:
        matched = word_as(node.raw.strip(), kind, node, scope).formula
    if not isinstance(matched, bool | str):
        raise Broken
    return fold(matched) if isinstance(matched, str) else matched
