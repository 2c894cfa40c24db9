"""Code actions. Whatever needs more checks is computed only once it is chosen."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from prefrag_engine.findings import Finding, Fix
from prefrag_engine.problem.find import SIDECAR_ENDINGS
from prefrag_engine.rules.registry import BY_CODE
from prefrag_engine.source import Source, Span
from prefrag_lsp.lsp import names
from prefrag_lsp.lsp.diagnostics import Pair, problem_diagnostic, problem_findings, program_diagnostic
from prefrag_lsp.lsp.model_commands import has_model
from prefrag_lsp.lsp.page import label
from prefrag_lsp.lsp.repairs import FIX_ALL_TITLE, repair_edits
from prefrag_lsp.lsp.session import Session
from prefrag_lsp.lsp.silencing import silencing_edit

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.prefrag"
MODEL = "source.prefrag.model"
OWN_ENDINGS = tuple(ending for ending in SIDECAR_ENDINGS if ending.startswith(".problem"))
KINDS = [QUICK_FIX, FIX_ALL, MODEL]
REVIEW_TITLE = "Ask the model to review this program"


async def code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only
    actions: list[types.CodeAction] = []
    pairs = await session.pairs_for(uri)
    for pair in pairs:
        if _is_wanted(QUICK_FIX, only):
            actions += _quick_fixes(session, pair, uri, params.range)
        if _is_wanted(FIX_ALL, only) and uri == pair.document.uri:
            actions += await _fix_all(session, pair, is_asked_for=bool(only))
    if has_model(session) and _is_wanted(MODEL, only):
        if pairs and all(action.title != REVIEW_TITLE for action in actions):
            actions.append(_command(REVIEW_TITLE, names.ASK_MODEL, uri, MODEL))
        if uri.endswith(OWN_ENDINGS) or any(uri == pair.problem_uri != pair.document.uri for pair in pairs):
            actions.append(_command("Formalize this problem with the model", names.FORMALIZE, uri, MODEL))
    return actions


async def resolve(session: Session, action: types.CodeAction) -> types.CodeAction:
    if isinstance(action.data, dict) and "search" in action.data:
        for pair in await session.pairs_for(str(action.data["search"])):
            if edits := await repair_edits(session, pair, unsafe=action.data.get("safe") is False):
                action.edit = session.client.workspace_edit(pair.document, edits)
    return action


def _is_wanted(kind: str, only: object) -> bool:
    if not isinstance(only, list | tuple) or not only:
        return True
    return any(f"{kind}.".startswith(f"{getattr(wanted, 'value', wanted)}.") for wanted in only)


def _quick_fixes(session: Session, pair: Pair, uri: str, selection: types.Range) -> Iterator[types.CodeAction]:
    if uri == pair.document.uri:
        near = [one for one in pair.result.findings if _shares_a_line(pair.source, one.span, selection)]
        found = [(finding, program_diagnostic(pair, finding)) for finding in near]
    else:
        found = [
            (finding, problem_diagnostic(pair, finding))
            for finding in problem_findings(pair.result)
            if finding.sentence and _shares_a_line(pair.problem_source, finding.sentence.span, selection)
        ]
    for finding, diagnostic in found:
        for fix in finding.fixes:
            yield _fix(session, pair, finding, fix, diagnostic)
    if found and sum(bool(finding.fixes) for finding in pair.result.report.alarms) > 1:
        yield _search(session, pair, "Fix all findings, even where that changes the meaning", unsafe=True)
    if found and has_model(session) and not pair.result.review:
        yield _command(REVIEW_TITLE, names.ASK_MODEL, uri)
    for finding, diagnostic in {finding.code: (finding, diagnostic) for finding, diagnostic in found}.values():
        if finding.code in BY_CODE and (edit := silencing_edit(pair.source, finding)):
            yield types.CodeAction(
                f"Ignore {finding.code} on this line",
                QUICK_FIX,
                diagnostics=[diagnostic],
                edit=session.client.workspace_edit(pair.document, [edit]),
            )


def _fix(session: Session, pair: Pair, finding: Finding, fix: Fix, diagnostic: types.Diagnostic) -> types.CodeAction:
    client, title = session.client, label(fix.title)
    is_preferred = fix is finding.fixes[0] and finding.is_alarm
    action = types.CodeAction(title, QUICK_FIX, [diagnostic], is_preferred=is_preferred, data={"safe": fix.safe})
    if client.is_extension and session.scheduler.preferences.preview_fixes and not fix.safe:
        action.command = types.Command(
            title, names.PREVIEW, arguments=[client.proposal(pair.document, fix.edits, title)]
        )
    else:
        action.edit = client.workspace_edit(pair.document, fix.edits)
    return action


async def _fix_all(session: Session, pair: Pair, is_asked_for: bool) -> list[types.CodeAction]:
    if is_asked_for:  # as on save, which must not miss the fixes that only a run finds
        edits = await repair_edits(session, pair, unsafe=False) or ()
        edit = session.client.workspace_edit(pair.document, edits)
        return [types.CodeAction(FIX_ALL_TITLE, FIX_ALL, edit=edit)] if edits else []
    if not any(fix.safe for finding in pair.result.report.findings for fix in finding.fixes):
        return []
    return [_search(session, pair, FIX_ALL_TITLE, unsafe=False)]


def _search(session: Session, pair: Pair, title: str, unsafe: bool) -> types.CodeAction:
    """An action whose edit is worked out once it is chosen. The extension previews what a command proposes."""
    client, uri, kind = session.client, pair.document.uri, QUICK_FIX if unsafe else FIX_ALL
    resolves = "edit" in (client.declares("text_document.code_action.resolve_support.properties") or ())
    if resolves and not (unsafe and client.is_extension):
        return types.CodeAction(title, kind, data={"search": uri, "safe": not unsafe})
    return _command(title, names.FIX_ALL_UNSAFE if unsafe else names.FIX_ALL, uri, kind)


def _command(title: str, command: str, uri: str, kind: str = QUICK_FIX) -> types.CodeAction:
    return types.CodeAction(title, kind, command=types.Command(title, command, arguments=[uri]))


def _shares_a_line(source: Source, span: Span, selection: types.Range) -> bool:
    return source.line_of(span.start) - 1 <= selection.end.line and selection.start.line < source.line_of(span.end)
