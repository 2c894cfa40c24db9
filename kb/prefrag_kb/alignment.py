"""Finds the sentence that each formula of a correct program encodes."""

from __future__ import annotations

import ast
import math
import re
from collections import Counter
from collections.abc import Sequence

from prefrag_engine.findings import Verdict
from prefrag_engine.problem.model import Problem, Sentence
from prefrag_engine.reading.verdicts import readings
from prefrag_engine.reading.words import STOP_WORDS, number_value, ordinal_value, split_identifier, stem, tokens
from prefrag_engine.source import Span
from prefrag_kb.operators.subject import Formula, Subject

LEAST_COMMENT_OVERLAP = 0.5
LEAST_NAME_OVERLAP = 0.3
LEAST_LEAD = 1.25  # over the second-best sentence


def align(subject: Subject) -> dict[Span, Sentence]:
    """By a reader that agrees with the formula, else by its comment, else by its names. A doubtful one gets none."""
    problem = subject.context.problem
    if problem is None:
        return {}
    read: dict[Span, set[Sentence]] = {}
    for reading in readings(subject.context):
        for constraint in reading.constraints if reading.verdict is Verdict.SAME else ():
            read.setdefault(constraint.span, set()).add(reading.sentence)
    found: dict[Span, Sentence] = {}
    for formula in subject.formulas:
        agreeing = read.get(formula.span, set())
        sentence = next(iter(agreeing)) if len(agreeing) == 1 else _by_words(subject, formula, problem)
        if sentence:
            found[formula.span] = sentence
    return found


def _by_words(subject: Subject, formula: Formula, problem: Problem) -> Sentence | None:
    options = tuple(option.sentence for option in problem.options)
    sentences = (*options, *problem.question) if formula.is_query else (*problem.sentences, *problem.question)
    by_comment = _best(_words(_comment(subject, formula)), sentences, LEAST_COMMENT_OVERLAP)
    if by_comment or formula.is_range:
        return by_comment
    return _best(_names(subject, formula), sentences, LEAST_NAME_OVERLAP)


def _best(words: set[str], sentences: Sequence[Sentence], least: float) -> Sentence | None:
    """The sentence whose words are most like these, where a word counts for more the fewer sentences have it."""
    stems = [_words(sentence.text) for sentence in sentences]
    counts = Counter(word for own in stems for word in own)
    weights = {word: math.log(1 + len(sentences) / count) for word, count in counts.items()}

    def weight(some: set[str]) -> float:
        return math.fsum(weights.get(word, 0) for word in some)

    known = weight(words)
    if not known:
        return None
    # Covering the formula's words matters more than having no others.
    scores = [(weight(words & own) / known) ** 2 * (weight(words & own) / (weight(own) or 1)) ** 0.5 for own in stems]
    first, second, *_ = [*sorted(scores, reverse=True), 0.0]
    return sentences[scores.index(first)] if first >= least and first >= second * LEAST_LEAD else None


def _words(text: str) -> set[str]:
    words = (token.word for token in tokens(text) if token.is_word)
    return {_normal(word) for word in words if word not in STOP_WORDS}


def _normal(word: str) -> str:
    return str(number_value(word) or ordinal_value(word) or stem(word))


def _comment(subject: Subject, formula: Formula) -> str:
    source, comments = subject.source, subject.syntax.comments
    first, last = source.line_of(formula.span.start), source.line_of(formula.span.end)
    if last in comments:
        return comments[last]
    while first > 1 and re.match(r"\s*(for|if)\b.*:\s*$", source.line_text(first - 1)):
        first -= 1
    above: list[str] = []
    while first > 1 and source.line_text(first - 1).lstrip().startswith("#"):
        first -= 1
        above.append(comments.get(first, ""))
    return " ".join(above)


def _names(subject: Subject, formula: Formula) -> set[str]:
    parts = [part for term in formula.terms for part in term.walk()] if len(formula.terms) <= 3 else []
    names = [part.value.name if part.op == "app" else part.value for part in parts if part.op in ("app", "member")]
    names += [node.id for node in formula.nodes(ast.Name) if not _is_z3_function(subject, node)]
    names += [node.attr for node in formula.nodes(ast.Attribute) if node.attr.islower()]
    names += [str(node.value) for node in formula.nodes(ast.Constant)]
    return {_normal(word) for name in names for word in split_identifier(name) if word not in STOP_WORDS}


def _is_z3_function(subject: Subject, node: ast.Name) -> bool:
    parent, seen = subject.syntax.parent(node), subject.context.observed(node)
    return isinstance(parent, ast.Call) and parent.func is node and node.id[0].isupper() and not (seen and seen.symbols)
