"""Findings as diagnostics, in the program and in its problem."""

from __future__ import annotations

from dataclasses import dataclass

from lsprotocol import types

from prefrag_engine.findings import Category, Finding, Related, Severity
from prefrag_engine.source import Source, Span
from prefrag_lsp.lsp.documents import Document, Result
from prefrag_lsp.lsp.positions import Positions
from prefrag_lsp.lsp.rule_pages import rule_page

SOURCE = "prefrag"
SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


@dataclass(frozen=True)
class Pair:
    """A program and its problem as the client names them, with the result for these very texts."""

    document: Document
    result: Result
    problem_uri: str  # the program's own, if the problem is in its docstring or there is none
    positions: Positions

    @property
    def source(self) -> Source:
        return self.result.inputs.source

    @property
    def problem_source(self) -> Source:
        problem = self.result.inputs.problem
        return problem.source if problem and self.result.problem_path else self.source

    def in_program(self, span: Span) -> types.Location:
        return types.Location(self.document.uri, self.positions.range(self.source, span))

    def in_problem(self, span: Span) -> types.Location:
        return types.Location(self.problem_uri, self.positions.range(self.problem_source, span))


def program_diagnostic(pair: Pair, finding: Finding) -> types.Diagnostic:
    return _diagnostic(finding, pair.in_program(finding.span), [_note(pair, finding, note) for note in finding.related])


def problem_diagnostic(pair: Pair, finding: Finding) -> types.Diagnostic:
    assert finding.sentence
    where = types.DiagnosticRelatedInformation(pair.in_program(finding.span), "the constraint would go here")
    return _diagnostic(finding, pair.in_problem(finding.sentence.span), [where])


def problem_findings(result: Result) -> list[Finding]:
    """Those about words that nothing encodes. In a docstring they would be the same findings twice."""
    in_own_file = result.findings if result.problem_path else ()
    return [finding for finding in in_own_file if finding.sentence and finding.category is Category.MISSING]


def _note(pair: Pair, finding: Finding, note: Related) -> types.DiagnosticRelatedInformation:
    place = pair.in_problem if note.in_problem else pair.in_program
    sentence = finding.sentence if note.in_problem else None
    words = f": {sentence.text}" if sentence and sentence.span == note.span else ""
    return types.DiagnosticRelatedInformation(place(note.span), note.message + words)


def _diagnostic(
    finding: Finding, where: types.Location, related: list[types.DiagnosticRelatedInformation]
) -> types.Diagnostic:
    page = rule_page(finding.code)
    return types.Diagnostic(
        range=where.range,
        message=finding.message,
        severity=SEVERITIES[finding.severity],
        code=finding.code,
        code_description=types.CodeDescription(page) if page else None,
        source=SOURCE,
        related_information=related or None,
        data={"category": finding.category.value, "evidence": finding.evidence.value},
    )
