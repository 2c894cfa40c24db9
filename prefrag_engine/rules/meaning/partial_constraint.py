from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint encodes only part of its sentence.

One half of an "and", or one name of a list, was left out. The fix adds the rest.
"""

EXAMPLE = puzzle_with("quinn < petra", instead_of="And(quinn < ines, quinn < petra)")

RULE = reading_rule("partial-constraint", Category.MISSING, EXPLANATION, EXAMPLE)
