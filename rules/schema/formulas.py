"""A formula is arithmetic on named numbers and words. Files of them get passed round, so one can do nothing else."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import Dice, parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, quoted, suggestion

Value = float | str | tuple[str, ...]
FUNCTIONS: Mapping[str, Callable[..., float]] = {
    **{"min": min, "max": max, "abs": abs},
    **{"floor": math.floor, "ceil": math.ceil, "round": lambda number: math.floor(number + 0.5)},
}
_ARITHMETIC = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul},
    **{ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod},
}
_ALLOWED = (
    *(ast.Expression, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Call, ast.Name, ast.Constant),
    *(ast.Tuple, ast.List, ast.Load, ast.And, ast.Or, ast.Not, ast.UAdd, ast.USub, *_ARITHMETIC),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
_AS_TYPED = str.maketrans("−×‘’“”", "-*''''")
_DEEPEST = 40
_WORDS_OR_DICE = re.compile(r"""'[^']*'|"[^"]*"|\b(\d*d\d+)\b""")
_USE = "Use numbers, names, 'words', + - * / // %, comparisons, and, or, not, if and else."


class Formula(NamedTuple):
    tree: ast.expr
    names: tuple[str, ...]
    dice: Mapping[str, Dice]
    """Each dice code in it, under the name that stands for it in the tree."""

    def comparisons(self) -> Iterator[tuple[str, str]]:
        """Each name that is compared with a word, and that word."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Compare):
                sides = (node.left, *node.comparators)
                parts = [part for side in sides for part in getattr(side, "elts", [side])]
                words = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]
                yield from ((part.id, word) for part in parts if isinstance(part, ast.Name) for word in words)


@lru_cache(maxsize=512)
def parse_formula(text: str) -> Formula:
    """Letter case does not matter, and a word's spaces, hyphens and underscores are all alike."""
    if len(text) > limits.FORMULA:
        raise Refusal(f"This formula has {len(text):,} characters. Keep it to {limits.FORMULA}.")
    dice: dict[str, Dice] = {}

    def name_dice(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        dice[name := f"dice_{len(dice)}_"] = parse_dice(match[1])
        return name

    source = _WORDS_OR_DICE.sub(name_dice, " ".join(text.casefold().translate(_AS_TYPED).split()))
    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError, Warning):
        remedy = (
            "To compare, write ==."
            if re.search(r"(?<![=!<>])=(?!=)", source)
            else "Check its brackets and quotes, and that each if has an else."
        )
        raise Refusal(f"{quoted(text)} cannot be read as a formula. {remedy}") from None
    names = dict.fromkeys(_checked(tree.body, 0))
    return Formula(tree.body, tuple(name for name in names if name not in dice), dice)


def _checked(node: ast.AST, depth: int) -> Iterator[str]:
    """Refuse all but arithmetic, and give the names that are read."""
    if depth > _DEEPEST:
        raise Refusal(f"This formula is more than {_DEEPEST} steps deep. Make it simpler.")
    if not isinstance(node, _ALLOWED):
        what = "a power" if isinstance(node, ast.Pow) else quoted(ast.unparse(node) or "that sign")
        raise Refusal(f"A formula cannot have {what}. {_USE}")
    children = [*ast.iter_child_nodes(node)]
    if isinstance(node, ast.Call):
        if not isinstance(node.func, ast.Name) or node.func.id not in FUNCTIONS:
            name = ast.unparse(node.func)
            raise Refusal(f"There is no function {quoted(name)}. {suggestion(name, FUNCTIONS)}")
        children.remove(node.func)
    elif isinstance(node, ast.Name) and node.id not in ("true", "false"):
        yield node.id
    elif isinstance(node, ast.Constant):
        node.value = _constant(node.value)
    for child in children:
        yield from _checked(child, depth + 1)


def _constant(value: object) -> float | str:
    if isinstance(value, str) and len(value) <= limits.NAME:
        return key(value)
    if isinstance(value, int | float) and abs(value) <= limits.MONEY:
        return value
    raise Refusal(f"{quoted(value)} is too large, or is neither a number nor a word. {_USE}")


def _on_numbers(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(left: object, right: object) -> object:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            raise TypeError("a word is used as a number")
        return operation(left, right)

    return checked


@lru_cache(maxsize=16_384)
def evaluate(text: str, values: tuple[Value, ...], rolls: tuple[int, ...] = ()) -> int:
    """`values` and `rolls` are in the order of the formula's names and dice. The result is rounded down."""
    import simpleeval  # a fight with no formulas has no need of it

    formula = parse_formula(text)
    names = {"true": 1, "false": 0, **dict(zip((*formula.names, *formula.dice), (*values, *rolls), strict=True))}
    operators = simpleeval.DEFAULT_OPERATORS | {kind: _on_numbers(operation) for kind, operation in _ARITHMETIC.items()}
    try:
        result = simpleeval.EvalWithCompoundTypes(operators, dict(FUNCTIONS), names).eval(text, formula.tree)
        return limits.clamped(math.floor(round(result, 9)), limits.NUMBER)
    except ZeroDivisionError:
        raise Refusal("it divides by zero") from None
    except (TypeError, ValueError, OverflowError, simpleeval.InvalidExpression):
        raise Refusal("it uses a word as a number, or gives no number") from None


def formula_text(text: str) -> str:
    parse_formula(text)
    return text


FormulaText = Annotated[str, lambda text: text and formula_text(text)]
