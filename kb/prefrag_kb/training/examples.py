"""Turns seeds and pairs into what the learners take."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from prefrag_engine.findings import Category
from prefrag_engine.patterns.cues import Cues
from prefrag_engine.patterns.model import Model
from prefrag_engine.patterns.outcomes import State
from prefrag_engine.patterns.suspects import Study, Suspect
from prefrag_engine.patterns.variants import KINDS
from prefrag_engine.retrieval.pairs import Flaw, Pair, Seed
from prefrag_kb.training.fitting import Choice

OMISSIONS = ("missing-constraint", "partial-constraint")
LEARNT_KINDS = (*KINDS, *OMISSIONS, "wrong-option", "wrong-predicate", "wrong-range")
LEAST_CHANCE, LEAST_FIT = 0.6, 0.5
WRONG_NAMES = 3


@dataclass(frozen=True)
class Case:
    """A seed or a rejected program, as the trees see it."""

    seed: Seed
    flaw: Flaw | None
    state: State
    suspects: tuple[Suspect, ...]
    guilty: tuple[bool | None, ...]  # None where it points at the flaw's sentence for another reason


def learnable(pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs with one flaw of meaning, shuffled in a fixed way."""
    single = (pair for pair in pairs if len(pair.flaws) == 1 and pair.flaws[0].kind in LEARNT_KINDS)
    usable = (pair for pair in single if pair.flaws[0].sentence or pair.flaws[0].kind not in OMISSIONS)
    return sorted(usable, key=lambda pair: digest(pair.id))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def choices(seed: Seed, study: Study) -> Iterator[Choice]:
    """Each formula of a seed whose sentence is clear, against the slips that it could have had."""
    for link in study.open_links:
        if link.chance >= LEAST_CHANCE and study.alignment.fit(link.formula.keys, link.wording) >= LEAST_FIT:
            cues, term = Cues(study.alignment, link), link.formula.terms[0]
            misnamed = islice(study.variants.renamings(link, towards_sentence=False), WRONG_NAMES)
            preferred, rejected = Counter(cues.of(term)), []
            for edited in dict.fromkeys(variant.change(term) for variant in (*study.variants.of(link), *misnamed)):
                difference = Counter(cues.of(edited))
                difference.subtract(preferred)
                if changed := {cue: count for cue, count in difference.items() if count}:
                    rejected.append(changed)
            yield Choice(seed.scenario, rejected)


def case(seed: Seed, flaw: Flaw | None, study: Study, model: Model) -> Case:
    suspects = (*study.slips(model.preference), *study.omissions())
    guilty = tuple(_is_guilty(suspect, flaw) for suspect in suspects)
    return Case(seed, flaw, study.outcome.state, suspects, guilty)


def _is_guilty(suspect: Suspect, flaw: Flaw | None) -> bool | None:
    if flaw is None:
        return False
    has_sentence = suspect.sentence.text == flaw.sentence
    if suspect.variant is None:
        return has_sentence and (flaw.category is Category.MISSING or None)
    if suspect.link and suspect.link.formula.span.overlaps(flaw.span) and flaw.category is not Category.MISSING:
        return True
    return None if has_sentence else False
