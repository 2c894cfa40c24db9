from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
An option is encoded differently from its text.

The solver then gives the right answer to another question.
"""

EXAMPLE = puzzle_with("petra == 3", instead_of="petra == 4")

RULE = reading_rule("wrong-option", Category.QUERY, EXPLANATION, EXAMPLE)
