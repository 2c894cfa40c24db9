"""What the two rules share: when to speak, and the pairs to show."""

from __future__ import annotations

from dataclasses import replace

from prefrag_engine.context import Context, once_per_check
from prefrag_engine.findings import Category, Finding
from prefrag_engine.patterns.judging import Accusation, accusations
from prefrag_engine.patterns.model import load_model
from prefrag_engine.reading.verdicts import readings
from prefrag_engine.retrieval.library import RetrievalUnavailableError
from prefrag_engine.retrieval.pairs import Mistake
from prefrag_engine.rules.base import Rank, Stage

SURELY_WRONG = "The program cannot be right as it is, and this is a likely cause. "


@once_per_check
def unexplained(context: Context) -> list[Accusation]:
    """A pattern is the weakest evidence, so it gives way to any other rule that knows a cause."""
    if any(reading.fault and reading.fault.confident for reading in readings(context)):
        return []
    found = accusations(context, load_model())
    return [] if found and _has_a_known_cause(context) else found


def _has_a_known_cause(context: Context) -> bool:
    from prefrag_engine.rules.registry import RULES  # which imports this module

    stages = (Stage.STATIC, Stage.RUN, Stage.PROBLEM)
    rules = (rule for rule in RULES if rule.stage in stages and rule.rank is not Rank.SYMPTOM)
    try:
        return any(finding.is_alarm for rule in rules for finding in rule.check(context))
    except Exception:  # that rule's own stage has reported its failure; its cause may be the true one
        return True


def with_pairs(context: Context, finding: Finding, kind: str, code: str) -> Finding:
    """With the nearest pairs that have this kind of flaw, if the library can be searched."""
    from prefrag_engine.retrieval.patterns import PATTERNS_PER_FINDING, pattern_of  # it imports the registry

    assert context.library and finding.sentence
    try:
        hits = context.library.similar_mistakes(
            Mistake(finding.sentence.text, code), Category, PATTERNS_PER_FINDING, kind=kind
        )
    except RetrievalUnavailableError:
        return finding
    return replace(finding, patterns=tuple(map(pattern_of, hits)))
