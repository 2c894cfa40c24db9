from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import story_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint says "some" where its sentence says "all", or the reverse.

"Every A is B" is `ForAll(x, Implies(A(x), B(x)))`; "some A is B" is `Exists(x, And(A(x), B(x)))`.
"""

EXAMPLE = story_with(
    "Exists([x], And(Potter(x), Patient(x)))", instead_of="ForAll([x], Implies(Potter(x), Patient(x)))"
)

RULE = reading_rule("wrong-quantifier", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
