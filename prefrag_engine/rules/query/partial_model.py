from __future__ import annotations

import ast
from collections.abc import Iterator

from prefrag_engine.analysis.blocking import model_reads
from prefrag_engine.analysis.solving import (
    ADDS,
    quoted,
    receiver,
    solver_calls,
)
from prefrag_engine.analysis.values import values
from prefrag_engine.context import Context
from prefrag_engine.findings import Category, Finding, Fix
from prefrag_engine.rules.base import Example, Rule, Stage
from prefrag_engine.source import Edit

EXPLANATION = """
A variable that the model leaves open is read as if it had a value.

Z3 gives no value to a variable that does not matter. `model[x]` is then None, and `model.eval(x)` is `x` itself, so a
blocking clause rules out a whole group of solutions, or none, and `as_long()` fails. Read values with
`model.eval(x, model_completion=True)`.
"""

BAD = """\
from z3 import Bools, Or, Solver, sat

lamps = hall, porch = Bools("hall porch")
solver = Solver()
solver.add(hall)
settings = 0
while solver.check() == sat:
    model = solver.model()
    settings += 1
    solver.add(Or([lamp != model.eval(lamp) for lamp in lamps]))
print(settings)
"""
EXAMPLE = Example(BAD, BAD.replace("eval(lamp)", "eval(lamp, model_completion=True)"))


def check(context: Context) -> Iterator[Finding]:
    assert context.trace
    failed = [crash.span for crash in context.trace.crashes if crash.type == "AttributeError"]
    for read, unknown in model_reads(context):
        seen, asked = context.observed(read), context.observed(unknown)
        if seen is None or (isinstance(read, ast.Call) and (len(read.args) > 1 or read.keywords)):
            continue
        if asked is None or asked.kinds != {"term"}:
            continue
        is_open = "none" in seen.kinds or any(term in asked.terms and term.op == "app" for term in seen.terms)
        crashes = any(span.contains(context.syntax.span(read)) for span in failed)
        if is_open and (crashes or _is_in_a_clause(context, read)):
            model = context.syntax.text(read.value) if isinstance(read, ast.Subscript) else receiver(context, read)
            code = f"{model}.eval({context.syntax.text(unknown)}, model_completion=True)"
            outcome = "there is no value to convert" if crashes else "this clause does not rule out just one solution"
            yield RULE.finding(
                context,
                read,
                f"{quoted(context, read)} gives no value for a variable that the model leaves open, so {outcome}. "
                "Ask for one with `model_completion=True`.",
                fixes=[Fix("Complete the model", (Edit(context.syntax.span(read), code),), safe=crashes)],
            )


def _is_in_a_clause(context: Context, read: ast.expr) -> bool:
    """It is compared with a variable in a loop of checks."""
    loop = next((outer for outer in context.syntax.ancestors(read) if isinstance(outer, ast.While)), None)
    comparison = context.syntax.parent(read)
    if not isinstance(comparison, ast.Compare) or not isinstance(comparison.ops[0], ast.Eq | ast.NotEq):
        return False
    other = comparison.comparators[0] if comparison.left is read else comparison.left
    return values(context).is_term(other) and bool(solver_calls(context, *ADDS, within=loop))


RULE = Rule("partial-model", Category.QUERY, Stage.RUN, EXPLANATION, EXAMPLE, check)
