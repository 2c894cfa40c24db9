"""Rules of the missing category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.missing import negative_count, never_added, shared_slot, sibling_left_out, zero_divisor

RULES: tuple[Rule, ...] = (
    negative_count.RULE,
    never_added.RULE,
    shared_slot.RULE,
    sibling_left_out.RULE,
    zero_divisor.RULE,
)
