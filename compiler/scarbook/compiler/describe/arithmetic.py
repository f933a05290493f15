"""Sums, products, limits and dice, as noun phrases."""

from collections.abc import Mapping
from fractions import Fraction

from scarbook.compiler.describe import amounts, clauses, grammar, quantities
from scarbook.compiler.describe.logic import bare, extras, is_notation, signed
from scarbook.compiler.describe.phrases import Words, bracketed, glued, listing, say, separated
from scarbook.compiler.describe.scene import Scene
from scarbook.table.formulas import Call, Formula, Read, call, number_in
from scarbook.table.nodes import replace
from scarbook.table.operators import OPERATORS, Number
from scarbook.table.walk import find

_SHARES = {
    Fraction(1, 3): "a third",
    Fraction(2, 3): "two thirds",
    Fraction(1, 4): "a quarter",
    Fraction(3, 4): "three quarters",
}
_ROUNDED = {"floor": "rounded down", "ceil": "rounded up"}
_OF_THE_WHOLE = {"max": "minimum", "min": "maximum"}
_OF_A_PART = {"max": "counting at least", "min": "counting at most"}
_MOST_STEPS = 4
_SUMS = ("+", "-")
_PRODUCTS = (*_SUMS, "*", "/")
_FUNCTIONS = [name for name, operator in OPERATORS.items() if operator.usage]
# Those whose words would run on into whatever is added to them, or multiplies them.
_PHRASES = ("if", "%", "highest", "lowest", "hits", *_FUNCTIONS)


def operand(formula: Formula, scene: Scene, loose: tuple[str, ...] = _SUMS) -> Words:
    """In brackets if it is a `loose` operation, or its words might seem to cover more."""
    core, remarks = _remarks(formula, _OF_A_PART)
    words, said = amounts.amount(core, scene), ", ".join(remarks)
    if not _is_loose(core, (*loose, *_SUMS) if remarks else loose):
        return say(words, bracketed(said))
    if not (set(remarks) <= set(_ROUNDED.values()) and _is_one_step(core)):
        scene.doubt("its arithmetic needs brackets")
    return bracketed(separated(", ", [words, said]))


def _is_one_step(formula: Formula) -> bool:
    match formula:
        case Call("/", (total, int())):
            return _is_one_step(total)
    inner = map(bare, formula.operands) if isinstance(formula, Call) else ()
    return all(not isinstance(each, Call) or is_notation(each) for each in inner)


def _is_loose(formula: Formula, loose: tuple[str, ...]) -> bool:
    if not isinstance(formula, Call) or number_in(formula) is not None or formula.meaning:
        return False
    match formula:
        case Call("/", (Call("+" | "-"), int())) if loose:
            return True
    return formula.op in ((*loose, *_PHRASES) if loose else ("if",))


def blank(formula: Formula, scene: Scene) -> Words:
    """A number, or a blank for one, as in `[level]d6`."""
    if isinstance(formula, int):
        return grammar.number(formula)
    scene.doubt("it leaves a blank to fill in")
    return glued("[", amounts.amount(formula, scene._replace(is_heading=True)), "]")


def _remarks(formula: Formula, limits: Mapping[str, str]) -> tuple[Formula, list[str]]:
    """Peels off rounding and fixed limits, which read best as remarks after the rest."""
    if not isinstance(formula := bare(formula), Call):
        return formula, []
    match formula.op, formula.operands:
        case "floor" | "ceil" as op, (inner,):
            core, remarks = _remarks(inner, limits)
            return core, [*remarks, _ROUNDED[op]]
        case "//", (left, right) if not formula.meaning:
            return _remarks(call("floor", call("/", left, right)), limits)
        case "min" | "max" as op, (first, second):
            for limit, inner in ((first, second), (second, first)):
                if (number := number_in(limit)) is not None:
                    core, remarks = _remarks(inner, limits)
                    return core, [*remarks, f"{limits[op]} {grammar.number(number)}"]
    return formula, []


def worked(formula: Call, scene: Scene) -> Words:
    if scene.doubts is not None:
        steps = [each for each in find(formula, Call) if not (each.meaning or is_notation(each))]
        # A product takes longer to follow than a sum, and rounding no time at all.
        if sum({"floor": 0, "ceil": 0, "*": 2}.get(step.op, 1) for step in steps) > _MOST_STEPS:
            scene.doubt("its arithmetic has many steps")
    core, remarks = _remarks(formula, _OF_THE_WHOLE)
    if remarks:
        return say(operand(core, scene, ()), bracketed(", ".join(remarks)))
    base, sometimes = extras(formula)
    if sometimes:
        signs = [(*signed(extra, "plus", "minus"), test) for extra, test in sometimes]
        more = [
            say(sign, operand(n, scene), clauses.proviso(test, scene)) for sign, n, test in signs
        ]
        return separated(", ", [amounts.amount(base, scene), *more])
    match formula.op, formula.operands:
        case "/", (Call("+" | "-") as total, int(parts)):
            return say(_sum(total, scene), ",", "halved" if parts == 2 else f"divided by {parts}")
        case "-", (0, inner):
            return say("minus", operand(inner, scene))
        case "+" | "-", _:
            return _sum(formula, scene)
        case "*", (100, Call("/", (Read() as part, Read() as whole))):
            return say(operand(part, scene), "as a percentage of", operand(whole, scene))
        case "*", (left, right):
            for factor, rest in ((left, right), (right, left)):
                fixed = number_in(factor)
                if fixed is not None and (fixed < 1 or not is_notation(rest)):
                    return _multiple(fixed, operand(rest, scene))
            return say(operand(left, scene), "×", operand(right, scene, _PRODUCTS))
        case "/", (Call("*", (rest, int(some)) | (int(some), rest)), int(parts)) if (
            Fraction(some, parts or 1) in _SHARES
        ):
            return _multiple(Fraction(some, parts), operand(rest, scene))
        case "/", (left, int(parts)) if 5 <= parts <= 10:
            return say(grammar.a(grammar.ordinal(parts)), "of", operand(left, scene))
        case "/", (left, int(parts)) if parts in (2, 3, 4):
            return _multiple(Fraction(1, parts), operand(left, scene))
        case "/" | "%" as op, (left, right):
            if op == "%":
                scene.doubt("it takes a remainder")
            quotient = say(operand(left, scene), "÷", operand(right, scene, _PRODUCTS))
            return say("the remainder of" if op == "%" else "", quotient)
        case "abs", (Call("-", (left, right)),):
            return say("the difference between", operand(left, scene), "and", operand(right, scene))
        case "abs", (inner,):
            return say("the distance of", operand(inner, scene), "from 0")
        case "min" | "max" as op, items:
            end = ("high" if op == "max" else "low") + ("er" if len(items) == 2 else "est")
            return say("the", end, "of", listing([operand(item, scene) for item in items]))
        case "dice", (count, sides, explodes):
            return _dice(count, sides, "exploding" if explodes else "", scene)
        case "highest" | "lowest" as end, (Call("dice", (2, _, _)) as pool, 1):
            die = amounts.amount(replace(pool, operands=(1, *pool.operands[1:])), scene)
            return say("the", "higher" if end == "highest" else "lower", "of two rolls of", die)
        case "highest" | "lowest" as end, (pool, keep):
            kept = "" if keep == 1 else blank(keep, scene)
            return say("the", end, kept, "of", operand(pool, scene))
        case "hits", (pool, least):
            is_rolled = pool == Read("let", "roll.faces")
            among = "" if is_rolled else say("among", operand(pool, scene))
            return say("the number of dice showing", operand(least, scene), "or more", among)
    # A function with no words of its own reads as `the root of your level`.
    operands = listing([operand(each, scene) for each in formula.operands])
    return say("the", grammar.spaced(formula.op), "of", operands)


def _dice(count: Formula, sides: Formula, kind: str, scene: Scene) -> Words:
    if isinstance(sides, int) and not isinstance(count, int):
        if (steady := quantities.rate(count, scene)) and isinstance(steady.size, int):
            return say(kind, f"{steady.size}d{sides}", steady.for_each)
        return say("a number of", kind, f"d{sides}s equal to", amounts.amount(count, scene))
    match count, sides:
        case 1, int() if kind:
            return grammar.a(f"{kind} d{sides}")
        case 1, Read("value", id) if scene.table.values[id].name.lower().endswith(" die"):
            return scene.owned(kind, scene.name("values", id))
    return say(kind, glued(blank(count, scene), "d", blank(sides, scene)))


def _sum(formula: Formula, scene: Scene) -> Words:
    terms = []
    while isinstance(formula, Call) and formula.op in _SUMS:
        if formula.op == "-" and formula.operands[0] == 0:
            break
        signs = ("+", "−") if formula.op == "+" else ("−", "+")
        formula, term = formula.operands
        sign, size = signed(term, *signs)
        is_time = isinstance(size, Call) and size.op == "time"
        words = operand(size, scene, _PHRASES if sign == "+" else _SUMS)
        terms.append(say("and" if is_time else sign, words))
    return say(operand(formula, scene, _PHRASES), *reversed(terms))


def _multiple(factor: Number, words: Words) -> Words:
    if factor in (1, 2):
        return say("twice" if factor == 2 else "", words)
    if factor == Fraction(1, 2):
        return say("half" if str(words)[0].isalpha() else "half of", words)
    share = _SHARES.get(Fraction(factor)) or grammar.percent(factor)
    return say(share, "of", words) if share else say(grammar.number(factor), "×", words)
