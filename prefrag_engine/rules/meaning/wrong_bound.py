from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A comparison is stricter or looser than its sentence.

"At least", "at most", "exactly", "more than" and "fewer than" are `>=`, `<=`, `==`, `>` and `<`.
"""

EXAMPLE = puzzle_with("petra == 3", instead_of="petra >= 3")

RULE = reading_rule("wrong-bound", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
