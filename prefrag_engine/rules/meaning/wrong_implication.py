from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import story_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
An implication runs the wrong way, or one way where the sentence means both.

"A if B" is `Implies(B, A)`; "A only if B" is `Implies(A, B)`; "A if and only if B" is `A == B`.
"""

EXAMPLE = story_with("Implies(Patient(x), Potter(x))", instead_of="Implies(Potter(x), Patient(x))")

RULE = reading_rule("wrong-implication", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
