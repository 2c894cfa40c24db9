from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
The problem puts things one to a place, and the program lets them share.

Different variables may have the same value unless `Distinct` forbids it. The fix adds it.
"""

EXAMPLE = puzzle_with("", instead_of="solver.add(Distinct(slots))\n")

RULE = reading_rule("missing-distinct", Category.MISSING, EXPLANATION, EXAMPLE)
