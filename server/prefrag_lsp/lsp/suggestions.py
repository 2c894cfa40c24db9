"""Keeps a model's other suggestions when one of them is taken, so that each can be judged without asking again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prefrag_engine.findings import Finding, Fix
from prefrag_engine.source import Edit, Source, Span
from prefrag_lsp.lsp.inputs import Inputs


def remaining(suggestions: Sequence[Finding], old: Inputs, new: Inputs) -> tuple[Finding, ...]:
    """They are parts of one rewrite. After exactly one of its fixes the rest still lead to it; after any other edit
    nothing is known."""
    if (old.sidecar, old.settings) != (new.sidecar, new.settings):
        return ()
    fixes = (fix for finding in suggestions for fix in finding.fixes)
    taken = next((fix.edits for fix in fixes if old.source.edited(fix.edits) == new.source), None)
    if taken is None:
        return ()
    kept = []
    for finding in suggestions:
        left = [_without(fix, taken, old.source) for fix in finding.fixes]
        if left and left[0].edits:
            fixes_left = tuple({fix.edits: fix for fix in reversed(left)}.values())[::-1]
            kept.append(replace(finding, span=_moved(finding.span, taken, old.source), fixes=fixes_left))
    return tuple(kept)


def _without(fix: Fix, taken: Sequence[Edit], source: Source) -> Fix:
    edits = tuple(Edit(_moved(edit.span, taken, source), edit.text) for edit in fix.edits if edit not in taken)
    return replace(fix, edits=edits, title=fix.title if len(edits) == len(fix.edits) else "Apply the remaining changes")


def _moved(span: Span, taken: Sequence[Edit], source: Source) -> Span:
    before = (edit for edit in taken if edit.span.end <= span.start)
    shift = sum(len(source.with_own_newlines(edit.text)) - len(edit.span) for edit in before)
    return Span(span.start + shift, span.end + shift)
