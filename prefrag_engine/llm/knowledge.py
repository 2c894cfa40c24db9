"""Which pairs a prompt is shown."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from prefrag_engine.findings import Category
from prefrag_engine.llm.responses import estimated_tokens
from prefrag_engine.retrieval.library import Hit, Library
from prefrag_engine.retrieval.pairs import AUGMENTED, PUZZLES, STORIES, Selection
from prefrag_engine.retrieval.templates import fenced, render

# The paper's two knowledge bases, each with the error types that its operators make.
PAPER_GROUPS: Mapping[str, tuple[str, ...]] = {
    PUZZLES: (Category.DECLARATION, Category.MISSING, Category.INCONSISTENT, AUGMENTED),
    STORIES: (Category.MISSING, Category.INCONSISTENT, Category.PREDICATE, AUGMENTED),
}


@dataclass(frozen=True)
class Shown:
    hit: Hit
    text: str


@dataclass(frozen=True)
class Knowledge:
    """Searches raise RetrievalUnavailableError."""

    library: Library
    selection: Selection | None = None  # the library's own if None
    home: str | None = None  # the base that the problem is in distribution for, if any

    def as_published(self, problem: str, program: str, result: str) -> list[Shown]:
        """Two pairs from each category of the home base; with no home, one from each category of both bases."""
        shown = []
        for base in [self.home] if self.home else PAPER_GROUPS:
            selection = replace(self.selection or self.library.selection, bases=(base,))
            found = self.library.similar_programs(problem, program, result, 2 if self.home else 1, selection)
            shown += [Shown(hit, render(hit.pair)) for group in PAPER_GROUPS[base] for hit in found.get(group, ())]
        return shown

    def within_budget(
        self, problem: str, program: str, result: str, suspected: Collection[Category], tokens: int
    ) -> list[Shown]:
        """Every category gets a few lines before any pair is shown whole; suspected categories come first."""
        found = self.library.similar_programs(problem, program, result, 2, self.selection)
        ranked = [
            (place, group not in suspected, -hit.similarity, hit)
            for group, hits in found.items()
            for place, hit in enumerate(hits)
        ]
        shown = []
        for *_, hit in sorted(ranked, key=lambda entry: entry[:3]):
            if (cost := estimated_tokens(text := _in_brief(hit))) <= tokens:
                shown.append(Shown(hit, text))
                tokens -= cost
        for index, brief in enumerate(shown):
            whole = render(brief.hit.pair)
            if (extra := estimated_tokens(whole) - estimated_tokens(brief.text)) <= tokens:
                shown[index] = Shown(brief.hit, whole)
                tokens -= extra
        return shown

    def nearest(self, problem: str, program: str, result: str, k: int) -> list[Hit]:
        """The k nearest pairs of any category, each from another seed."""
        selection = self.selection or self.library.selection
        selection = replace(selection, bases=(self.home,)) if self.home else selection
        found = self.library.similar_programs(problem, program, result, k, selection)
        hits = sorted((hit for hits in found.values() for hit in hits), key=lambda hit: -hit.similarity)
        best: dict[str, Hit] = {}
        for hit in hits:
            best.setdefault(hit.pair.seed.id, hit)
        return list(best.values())[:k]


def _in_brief(hit: Hit) -> str:
    pair, lines = hit.pair, []
    for flaw in pair.flaws:
        wrong, right = pair.changed_lines(flaw)
        lines += [f"The problem says: {flaw.sentence}"] if flaw.sentence else []
        lines += [f"Wrong ({flaw.category}). {flaw.explanation}", fenced(wrong, "python")]
        lines += ["Right:", fenced(right, "python")]
    return "\n".join([*lines, pair.explanation]).strip()
