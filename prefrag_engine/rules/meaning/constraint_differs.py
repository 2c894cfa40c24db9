from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint does not mean what its sentence says.

No reading of the sentence is equivalent to the code, and the difference is of no single named kind. The finding
shows a case that one allows and the other forbids; the fix writes what the sentence says.
"""

EXAMPLE = puzzle_with("omar + ines == 4", instead_of="omar > ines")

RULE = reading_rule("constraint-differs", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
