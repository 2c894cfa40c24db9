from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint has another number than its sentence.

Often it is off by one. Slots counted from zero and converted units are recognised, and are no fault.
"""

EXAMPLE = puzzle_with("omar != 2", instead_of="omar != 4")

RULE = reading_rule("wrong-number", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
