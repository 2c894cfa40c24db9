"""Each formula and sentence that might be at fault, with the measurements by which the pairs judge it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from prefrag_engine.analysis.question import Asks
from prefrag_engine.context import Context
from prefrag_engine.logic.terms import Term
from prefrag_engine.patterns.alignment import Alignment, Link, likeness
from prefrag_engine.patterns.cues import Cues
from prefrag_engine.patterns.formulas import code_keys, literals
from prefrag_engine.patterns.outcomes import Change, Outcome, State
from prefrag_engine.patterns.variants import KINDS, Variant, Variants
from prefrag_engine.patterns.wording import NEGATORS, Number, Wording, numbers_in
from prefrag_engine.problem.model import Sentence
from prefrag_engine.reading.words import content_stems, word_set
from prefrag_engine.source import Span

RULING = word_set("must cannot only if unless least most exactly never than before after either both same needs need")
LARGEST_TERM = 300
# An edit is put to the solver if the cues prefer it by this much; a program that is surely wrong gets more tries.
LEAST_MARGIN, LEAST_MARGIN_IF_WRONG = 0.0, -4.0
MOST_TRIES, MOST_TRIES_IF_WRONG = 4, 14
MOST_TRIES_A_FORMULA = 3


@dataclass(frozen=True, eq=False)
class Suspect:
    sentence: Sentence
    facts: Mapping[str, float]
    link: Link | None = None  # the formula that slipped, or the last that encodes a part of the sentence
    variant: Variant | None = None  # None for an omission
    change: Change = Change.UNKNOWN
    lacking: tuple[str, ...] = ()  # the sentence's words that its formulas do not have


class Study:
    """One program against its problem."""

    def __init__(
        self, context: Context, settled: Collection[Sentence] = (), settled_code: Collection[Span] = ()
    ) -> None:
        """What is settled is not suspected."""
        self.context = context
        self.alignment = Alignment(context)
        self.outcome = Outcome(context)
        self._settled = settled
        self._settled_code = settled_code

    @cached_property
    def variants(self) -> Variants:
        return Variants(self.alignment)

    @cached_property
    def open_links(self) -> list[Link]:
        return [
            link
            for link in self.alignment.links
            if link.wording.sentence not in self._settled
            and link.formula.span not in self._settled_code
            and sum(1 for _ in link.formula.terms[0].walk()) <= LARGEST_TERM
        ]

    def slips(self, preference: Callable[[list[str]], float]) -> Iterator[Suspect]:
        """`preference` scores a formula's cues: the higher, the more like a preferred side."""
        is_wrong = self.outcome.state is not State.ANSWERS
        least, most = (LEAST_MARGIN_IF_WRONG, MOST_TRIES_IF_WRONG) if is_wrong else (LEAST_MARGIN, MOST_TRIES)
        tries = [one for link in self.open_links for one in self._likeliest_edits(link, preference) if one[0] > least]
        tries.sort(key=lambda one: -one[0])
        changes = [self.outcome.after(link.formula, variant.change) for _, link, variant in tries[:most]]
        for rank, ((margin, link, variant), change) in enumerate(zip(tries, changes, strict=False)):
            rivals = [other for other, elsewhere, _ in tries if elsewhere is not link]
            facts = {
                "margin": margin,
                "rank": rank,
                "lead": margin - max(rivals, default=least),
                "rivals": sum(other > 1 for other in rivals) / len(self.open_links),
                "change": change,
                "cures": changes.count(Change.CURES),
                **{kind: variant.kind == kind for kind in KINDS},
                **self._of_link(link, variant.change(link.formula.terms[0])),
                **self._of_program,
            }
            yield Suspect(link.wording.sentence, facts, link, variant, change)

    def omissions(self) -> Iterator[Suspect]:
        stated = self.alignment.glossary.stated
        for index, wording in enumerate(stated):
            if wording.sentence not in self._settled and (wording.keys or wording.values):
                links = self._links_of(wording)
                unused = self._unused_keys(wording, links)
                facts = {**self._of_sentence(index, wording), **self._of_coverage(index, wording), **self._of_program}
                lacking = tuple(wording.words[at[0]] for key, at in wording.keys.items() if key in unused)
                yield Suspect(wording.sentence, facts, links[-1] if links else None, lacking=lacking)

    def _likeliest_edits(
        self, link: Link, preference: Callable[[list[str]], float]
    ) -> list[tuple[float, Link, Variant]]:
        cues, term = Cues(self.alignment, link), link.formula.terms[0]
        own = preference(cues.of(term))
        edited = {variant.change(term): variant for variant in self.variants.of(link)}
        scored = [(preference(cues.of(new)) - own, link, variant) for new, variant in edited.items() if new is not term]
        return sorted(scored, key=lambda one: -one[0])[:MOST_TRIES_A_FORMULA]

    def _of_link(self, link: Link, edited: Term) -> dict[str, float]:
        alignment, formula, wording = self.alignment, link.formula, link.wording
        links, keys = self._links_of(wording), alignment.glossary.of_term(edited)
        return {
            "chance": link.chance,
            "fit": alignment.fit(formula.keys, wording),
            "fit after": alignment.fit(keys, wording),
            "unused after": len(self._unused_keys(wording, links) - keys),
            "unused numbers after": len(wording.values - numbers_in(edited)),
            "stray numbers after": len(numbers_in(edited) - wording.values),
            "comment": likeness(formula.comment, wording) if formula.comment else -1,
            "formulas": len(links),
            "passes": len(formula.terms),
            "size": sum(1 for _ in edited.walk()),
            "length": len(wording.words),
            "negators": sum(word in NEGATORS for word in wording.words),
            "frame": formula.is_frame,
            "inner": formula.is_inner,
            "query": formula.is_query,
            "option": formula.option is not None,
        }

    def _of_sentence(self, index: int, wording: Wording) -> dict[str, float]:
        assert self.context.problem
        keys, sentence, alignment = wording.keys.keys(), wording.sentence, self.alignment
        supposed = bool(self.outcome.question.supposition) and sentence == self.outcome.question.sentence
        return {
            "index": index,
            "from the end": len(self.context.problem.sentences) - index,
            "listed": sentence.listed,
            "row": bool(sentence.cells),
            "supposes": supposed,
            "asks": sentence.text.endswith("?"),
            "leads in": sentence.text.endswith(":"),
            "length": len(wording.words),
            "commas": wording.words.count(","),
            "ruling": len(RULING.intersection(wording.words)),
            "negators": len(NEGATORS.intersection(wording.words)),
            "general": bool(wording.lead),
            "numbers": len(wording.values),
            "named": len(keys & (alignment.used | self._declared)),
            "named share": len(keys & (alignment.used | self._declared)) / max(1, len(keys)),
            "declared, unused": len(keys & self._declared - alignment.used),
            "numbers not in code": len({value for value in wording.values if value > 1} - self._numbers),
            "numbers not in formulas": len(wording.values - self._formula_numbers),
        }

    def _of_coverage(self, index: int, wording: Wording) -> dict[str, float]:
        alignment, links, total = self.alignment, self._links_of(wording), self.alignment.glossary.total
        named = frozenset(wording.keys.keys() & (alignment.used | self._declared))
        unused = self._unused_keys(wording, links)
        whole = total(named) or 1
        shares = self._shares
        # A pass of a loop over a table may encode the sentence, although the loop as a whole belongs elsewhere.
        best_pass = max((total(keys & named) / total(keys | named) for keys in self._pass_keys if keys), default=0)
        own_numbers = {number for link in links for term in link.formula.terms for number in numbers_in(term)}
        return {
            "share": shares[index],
            "formulas": len(links),
            "rules": sum(not link.formula.is_frame and not link.formula.is_query for link in links),
            "passes": sum(len(link.formula.terms) for link in links),
            "best fit": max((alignment.fit(link.formula.keys, wording) for link in links), default=-1),
            "best fit anywhere": max((alignment.fit(one.keys, wording) for one in alignment.formulas), default=0),
            "best pass": best_pass,
            "best cover": max((total(one.all_keys & named) / whole for one in alignment.formulas), default=0),
            "unused": len(unused),
            "unused share": total(unused) / whole,
            "unused names": len(unused & wording.capitalised),
            "unused numbers": len(wording.values - own_numbers),
            "comment": max((likeness(comment, wording) for comment in self._comments), default=-1),
            "in statement": max((total(keys & named) / whole for keys in self._statement_keys), default=0),
            "before": shares[index - 1] if index else -1,
            "after": shares[index + 1] if index + 1 < len(shares) else -1,
            "covered earlier": sum(share > 0.5 for share in shares[:index]),
            "other bare": sum(share < 0.5 for share in shares) - (shares[index] < 0.5),
        }

    @cached_property
    def _of_program(self) -> dict[str, float]:
        alignment, links = self.alignment, self.alignment.links
        return {
            "state": self.outcome.state,
            "satisfiable": self.outcome.sat_share,
            "option tests": self.outcome.has_option_tests,
            "verdict": self.outcome.question.asks is Asks.VERDICT,
            "covered": sum(share > 0.5 for share in self._shares) / len(self._shares),
            "mean fit": sum(alignment.fit(link.formula.keys, link.wording) for link in links) / max(1, len(links)),
            "nameless": sum(not formula.keys for formula in alignment.formulas) / max(1, len(alignment.formulas)),
            "loops": sum(len(one.terms) > 1 and not (one.is_frame or one.is_query) for one in alignment.formulas),
        }

    def _links_of(self, wording: Wording) -> list[Link]:
        return [link for link in self.alignment.links if link.wording is wording]

    def _unused_keys(self, wording: Wording, links: list[Link]) -> set[str]:
        named = wording.keys.keys() & (self.alignment.used | self._declared)
        return named.difference(*(link.formula.all_keys for link in links))

    @cached_property
    def _shares(self) -> list[float]:
        """How many formulas each sentence can be expected to have."""
        rows = [link.shares for link in self.alignment.links if link.shares]
        return [sum(row[index] for row in rows) for index in range(len(self.alignment.glossary.stated))]

    @cached_property
    def _declared(self) -> frozenset[str]:
        assert self.context.trace
        values = (declaration.value for declaration in self.context.trace.declarations)
        glossary = self.alignment.glossary
        keys = (glossary.of_term(one) if isinstance(one, Term) else glossary.of_name(one.name) for one in values)
        return frozenset[str]().union(*keys)

    @cached_property
    def _pass_keys(self) -> set[frozenset[str]]:
        rules = [formula for formula in self.alignment.formulas if not formula.is_query]
        parts = (part for formula in rules for term in formula.terms for part in (term, *term.conjuncts()))
        return set(map(self.alignment.glossary.of_term, parts))

    @cached_property
    def _statement_keys(self) -> set[frozenset[str]]:
        """Of small pieces of plain data, such as a pair of names in a list of clashes."""
        syntax = self.context.syntax
        rows: list[ast.Tuple | ast.List] = [*syntax.nodes(ast.Tuple), *syntax.nodes(ast.List)]
        pieces: list[ast.AST] = [row for row in rows if isinstance(row.ctx, ast.Load) and len(row.elts) < 4]
        return {code_keys(self.context, self.alignment.glossary, piece) for piece in pieces}

    @cached_property
    def _comments(self) -> list[frozenset[str]]:
        return [frozenset(content_stems(comment)) for comment in self.context.syntax.comments.values()]

    @cached_property
    def _formula_numbers(self) -> set[Number]:
        rules = [formula for formula in self.alignment.formulas if formula.option is None]
        return {number for formula in rules for term in formula.terms for number in numbers_in(term)}

    @cached_property
    def _numbers(self) -> set[Number]:
        return self._formula_numbers | literals(self.context.syntax.tree)
