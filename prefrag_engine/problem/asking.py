"""Tells the sentences that ask from those that state."""

from __future__ import annotations

import re
from collections.abc import Sequence

LEAD = (
    r"(?:(?:for|if|given|using|from|based on|assuming|with|under|in)\b[^:;]{1,200}?, |[^:;]{1,80}, (?=please))?"
    r"(?:(?:please|now|then|so|also),? )?"
)
REQUEST = re.compile(
    rf"{LEAD}(?:(?:find|determine|compute|calculate|prove|enumerate|solve|identify|deduce|verify|decide|work out"
    r"|figure out|m(?:ax|in)imi[sz]e|tell (?:me|us)|help (?:me|us)|true(?: or|,|/) ?false)\b(?!-)"
    r"|(?:confirm|refute|disprove|classify)\b"
    r"|(?:list|show|check|say|state|count|print|output|report|name|give|return|answer|explain) "
    r"(?:the|an|(?-i:a)|all|every(?:one|body|thing)?"
    r"|whether|if|that|which|what|who|how|one|me|them|it|out|for each|yes|true)\b"
    r"|(?:list|print|show|report) each\b"
    r"|(?:which (?:one )?of|how many|what is|what are)\b(?!.*\b(?:matters|depends)\b))",
    re.IGNORECASE,
)
# Said of someone's wish. It is the question only where nothing asks more plainly.
WISH = re.compile(
    r"\b(?:wants?|needs?|like|wish(?:es)?|has|have|trying|(?:goal|task|aim|job) is) to "
    r"(?:know|find|determine|check|prove|verify|work out|figure out|m(?:ax|in)imi[sz]e)\b"
    r"|\b(?:wants?|needs?) .{1,40} (?:checked|proved|verified)\b"
    r"|\b(?:wants?|needs?|like) (?:\w+ ){0,3}(?:proofs?|guarantees?|to be sure)\b"
    r"|\bthe question is\b|\bwonder(?:s|ing)? (?:if|whether|how|what|which|who)\b"
    r"|^(?:what|which|who|where|how|is|are|does|can|could)\b.*[^.!:]$",
    re.IGNORECASE,
)
CHOICE = re.compile(r"\b(?:except|which (?:one )?of the following)\b|\b(?:must|could|can) be(?: true| false)?:?$", re.I)
JUDGES_NEXT = re.compile(
    r"\btrue\b.{0,30}\bfalse\b|\b(?:following|this|these|each|below|next) (?:\w+ ){0,2}(?:statements?|claims?"
    r"|conclusions?|propert(?:y|ies)|questions?)\b|\b(?:checked|proved|verified)\W*$"
    r"|\b(?:follows?|true|holds?|whether|prove|prove that|show that|check|verify|confirm|refute|disprove):$",
    re.IGNORECASE,
)
JUDGES_PREVIOUS = re.compile(r"is (?:it|that|this|(?:the|this|that) (?:statement|claim)) true\b(?!.*\bthat\b)", re.I)
SUPPOSES = re.compile(r"(?:now )?(?:suppose|assume)\b", re.IGNORECASE)
SETS_RULES = re.compile(r"\b(?:consistent|such that|so that|subject to|satisf\w+)\b", re.IGNORECASE)


def asks(text: str) -> bool:
    if text.rstrip("!)").endswith("?"):
        return True
    return bool(REQUEST.match(text))


def could_offer_options(text: str) -> bool:
    return asks(text) or bool(CHOICE.search(text) or WISH.search(text))


def question_indices(texts: Sequence[str], has_options: bool) -> set[int]:
    """Which sentences of unlabelled prose are the question, with any statements that it puts up to be judged."""
    chosen = {index for index, text in enumerate(texts) if asks(text)}
    if not chosen and has_options and texts:
        chosen = {len(texts) - 1}  # a stem that the options complete
    if not chosen:
        chosen = set([index for index, text in enumerate(texts) if WISH.search(text)][-1:])
    if has_options:
        chosen |= {index - 1 for index in chosen if index > 1 and SUPPOSES.match(texts[index - 1])}
    if len(texts) > 2 and JUDGES_PREVIOUS.match(texts[-1]):
        chosen.add(len(texts) - 2)
    stated = next((index for index in range(len(texts)) if index not in chosen), len(texts))
    for index in sorted(chosen):
        if index > stated and JUDGES_NEXT.search(texts[index]) and not SETS_RULES.search(texts[index]):
            return chosen | set(range(index, len(texts)))
    return chosen
