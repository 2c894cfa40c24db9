from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint has an order, or a scale, the wrong way round.

The direction of a scale is taken from the other constraints and from the options, so either convention is fine as
long as the whole program keeps to it.
"""

EXAMPLE = puzzle_with("omar < ines", instead_of="omar > ines")

RULE = reading_rule("reversed-order", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
