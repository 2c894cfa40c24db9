from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint names another person or thing than its sentence.

This is the usual slip when a line is copied and edited.
"""

EXAMPLE = puzzle_with("omar > petra", instead_of="omar > ines")

RULE = reading_rule("wrong-entity", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
