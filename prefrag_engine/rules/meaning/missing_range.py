from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
Variables lack the range that the problem gives them.

An Int can be any whole number, so without bounds Z3 will use slot 0 or slot 99. The fix adds the bounds.
"""

EXAMPLE = puzzle_with("", instead_of="solver.add([And(1 <= slot, slot <= 4) for slot in slots])\n")

RULE = reading_rule("missing-range", Category.MISSING, EXPLANATION, EXAMPLE)
