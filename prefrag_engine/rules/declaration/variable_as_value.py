from __future__ import annotations

import ast
from collections.abc import Iterator

from prefrag_engine.analysis.enums import Enum, enums
from prefrag_engine.analysis.scopes import scopes
from prefrag_engine.analysis.sorts import bound_names
from prefrag_engine.analysis.values import values
from prefrag_engine.analysis.z3_results import QUANTIFIERS
from prefrag_engine.context import Context
from prefrag_engine.findings import Category, Finding, Fix, Severity
from prefrag_engine.rules.base import Example, Rule, Stage
from prefrag_engine.style.splicing import Rewrite
from prefrag_engine.syntax import callee

EXPLANATION = """
A variable is declared where an enum's value was meant.

`Const("red", Colour)` is a new unknown that happens to be called red, and may take any colour. The values themselves
are the second result of `EnumSort`.
"""

EXAMPLE = Example(
    bad="""\
from z3 import *

Suit, suits = EnumSort("Suit", ["clubs", "hearts"])
trump, hearts = Const("trump", Suit), Const("hearts", Suit)
solver = Solver()
solver.add(trump == hearts)
print(solver.check(trump == suits[0]))
""",
    good="""\
from z3 import *

Suit, suits = EnumSort("Suit", ["clubs", "hearts"])
trump, hearts = Const("trump", Suit), suits[1]
solver = Solver()
solver.add(trump == hearts)
print(solver.check(trump == suits[0]))
""",
)


def check(context: Context) -> Iterator[Finding]:
    names = scopes(context)
    bound = {name.id for call in names.z3_calls(*QUANTIFIERS) for name in bound_names(context, call)}
    for call in names.z3_calls("Const", "Consts"):
        sort = values(context).of(call.args[1]).sort if len(call.args) == 2 else None
        enum = enums(context).get(sort) if sort else None
        labels = _labels(context, call) if enum else []
        if not enum or not labels or not set(labels) <= set(enum.sort.members) or set(labels) & bound:
            continue
        if not _is_pinned(context, enum, labels):
            yield RULE.finding(
                context,
                call,
                f"This makes a new unknown called `{labels[0]}`, which may take any value of `{enum.sort.name}`. "
                f"For the value `{labels[0]}` itself, use what `EnumSort` returns.",
                severity=Severity.WARNING if context.trace else Severity.HINT,
                fixes=[_fix(context, enum, call, labels)],
            )


def _labels(context: Context, call: ast.Call) -> list[str]:
    if isinstance(call.args[0], ast.Constant):
        return str(call.args[0].value).split()
    seen = context.observed(call)
    return [term.value.name for term in seen.terms if term.is_variable] if seen else []


def _is_pinned(context: Context, enum: Enum, labels: list[str]) -> bool:
    """The program ties the unknown to its value, or keeps all of them apart so that they serve as the values."""
    terms = [
        part
        for constraint in (context.trace.constraints if context.trace else ())
        for part in constraint.term.conjuncts()
    ]
    for term in terms:
        if term.op == "=" and {repr(arg) for arg in term.args} == {labels[0]}:
            return True
        if term.op == "distinct" and {repr(arg) for arg in term.args} == set(enum.sort.members):
            return True
    return False


def _fix(context: Context, enum: Enum, call: ast.Call, labels: list[str]) -> Fix:
    rewrite = Rewrite(context)
    if isinstance(call.args[0], ast.Constant):
        code = ", ".join(enum.member_code(label) for label in labels)
        code = code if callee(call) == "Const" else f"[{code}]"
    else:
        item = rewrite.fresh("value")
        code = f"next({item} for {item} in {enum.list_code()} if str({item}) == {rewrite.side(call.args[0])})"
    return rewrite.replace(call, code).fix("Use the enum's value")


RULE = Rule("variable-as-value", Category.DECLARATION, Stage.STATIC, EXPLANATION, EXAMPLE, check, far_reaching=True)
