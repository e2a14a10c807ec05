"""Compile the small Python-like expressions of `do`, `make` and `if`, without `eval`."""

import ast
import keyword
import operator
import re
import warnings
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from robokit.language import values
from robokit.language.calls import Calls
from robokit.language.context import CONTEXT_VALUES
from robokit.language.names import NOTHING, normal_name
from robokit.language.values import Refusal, Value
from robokit.problem import RobokitError, did_you_mean, mistake

Captures = Mapping[str, Value]
Evaluate = Callable[[Captures], Value]

_MOST_CHARACTERS = 1_000
_DEEPEST = 100
_OPERATIONS: dict[type, Callable[[Value, Value], Value]] = {
    ast.Add: values.add,
    ast.Mult: values.multiply,
    ast.Sub: values.on_numbers(operator.sub, "-"),
    ast.Div: values.on_numbers(operator.truediv, "/"),
    ast.FloorDiv: values.on_numbers(operator.floordiv, "//"),
    ast.Mod: values.on_numbers(operator.mod, "%"),
    ast.Lt: values.on_numbers(operator.lt, "<"),
    ast.LtE: values.on_numbers(operator.le, "<="),
    ast.Gt: values.on_numbers(operator.gt, ">"),
    ast.GtE: values.on_numbers(operator.ge, ">="),
    ast.Eq: values.equal,
    ast.NotEq: lambda left, right: not values.equal(left, right),
}
_SIGNS = {"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}
_PIECE = re.compile(r"""'[^']*'|"[^"]*"|\w+|.""")
_WHAT_IS_ALLOWED = "A rule has calls, numbers, text, + - * / // %, comparisons, and, or and not."


class Expression(Struct, frozen=True):
    source: str
    evaluate: Evaluate
    labels: frozenset[str]
    """The captured values that it reads."""
    context_names: frozenset[str]
    is_constant: bool
    """Whether it reads neither."""


def compile_expression(labels: Collection[str], calls: Calls, source: str) -> Expression:
    """Raises RobokitError, with no file or line, if the expression is faulty."""
    compiler = _Compiler(labels, calls)
    evaluate = compiler.compile(_parse(source, labels), depth=0)
    used = frozenset(compiler.used)
    if not used:
        # Whoever works it out again is told of any fault.
        with suppress(Refusal, RobokitError):
            value = evaluate({})
            return Expression(source, lambda _: value, used, used, True)
    return Expression(source, evaluate, used & {*labels}, used - {*labels}, not used)


def _parse(source: str, labels: Collection[str]) -> ast.expr:
    if len(source) > _MOST_CHARACTERS:
        raise mistake(f"an expression may have at most {_MOST_CHARACTERS:,} characters.")

    def as_python(found: re.Match[str]) -> str:
        # Names ignore case, so capitals let a value be called "from" or "in" in spite of Python.
        is_name = keyword.iskeyword(found[0]) and found[0].lower() in labels
        return found[0].upper() if is_name else _SIGNS.get(found[0], found[0])

    line = source.strip().replace("\n", " ")
    with suppress(SyntaxError):
        return _python_tree(line)
    try:
        return _python_tree(_PIECE.sub(as_python, line))
    except SyntaxError as error:
        raise mistake(f'I cannot read "{source}".', _syntax_hint(source, str(error))) from None


# Many rules and examples have the same steps, and a kit is built again at every save.
@lru_cache(maxsize=2_048)
def _python_tree(line: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(line, mode="eval").body
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


def _syntax_hint(source: str, said: str) -> str:
    if "string literal" in said:
        return "A closing quote is missing."
    if source.count("(") != source.count(")"):
        return f'A "{")" if source.count("(") > source.count(")") else "("}" is missing.'
    if "positional argument follows" in said:
        return "Put the arguments without a name first."
    if re.search(r"\d *(?!(?:or|and|if|else|in|not)\b)[a-z°]+ *[,)]", source):
        return "Write a number with no unit after it, as in forward(cm=30)."
    if "<" in source and ">" in source:
        return "Here a value's name has no angle brackets: number, not <number>."
    if "=" in source.partition("(")[0].replace("==", ""):
        return 'To compare two values, write "==".'
    return 'Write a call as forward(cm=30), put text in quotes, and join steps with "+".'


class _Compiler:
    def __init__(self, labels: Collection[str], calls: Calls) -> None:
        self.labels = labels
        self.calls = calls
        self.used: set[str] = set()

    def compile(self, node: ast.expr, depth: int) -> Evaluate:
        if depth > _DEEPEST:
            raise mistake(f"an expression may be nested at most {_DEEPEST} deep.")

        def part(child: ast.expr) -> Evaluate:
            return self.compile(child, depth + 1)

        match node:
            case ast.Constant(value=str() | bool() as constant):
                return lambda _: constant
            case ast.Constant(value=int() | float() as number) if number < 1e15:
                return lambda _: number
            case ast.Name(id=name):
                return self.name(name)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
                return _apply(_OPERATIONS[type(sign)], part(left), part(right))
            case ast.UnaryOp(ast.USub(), operand):
                return _apply(_OPERATIONS[ast.Sub], lambda _: 0, part(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return _choose(part(operand), lambda _: False, lambda _: True)
            case ast.IfExp(test, body, orelse):
                return _choose(part(test), part(body), part(orelse))
            case ast.BoolOp(sign, operands):
                return (_first if isinstance(sign, ast.Or) else _all)(list(map(part, operands)))
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.Tuple(options)]):
                return _is_among(part(left), list(map(part, options)), isinstance(sign, ast.In))
            case ast.Compare(left, signs, others) if all(type(s) in _OPERATIONS for s in signs):
                sides = [part(side) for side in (left, *others)]
                operations = (_OPERATIONS[type(sign)] for sign in signs)
                return _all(list(map(_apply, operations, sides, sides[1:])))
        return self.steps(node, part)

    def steps(self, node: ast.expr, part: Callable[[ast.expr], Evaluate]) -> Evaluate:
        """The forms that make steps, change them or look into them."""
        calls = self.calls
        match node:
            case ast.Call(ast.Name(id=name), unnamed, named):
                step, parameters = calls.check(name, len(unnamed), [one.arg for one in named])
                given = map(part, [*unnamed, *(one.value for one in named)])
                arguments = _each(dict(zip(parameters, given, strict=True)))
                return lambda captures: calls.make(step, arguments(captures))
            case ast.Call(ast.Attribute(owner, "but"), [], named) if all(k.arg for k in named):
                changes, steps = _each({str(k.arg): part(k.value) for k in named}), part(owner)
                return lambda captures: calls.amend(steps(captures), changes(captures))
            case ast.Call(
                ast.Attribute(owner, "swap"), [ast.Constant(str(one)), ast.Constant(str(other))], []
            ):
                steps, one, other = part(owner), calls.find(one) or one, calls.find(other) or other
                return lambda captures: calls.swap(steps(captures), one, other)
            case ast.Call(ast.Attribute(_, "swap")):
                raise mistake("swap needs the names of two steps.", 'Write .swap("left", "right").')
            case ast.Call(ast.Attribute(owner, "has"), [wanted], []):
                return _apply(calls.has, part(owner), part(wanted))
            case ast.Call(ast.Attribute(ast.Name("robot"), name)):
                raise mistake('a rule calls a step without "robot." in front.', f"Write {name}().")
            case ast.Attribute(owner, argument) if not argument.startswith("_"):
                steps = part(owner)
                return lambda captures: calls.argument(steps(captures), argument)
            case ast.Tuple() | ast.List():
                raise mistake("steps are not joined with commas.", "Write left() + forward().")
        raise mistake(f'"{ast.unparse(node)[:60]}" is not allowed in a rule.', _WHAT_IS_ALLOWED)

    def name(self, written: str) -> Evaluate:
        name = normal_name(written)
        if name == NOTHING:
            return lambda _: ()
        if name not in self.labels:
            if name in self.calls:
                raise mistake(f'"{written}" needs brackets to be a step.', f"Write {written}().")
            if name in CONTEXT_VALUES:
                self.used.add(name)
                return lambda captures: None if captures[name] == () else captures[name]
            hint = did_you_mean(name, [*self.labels, *CONTEXT_VALUES, NOTHING])
            raise mistake(
                f'the pattern has no value called "{written}".',
                hint or f'Add <{written}> to "when", or put text in quotes: "{written}".',
            )
        self.used.add(name)
        return lambda captures: captures.get(name)


def _apply(operation: Callable[[Value, Value], Value], left: Evaluate, right: Evaluate) -> Evaluate:
    return lambda captures: operation(left(captures), right(captures))


def _choose(test: Evaluate, if_so: Evaluate, if_not: Evaluate) -> Evaluate:
    return lambda captures: if_so(captures) if test(captures) else if_not(captures)


def _first(options: list[Evaluate]) -> Evaluate:
    def evaluate(captures: Captures) -> Value:
        value = None
        for option in options:
            # Unlike Python's "or", this keeps a 0: "forward 0 cm" must not become the default.
            if (value := option(captures)) is not None and value is not False:
                break
        return value

    return evaluate


def _all(conditions: list[Evaluate]) -> Evaluate:
    if len(conditions) == 1:
        return conditions[0]
    return lambda captures: all(condition(captures) for condition in conditions)


def _is_among(value: Evaluate, options: list[Evaluate], is_wanted: bool) -> Evaluate:
    def evaluate(captures: Captures) -> Value:
        found = value(captures)
        return any(values.equal(found, option(captures)) for option in options) == is_wanted

    return evaluate


def _each(arguments: dict[str, Evaluate]) -> Callable[[Captures], dict[str, Value]]:
    return lambda captures: {name: get(captures) for name, get in arguments.items()}
