from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import puzzle_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A sentence of the problem has no constraint in the program.

With a rule left out, the solver allows cases that the problem forbids. Where the sentence can be read, the fix
inserts the constraint in the style of its neighbours.
"""

EXAMPLE = puzzle_with("", instead_of="solver.add(omar != 4)\n")

RULE = reading_rule("missing-constraint", Category.MISSING, EXPLANATION, EXAMPLE)
