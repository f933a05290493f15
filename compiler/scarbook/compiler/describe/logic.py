"""Takes formulas apart and puts them together, so that they read well. No words are made here."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Literal, TypeVar, cast

from scarbook.table.actions import Action, Consult, Each, End, Inflict, Raise, Store
from scarbook.table.formulas import Call, Formula, Read, both, call, either, formula_for, number_in
from scarbook.table.nodes import Record, replace
from scarbook.table.operators import OPERATORS, Number
from scarbook.table.walk import find, operations_in

T = TypeVar("T")
ONLY_END = (End(),)
SUCCESS = Read("let", "roll.success")


def bare(formula: Formula) -> Formula:
    """The formula without what the compiler has put round it."""
    if isinstance(formula, Call):
        op, is_implicit = formula.op, formula.meaning == "implicit"
        if op == "sum" or (is_implicit and op in ("else", "fold", "list")):
            return bare(formula.operands[0])
        if op == "unmodified" or (is_implicit and op == "if"):
            return bare(formula.operands[-1])
    return formula


def is_notation(formula: Formula) -> bool:
    """Whether it reads like `3` or `2d6 + 1`, and so can stand before a noun."""
    if isinstance(formula, Call) and formula.op in ("sum", "+", "-", "*"):
        return all(map(is_notation, formula.operands))
    if isinstance(formula, Call) and formula.op == "dice":
        return isinstance(formula.operands[0], int)
    return number_in(formula) is not None


def uses(start: object, *operators: str) -> bool:
    return any(operation.op in operators for operation in operations_in(start))


def opposite(formula: Formula) -> Formula:
    """The formula without its minus sign, or None if it has none."""
    if (number := number_in(formula)) is not None:
        return formula_for(-number) if number < 0 else None
    if not isinstance(formula, Call):
        return None
    match formula.op, formula.operands:
        case "if", (test, first, second) if opposite(first) and opposite(second):
            return call("if", test, opposite(first), opposite(second))
        case ("-", (0, inner)) | ("*", (-1, inner) | (inner, -1)):
            return inner
        case "*" | "/" as op, (left, right) if (size := opposite(left)) is not None:
            return call(op, size, right)
        case "*", (left, right) if (size := opposite(right)) is not None:
            return call("*", left, size)
    return None


def signed(formula: Formula, more: str, less: str) -> tuple[str, Formula]:
    """One of two words, by the formula's sign, and its size."""
    size = opposite(formula)
    return (more, formula) if size is None else (less, size)


def terms(test: Formula, op: Literal["and", "or"] = "and") -> list[Formula]:
    """The operands of a run of `and` or `or`, less tests of presence that the others imply."""
    if len(found := _operands(test, op)) == 1 or op == "or":
        return found
    if not any(isinstance(it, Call) and it.op == "!=" for it in found):
        return found
    positive = [t for t in found if not (isinstance(t, Call) and t.op in ("!=", "not", "or"))]
    implied = {call("!=", operation, None) for operation in operations_in(positive)}
    return [term for term in found if term not in implied]


def _operands(test: Formula, op: str) -> list[Formula]:
    if not isinstance(test, Call) or test.op != op:
        return [test]
    return [term for operand in test.operands for term in _operands(operand, op)]


def negation(test: Formula) -> Formula:
    match test:
        case bool():
            return not test
        case Call("not", (inner,)):
            return inner
    return call("not", test)


def all_of(tests: Iterable[Formula]) -> Formula:
    return reduce(both, [True, *tests])


def without(test: Formula, term: Formula) -> Formula:
    return all_of(each for each in terms(test) if each != term)


def any_of(tests: Iterable[Formula]) -> Formula:
    return reduce(either, [False, *tests])


def substituted(node: T, given: Mapping[Read, Formula]) -> T:
    """A formula, or whatever holds formulas, with some readings put in and worked out."""
    return cast(T, _substituted(node, given)) if given else node


def _substituted(node: object, given: Mapping[Read, Formula]) -> object:
    match node:
        case Read():
            return given.get(node, node)
        case Call():
            return _folded(replace(node, operands=substituted(node.operands, given)))
        case tuple():
            return tuple(_substituted(item, given) for item in node)
        case dict():
            return {key: _substituted(item, given) for key, item in node.items()}
        case Each():  # its actions have another `self`
            shared = {read: formula for read, formula in given.items() if read.op != "var"}
            return replace(node, do=substituted(node.do, shared))
        case Record():
            return type(node)(**substituted(vars(node), given))
    return node


def _folded(formula: Call) -> Formula:
    match formula:
        case Call("not", (test,)):
            return negation(test)
        case Call("and", tests):
            return all_of(tests)
        case Call("or", tests):
            return any_of(tests)
        case Call("if", (bool(test), then, otherwise)):
            return then if test else otherwise
        case Call("+" | "-" | "*" | "min" | "max" as op, operands):
            numbers, work = list(map(number_in, operands)), OPERATORS[op].work
            if work and None not in numbers and isinstance(result := work(*numbers), Number):
                return formula_for(result)
    return formula


def extras(formula: Formula) -> tuple[Formula, list[tuple[Formula, Formula]]]:
    """A sum without what is added only sometimes, and each such amount with its test."""
    match bare(formula):
        case Call("+" | "-" as op, (left, Call("if", (test, size, 0)))):
            base, found = extras(left)
            return base, [*found, (size if op == "+" else _folded(call("-", 0, size)), test)]
    return formula, []


def with_names_put_in(actions: Sequence[Action]) -> list[Action]:
    """Drops each `let` that only the next action reads, and only once, by putting it in there."""
    found = list(actions)
    for place in reversed(range(len(found) - 1)):
        match found[place:]:
            case [Store(kind="let", name=str(name), relative=False) as let, user, *later] if (
                isinstance(user, Raise | Inflict | Store | Consult)
            ):
                read, is_short = Read("let", name), len(operations_in(let.value)) <= 4
                is_stored_again = any(it.name == name for it in find([user, *later], Store))
                is_read_once = find(user, Read).count(read) == 1 and read not in find(later, Read)
                if is_read_once and is_short and not is_stored_again:
                    found[place : place + 2] = [substituted(user, {read: let.value})]
    return found
