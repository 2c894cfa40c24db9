from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import story_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint affirms what its sentence denies, or the reverse.

Look for "not", "no", "never", "neither" and "unless" in the sentence.
"""

EXAMPLE = story_with("Hasty(x)", instead_of="Not(Hasty(x))")

RULE = reading_rule("wrong-negation", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
