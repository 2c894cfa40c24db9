"""What the two rules share: when to speak, and the pairs to show."""

from __future__ import annotations

from dataclasses import replace

from prefrag_engine.context import Context, once_per_check
from prefrag_engine.findings import Category, Finding
from prefrag_engine.patterns.judging import Accusation, accusations
from prefrag_engine.patterns.model import load_model
from prefrag_engine.retrieval.library import RetrievalUnavailableError
from prefrag_engine.retrieval.pairs import Mistake
from prefrag_engine.rules.base import Rank

SURELY_WRONG = "The program cannot be right as it is, and this is a likely cause. "


@once_per_check
def unexplained(context: Context) -> list[Accusation]:
    """A pattern is the weakest evidence, so it gives way to any other rule that knows a cause."""
    from prefrag_engine.rules.registry import BY_CODE  # which imports this module

    symptoms = [one for one in context.earlier if BY_CODE[one.code].rank is Rank.SYMPTOM]
    causes = [one for one in context.earlier if one not in symptoms]
    if any(one.is_alarm for one in causes):
        return []
    return accusations(context, load_model(), causes, next((one for one in symptoms if one.is_alarm), None))


def with_pairs(context: Context, finding: Finding, kind: str | None, code: str) -> Finding:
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
