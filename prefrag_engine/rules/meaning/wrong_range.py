from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
Variables have another range than the problem gives them.

A range that is too wide adds places that do not exist; one that is too narrow loses real ones.
"""

EXAMPLE = puzzle_with("slot <= 5", instead_of="slot <= 4")

RULE = reading_rule("wrong-range", Category.DECLARATION, EXPLANATION, EXAMPLE)
