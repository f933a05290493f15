"""Parses a formula, checks its types, and folds its constants. Nothing is ever run as code."""

import ast
import re
import warnings
from contextlib import suppress
from functools import lru_cache

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.hints import formula_cure
from scarbook.compiler.diagnostics.problems import Fix, Place
from scarbook.compiler.lower import functions, operators, references, shares
from scarbook.compiler.lower.kinds import ANY, FAULTY, FLAG, NONE, NUMBER, POOL, TEXT, Kind, Typed
from scarbook.compiler.lower.scope import LocalNames, Scope
from scarbook.compiler.read import limits, spelling
from scarbook.compiler.read.nodes import Node
from scarbook.table.formulas import Formula, call, formula_for, implicit, number_in
from scarbook.table.limits import MAX_NUMBER
from scarbook.table.names import fold
from scarbook.table.operators import OPERATORS, CallName, Number, as_number
from scarbook.table.terms import ENTRY_TYPES

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_LONE_EQUALS = re.compile(r"(?<![=<>!])=(?![=<>])")
_STRAY_SIGN = re.compile(r"&&|\|\||\*\*|=[<>]|!(?!=)|[^\w\s+\-*/%<>=!()\[\],.]")
_INSTEAD = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "=>": ">=", "=<": "<="}


def formula(node: Node, scope: Scope, want: Kind, of: str | None = None) -> Formula:
    """A node's formula, which must give `want`. A number will be made whole."""
    lowered = exact(node, scope, want)
    if want != NUMBER or type(node.value) is int:
        return lowered
    if is_share(lowered, node):
        shares.report_share(node, scope, of)
        return FAULTY.formula
    shares.check_whole(node, scope)
    return lowered


def is_share(lowered: Formula, node: Node) -> bool:
    syntax = None if lowered is FAULTY.formula else _syntax(node.raw)[1]
    return syntax is not None and shares.is_share(lowered, syntax, node.raw)


def exact(node: Node, scope: Scope, want: Kind = NUMBER, text: str | None = None) -> Formula:
    """A node's formula, or `text` within it, where a fraction is as good as a whole number."""
    if text is None and want is NUMBER and type(node.value) is int and abs(node.value) < MAX_NUMBER:
        return node.value
    return infer(node, scope, text, want).formula


def infer(node: Node, scope: Scope, text: str | None = None, want: Kind | None = None) -> Typed:
    """A formula that comes again is checked again only if its names mean something else there."""
    text, context = node.raw if text is None else text, scope.context
    key = text, want, scope.dice, scope.who, *scope.lets
    known, names = context.formulas.get(key, (None, []))
    if known and (not names or references.mean_the_same(names, Checker(node, scope))):
        return known
    checker, found = Checker(node, scope), (context.problems.errors, len(context.doubts))
    syntax = checker.parse(text)
    if syntax is None:
        return FAULTY
    lowered = checker.check(syntax) if want is None else Typed(checker.need(syntax, want), want)
    if checker.can_be_reused and found == (context.problems.errors, len(context.doubts)):
        context.formulas[key] = lowered, checker.local_names
    return lowered


def optional(node: Node, key: str, scope: Scope, want: Kind, default: Formula = None) -> Formula:
    child = node.get(key)
    return default if child is None else formula(child, scope, want)


@lru_cache(maxsize=4096)
def _syntax(text: str) -> tuple[str, ast.expr | None]:
    python = spelling.as_python(text)
    bare = _QUOTED.sub(" ", python)
    if not _STRAY_SIGN.search(bare) and not _LONE_EQUALS.search(bare):
        with (
            warnings.catch_warnings(),
            suppress(SyntaxError, ValueError, MemoryError, RecursionError),
        ):
            warnings.simplefilter("ignore")
            return bare, ast.parse(python, mode="eval").body
    return bare, None


class Checker:
    def __init__(self, node: Node, scope: Scope) -> None:
        self.node, self.scope, self.depth = node, scope, 0
        self.local_names: LocalNames = []
        self.can_be_reused = True  # unless more than its names ties it to its place

    def place(self, word: str | None) -> Place:
        return self.node.find(word) if word else self.node.place

    def fail(self, code: str, word: str | None, message: str, help: str | Fix) -> Typed:
        self.scope.error(code, self.place(word), message, help)
        return FAULTY

    def parse(self, text: str | None) -> ast.expr | None:
        text = self.node.raw if text is None else text
        if len(text) > limits.FORMULA_LENGTH:
            message = f"A formula can be at most {limits.FORMULA_LENGTH:,} characters long."
            self.fail("too-big", None, message, "Move parts of it into derived values.")
            return None
        bare, syntax = _syntax(text)
        if syntax is not None:
            return syntax
        if stray := _STRAY_SIGN.search(bare):
            sign = stray[0]
            help: str | Fix = "Close the quotation." if sign in "'\"" else _GRAMMAR
            if sign in _INSTEAD:
                word = _INSTEAD[sign]
                spaced = f" {word} " if word.isalpha() and f" {sign} " not in text else word
                help = fixes.replace(self.place(sign), sign, spaced, f"Write `{word}`.")
            self.fail("bad-formula", sign, f"A formula cannot have `{sign}` here.", help)
        elif _LONE_EQUALS.search(bare):
            sign = re.findall(r"[^=<>!]=[^=<>]|$", text)[0]
            help = fixes.replace(self.place(sign), "=", "==")
            self.fail("single-equals", "=", "One `=` does not compare.", help)
        else:
            unbalanced = bare.count("(") != bare.count(")") or bare.count("[") != bare.count("]")
            cure = "Its brackets do not pair up." if unbalanced else formula_cure(self.node, text)
            message = f"`{text.strip():.80}` is not a formula."
            self.fail("bad-formula", None, message, cure or _GRAMMAR)
        return None

    def check(self, syntax: ast.expr, want: Kind | None = None) -> Typed:
        """`want` only guides how quoted words are read; `need` enforces it."""
        if self.depth >= limits.FORMULA_DEPTH:
            message = f"This formula is more than {limits.FORMULA_DEPTH} operations deep."
            return self.fail("too-big", None, message, "Move parts of it into derived values.")
        self.depth += 1
        if isinstance(syntax, ast.Constant):
            typed = self.literal(syntax.value, want)
        elif isinstance(syntax, ast.Call):
            typed = functions.function_call(self, syntax)
        elif not isinstance(syntax, (ast.Name, ast.Attribute)):
            typed = operators.apply(self, syntax, want)
        elif path := references.dotted(syntax):
            typed = references.look_up(self, path)
        else:
            typed = functions.dice_notation(self, syntax)
        self.depth -= 1
        return typed

    def unreadable(self) -> Typed:
        help = formula_cure(self.node) or _GRAMMAR
        return self.fail("bad-formula", None, "This is not a formula that can be read.", help)

    def need(self, syntax: ast.expr, want: Kind) -> Formula:
        return self.convert(self.check(syntax, want), want, syntax)

    def convert(self, typed: Typed, want: Kind, syntax: ast.expr | None = None) -> Formula:
        """The formula as `want`. An absent number counts as 0, and an absent yes/no as no."""
        lowered, kind, is_optional = typed
        if (kind is want and not is_optional) or ANY in (kind, want):
            return lowered
        if want.name in ("number", "flag") and not want.many:
            if kind == POOL and want == NUMBER:
                return call("sum", lowered)
            if kind == want:
                absent = 0 if want == NUMBER else False
                return implicit("else", lowered, absent) if is_optional else lowered
            if want == FLAG and is_optional and kind not in (NUMBER, NONE):
                return call("!=", lowered, None)
        elif (kind == NONE and want != POOL) or (kind.many == want.many and fits(kind, want)):
            return lowered
        elif want.many and fits(kind, want):
            items = implicit("list", lowered)
            return implicit("if", call("==", lowered, None), None, items) if is_optional else items
        word = references.written(syntax)
        help: str | Fix = f"Write a formula that gives {want}."
        if cure := formula_cure(self.node):
            help = cure
        elif want == FLAG and kind in (NUMBER, POOL):
            help = f"Compare it with something, as in `{word or '…'} > 0`."
        elif want == NUMBER and kind == FLAG:
            help = f"To get a number, write `1 if {word or '…'} else 0`."
        subject = f"`{word}` is" if word else "This gives"
        self.fail("wrong-type", word, f"{subject} {kind}, but {want} is needed.", help)
        return FAULTY.formula

    def literal(self, value: object, want: Kind | None) -> Typed:
        if type(value) is int:
            return self.number(value)
        if type(value) is not str:
            return self.unreadable()
        return word_as(value, want.single if want else TEXT, self.node, self.scope)

    def number(self, value: Number) -> Typed:
        if not -MAX_NUMBER <= value <= MAX_NUMBER or value.denominator > MAX_NUMBER:
            message = f"A number can be at most {MAX_NUMBER:,}."
            return self.fail("too-big", None, message, "Use a smaller one.")
        return Typed(formula_for(value), NUMBER)

    def compute(self, op: CallName, *operands: Formula) -> Typed:
        """An operator on numbers, worked out now if they are all constants."""
        known = list(map(number_in, operands))
        if op in ("/", "//", "%") and known[1] == 0:
            help = "Divide by another number."
            return self.fail("division-by-zero", op, "This divides by zero.", help)
        if None not in known and (work := OPERATORS[op].work):
            return self.number(as_number(work(*known)))
        return Typed(call(op, *operands), NUMBER)


_GRAMMAR = (
    "A formula joins numbers, dice and names with `+ - * /`, comparisons, `and`, `or` and `not`, "
    "as in `2d6 + level` or `has('some-id') and level > 2`."
)


def fits(kind: Kind, want: Kind) -> bool:
    if want.name == "word" and kind.name == "word":
        return set(kind.words) <= set(want.words)
    return kind.name == want.name or (want.name == "text" and kind.name == "word")


def word_as(word: str, want: Kind, node: Node, scope: Scope) -> Typed:
    """A word that was written out, as whichever kind of name is wanted."""
    library = scope.library
    if want.name in ENTRY_TYPES:
        id = library.resolve(ENTRY_TYPES[want.name], node, word)
        if id and want.tag and want.tag not in library.tags_of(library["conditions"][id]):
            help = "Give it that tag, or name a condition that has it."
            scope.error("wrong-type", node.find(word), f"`{id}` is not tagged `{want.tag}`.", help)
        return Typed(id, want) if id else FAULTY
    if want.name != "word":
        return Typed(word, TEXT)
    if fold(word) in want.words:
        return Typed(fold(word), want)
    changed = library["types"].get(want.type_id)
    original = library.originals.get(changed) if changed else None
    if changed and original and fold(word) in (fold(old.raw) for old in original.many("one_of")):
        message = f"This replaces the words of `{want.type_id}`, but some of those are in use."
        help = f"To add words, declare a new type under `types:` with `part_of: {want.type_id}`."
        scope.error("unknown-name", changed.place("one_of"), message, help)
        return FAULTY
    message = f"`{word}` is not one of the words of `{want.type_id}`."
    library.unknown(node.find(word), word, message, want.words)
    return FAULTY
