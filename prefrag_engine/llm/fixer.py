"""The guarded fixer: the model is told what the checker found, and each program that it offers is checked in turn."""

from __future__ import annotations

from dataclasses import replace

from prefrag_engine.checker import Checker
from prefrag_engine.llm import prompts
from prefrag_engine.llm.client import Model
from prefrag_engine.llm.errors import Cause, ModelError
from prefrag_engine.llm.guard import objection
from prefrag_engine.llm.hard_coding import hard_coded
from prefrag_engine.llm.knowledge import Knowledge, Shown
from prefrag_engine.llm.parts import with_changes_of, with_problem_of, without_problem
from prefrag_engine.llm.replies import Proposal, read_proposal
from prefrag_engine.llm.responses import Reply
from prefrag_engine.llm.versions import MOST_ROUNDS, Fixing, Round, Ruling, Version, fingerprint
from prefrag_engine.retrieval.library import RetrievalUnavailableError
from prefrag_engine.retrieval.results import execution_result
from prefrag_engine.triage import SILENCER

TRIED = "already tried"
CUT_OFF = "the reply was cut off before its end; be briefer"


def fix(checker: Checker, model: Model, start: Version, knowledge: Knowledge | None = None) -> Fixing:
    """Gives the best program so far, also when a request fails. Raises only CancelledError."""
    return _Fixer(checker, model, start, knowledge).run()


class _Fixer:
    def __init__(self, checker: Checker, model: Model, start: Version, knowledge: Knowledge | None) -> None:
        self._checker = checker
        self._model = model
        self._knowledge = knowledge
        self._current = start
        self._accepted = [start]
        self._seen = {fingerprint(start.source.python_text): TRIED}  # and what became of each
        self._rounds: list[Round] = []
        self._without_pairs = None if knowledge else "retrieval is turned off"

    def run(self) -> Fixing:
        failure = None
        try:
            for number in range(1, MOST_ROUNDS + 1):
                self._rounds.append(last := self._round(f"Round {number} of {MOST_ROUNDS}"))
                is_clean = self._current.standing.is_well_posed and not self._current.report.alarms
                if last.ruling is Ruling.NO_CHANGE or (last.ruling is Ruling.ACCEPTED and is_clean):
                    break
            if all(made.refusal == CUT_OFF for made in self._rounds):
                failure = ModelError(Cause.CUT_OFF, "every reply was cut off; raise PREFRAG_REPLY_TOKENS")
        except ModelError as error:
            failure = error
        # Two faults can cancel out, so the way may lead through worse-posed programs; it may not end on one.
        best = min(reversed(self._accepted), key=lambda version: version.standing.trouble)
        return Fixing(best, tuple(self._rounds), failure, self._without_pairs)

    def _round(self, title: str) -> Round:
        current, progress = self._current, self._model.progress
        shown = self._retrieve()
        progress(f"{title}: asking {self._model.endpoint.model}")
        try:
            reply = self._ask(shown)
        except ModelError as error:
            if error.cause is not Cause.TOO_LONG or not shown:
                raise
            self._knowledge, self._without_pairs, shown = None, "they do not fit the model's context", []
            reply = self._ask(shown)
        progress(f"{title}: checking the reply")
        proposal = read_proposal(reply.text)
        hits = tuple(one.hit for one in shown)
        made = self._judge(
            reply, proposal, Round(Ruling.REFUSED, current.source.text, None, "", proposal.reasons, hits)
        )
        progress(f"{title}: {made.ruling}" + (f", because {made.refusal}" if made.refusal else ""))
        return made

    def _retrieve(self) -> list[Shown]:
        if not self._knowledge:
            return []
        self._model.progress("Retrieving similar mistakes")
        report = self._current.report
        try:
            return self._knowledge.within_budget(
                report.problem.as_text() if report.problem else "",
                without_problem(report.source, report.problem),
                execution_result(self._current.context),
                {finding.category for finding in report.alarms},
                self._model.endpoint.pair_tokens,
            )
        except RetrievalUnavailableError as error:
            self._knowledge, self._without_pairs = None, str(error)
            return []

    def _ask(self, shown: list[Shown]) -> Reply:
        report = self._current.report
        program, result = without_problem(report.source, report.problem), execution_result(self._current.context)
        refusals = [past.refusal for past in self._rounds if past.refusal]
        return self._model.ask(prompts.guarded_review(report, program, result, [one.text for one in shown], refusals))

    def _judge(self, reply: Reply, proposal: Proposal, refused: Round) -> Round:
        current, cancelled = self._current, self._model.cancelled
        if reply.cut_off or proposal.unfinished:
            return replace(refused, refusal=CUT_OFF)
        if proposal.program is None:
            if proposal.says_nothing_to_fix:
                return self._unchanged(refused)
            return replace(refused, refusal="the reply holds no program in a python fence")
        offered = with_problem_of(current.source, current.report.problem, proposal.program)
        if len(SILENCER.findall(offered.text)) > len(SILENCER.findall(current.source.text)):
            return replace(refused, refusal="it silences the checker with a comment")
        mark = fingerprint(offered.python_text)
        if mark == fingerprint(current.source.python_text) and not current.report.alarms:
            return self._unchanged(refused)
        source = with_changes_of(current.source, offered)
        refused = replace(refused, after=source.text)
        if mark in self._seen:
            return replace(refused, refusal=f"it repeats a program that was {self._seen[mark]}")
        candidate = Version.of(self._checker, source, current.report.problem, cancelled)
        if refusal := objection(self._checker, current, candidate, cancelled):
            self._seen[mark] = f"refused: {refusal}"
            return replace(refused, refusal=refusal)
        self._seen[mark] = TRIED
        self._current = candidate
        self._accepted.append(candidate)
        return replace(refused, ruling=Ruling.ACCEPTED)

    def _unchanged(self, refused: Round) -> Round:
        """The model may overrule the checker's warnings, but not what a run has shown."""
        current = self._current
        if not current.report.finished:
            return replace(refused, refusal="it changes nothing, yet the program does not run to its end")
        if not current.standing.is_well_posed:
            return replace(refused, refusal="it changes nothing, yet the program does not give exactly one answer")
        if current.report.problem and (how := hard_coded(self._checker, current, self._model.cancelled)):
            return replace(refused, refusal=f"it changes nothing, yet the answer is hard-coded: {how}")
        return replace(refused, ruling=Ruling.NO_CHANGE)
