"""Every prompt of the translator and the fixers. Each is one user message, which all servers and models take."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from prefrag_engine.findings import Category, Finding, Report, Verdict
from prefrag_engine.llm.examples import OPEN_QUESTION, WITH_OPTIONS
from prefrag_engine.problem.model import Problem
from prefrag_engine.retrieval.templates import fenced

MOST_FINDINGS = 12

TRANSLATE = """\
Write a Python program that solves the last problem below with the Z3 library (z3-solver).
Declare the variables, state every rule of the problem as a constraint under a comment that quotes it, and add what \
the problem takes for granted, such as ranges and distinct places. The solver must decide the answer.
Where there are options, test each one and print only the right one's letter, as (A). Otherwise print the answer.
Reply with the whole program in one python fence."""

REVIEW = """\
Review a Z3Py program against the problem that it was written for. Look for missing constraints, wrong declarations, \
constraints that say something other than the problem does, and predicates that do not match their declarations."""

REPLY_FREELY = """\
Decide whether the program needs correcting. If it does not, reply NO CHANGE.
If it does, say briefly what is wrong, then give the whole corrected program in one python fence."""

REPLY_WITH_REASONS = f"""\
If the program is right, reply NO CHANGE. Otherwise write one line for each change, in this form:
- line NUMBER (CATEGORY): what is wrong (example NUMBER)
CATEGORY is one of {", ".join(Category)}. Cite an example only if it shows the same mistake.
Then give the whole corrected program in one python fence. Change as little as you can, and keep the names, the \
comments and the form of the output. The solver must decide the answer, and every rule of the problem must stay."""

MEND = """\
This Z3Py program fails when it is run. Correct the error, and reply with the whole program in one python fence."""


def joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def translation(problem: Problem, examples: Sequence[tuple[str, str]] = ()) -> str:
    """`examples` are problems with their programs, in place of the fixed ones."""
    fixed = WITH_OPTIONS if problem.options else (WITH_OPTIONS[0], OPEN_QUESTION)
    shown = examples or [(worked.problem, worked.program) for worked in fixed]
    worked = (f"=== Example\n{text.strip()}\n{fenced(program, 'python')}" for text, program in shown)
    return joined(TRANSLATE, *worked, f"=== The problem to solve\n{problem.as_text()}")


def direct_answer(problem: Problem, think: bool) -> str:
    manner = "Reason step by step, then end" if think else "Give no reasoning. Reply only"
    worked = (
        f"=== Example\n{one.problem}\n" + f"{one.reasoning}\n" * think + f"Answer: {one.answer}" for one in WITH_OPTIONS
    )
    task = f"Answer the last problem below. {manner} with a line that names one option, as in the examples."
    return joined(task, *worked, f"=== The problem to answer\n{problem.as_text()}")


def published_review(problem: Problem, program: str, result: str, pairs: Iterable[str]) -> str:
    return joined(REVIEW, *_numbered(pairs), *_case(problem, program, result), REPLY_FREELY)


def mending(problem: Problem, program: str, result: str, pairs: Iterable[str] = ()) -> str:
    return joined(MEND, *_numbered(pairs), *_case(problem, program, result))


def guarded_review(report: Report, program: str, result: str, pairs: Iterable[str], refusals: Sequence[str]) -> str:
    refused = [f"- Attempt {number}: {refusal}" for number, refusal in enumerate(refusals, 1)]
    return joined(
        REVIEW,
        *_numbered(pairs),
        *_case(report.problem, program, result),
        _section("What a checker found (a hint may be wrong)", _findings(report)),
        _section("Sentences that the solver shows to be encoded rightly; keep their code", _agreeing(report)),
        _section("Your earlier replies, which were refused", refused),
        REPLY_WITH_REASONS,
    )


def _numbered(pairs: Iterable[str]) -> list[str]:
    return [f"=== Example {number}, from another problem\n{pair}" for number, pair in enumerate(pairs, 1)]


def _case(problem: Problem | None, program: str, result: str) -> list[str]:
    return [
        f"=== The problem\n{problem.as_text() if problem else 'None is given. Go by the names and comments.'}",
        "=== The program to review\n" + (fenced(program, "python") if program.strip() else "There is none. Write it."),
        f"=== Running it gives\n{fenced(result)}",
    ]


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"=== {title}", *lines]) if lines else ""


def _findings(report: Report) -> list[str]:
    gravest = sorted(report.findings, key=lambda finding: not finding.is_alarm)[:MOST_FINDINGS]
    return [line for finding in gravest for line in _finding(report, finding)]


def _finding(report: Report, finding: Finding) -> list[str]:
    def place(offset: int) -> str:
        line = report.source.line_of(offset)
        return f"line {line}, `{report.source.line_text(line).strip()[:160]}`"

    lines = [f"- {finding.severity} ({finding.category}) at {place(finding.span.start)}: {finding.message}"]
    if finding.sentence:
        lines.append(f"  The problem says: {finding.sentence.text}")
    cases = (one.counterexample for one in report.sentences if one.sentence == finding.sentence)
    lines += [f"  Counterexample: {case}" for case in cases if case and case not in finding.message]
    lines += [f"  See {place(note.span.start)}: {note.message}" for note in finding.related if not note.in_problem]
    return lines + [f"  A possible fix: {fix.title}" for fix in finding.fixes[:1]]


def _agreeing(report: Report) -> list[str]:
    return [f"- {one.sentence.text}" for one in report.sentences if one.verdict is Verdict.SAME]
