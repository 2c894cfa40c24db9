from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from prefrag_engine.analysis.effects import (
    Effect,
    premises_conflict,
    sampled_checks,
    stated_rules,
)
from prefrag_engine.analysis.kinds import Kind
from prefrag_engine.analysis.scopes import scopes
from prefrag_engine.analysis.solving import (
    quoted,
)
from prefrag_engine.analysis.values import values
from prefrag_engine.context import Context
from prefrag_engine.findings import Category, Finding, Fix, Severity
from prefrag_engine.logic.build import (
    all_of,
    implies,
)
from prefrag_engine.problem.model import Sentence
from prefrag_engine.rules.base import Example, Rule, Stage
from prefrag_engine.rules.inconsistent.quantifiers import bodies, bound_names, effect_of_body, sentences_matching
from prefrag_engine.source import Edit
from prefrag_engine.style.imports import Z3Names
from prefrag_engine.syntax import callee

EXPLANATION = """
`ForAll` with `And` says that everything meets the condition.

`ForAll(x, And(P(x), Q(x)))` makes everything a P. "Every P is Q" is `ForAll(x, Implies(P(x), Q(x)))`. With a range, as
in `ForAll(i, And(i >= 1, ...))`, the formula is simply false, since not every integer is in the range.
"""

BAD = """\
from z3 import *

day = Int("day")
stock = Function("stock", IntSort(), IntSort())
solver = Solver()
solver.add(ForAll(day, And(day >= 1, day <= 5, stock(day) > 0)))
print(solver.check())
"""
EXAMPLE = Example(BAD, BAD.replace("And(day >= 1, day <= 5,", "Implies(And(day >= 1, day <= 5),"))


def check(context: Context) -> Iterator[Finding]:
    for call, body in bodies(context, "ForAll", "And"):
        bound = bound_names(call)
        count = next((index for index, arg in enumerate(body.args) if not _is_range(context, arg, bound)), 0)
        if count:
            message = f"This says that every number satisfies {quoted(context, body.args[0])}, which is false."
            yield _finding(context, call, body, count, message, Severity.WARNING, None)
        elif len(body.args) > 1 and _is_class(body.args[0], bound):
            yield from _class_as_conjunct(context, call, body)


def _is_range(context: Context, node: ast.expr, bound: set[str]) -> bool:
    if isinstance(node, ast.Call) and scopes(context).z3_call(node) == "And":
        return bool(node.args) and all(_is_range(context, arg, bound) for arg in node.args)
    if not isinstance(node, ast.Compare) or isinstance(node.ops[0], ast.Eq):
        return False
    sides = [node.left, *node.comparators]
    variables = [side for side in sides if isinstance(side, ast.Name) and side.id in bound]
    is_plain = all(side in variables or values(context).of(side).kind is Kind.PLAIN for side in sides)
    return is_plain and any(values(context).of(side).has_sort("int", "real") for side in variables)


def _is_class(node: ast.expr, bound: set[str]) -> bool:
    return isinstance(node, ast.Call) and any(isinstance(arg, ast.Name) and arg.id in bound for arg in node.args)


def _class_as_conjunct(context: Context, call: ast.Call, body: ast.Call) -> Iterator[Finding]:
    seen, name = context.observed(body.args[0]), callee(body.args[0])
    if name is None or (seen and any(term.op != "app" for term in seen.terms)):
        return
    words = [word for word in re.findall(r"[A-Z]?[a-z]+", name) if word.lower() not in ("is", "an", "has", "a")]
    noun = re.sub("(?<=...)(?:s|y|e)$", "", words[-1]) if words else name
    sentences = sentences_matching(context, rf"(?:^|\b(?:every|all|each|any|no) (?:(?!is |are )\w+ )?){noun}")
    sorts = {arg.sort.name.lower() for term in (seen.terms if seen else ()) for arg in term.args}
    if "".join(words).lower() in sorts and not _is_used_as_a_condition(context, name):
        return
    found = effect_of_body(
        context, call, lambda term: implies(term.args[0], all_of(term.args[1:])) if term.op == "and" else None
    )
    says_of_all = sentences_matching(
        context, rf"\b(?:every\w*|all|each)\b.*\b(?:is|are) (?:\w+ ){{0,2}}{noun}\w* and\b"
    )
    is_likely = sentences or (context.problem is None and _is_used_as_a_condition(context, name))
    is_refuted = found is Effect.RESULT and all(made.result == "unsat" for made in sampled_checks(context))
    if says_of_all or not (
        is_likely or (is_refuted and context.problem is None) or (premises_conflict(context) and found)
    ):
        return
    is_sure = found is Effect.RESULT and (bool(sentences) or (is_refuted and len(stated_rules(context)) > 1))
    message = f"This says that {quoted(context, body.args[0])} is true of everything."
    sentence = sentences[0] if len(sentences) == 1 else None
    yield _finding(context, call, body, 1, message, Severity.WARNING if is_sure else Severity.HINT, sentence)


def _is_used_as_a_condition(context: Context, name: str) -> bool:
    return any(call.args and callee(call.args[0]) == name for call in scopes(context).z3_calls("Implies"))


def _finding(
    context: Context,
    call: ast.Call,
    body: ast.Call,
    count: int,
    says: str,
    severity: Severity,
    sentence: Sentence | None,
) -> Finding:
    syntax, names = context.syntax, Z3Names(context.syntax)
    edits = [Edit(syntax.span(body.func), names.name("Implies"))]
    for side in (body.args[:count], body.args[count:]):
        if len(side) > 1 or isinstance(side[0], ast.Starred):
            edits.append(Edit.insert(syntax.span(side[0]).start, f"{names.name('And')}("))
            edits.append(Edit.insert(syntax.span(side[-1]).end, ")"))
    return RULE.finding(
        context,
        call,
        f"{says} To speak only of what meets that condition, use Implies in place of And.",
        severity=severity,
        sentence=sentence,
        fixes=[Fix("Use Implies", (*edits, *names.edits()))],
    )


RULE = Rule("forall-and", Category.INCONSISTENT, Stage.STATIC, EXPLANATION, EXAMPLE, check)
