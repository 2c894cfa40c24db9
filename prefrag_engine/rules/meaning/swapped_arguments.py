from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import story_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A relation has its arguments in another order than the rest of the program uses.

Both arguments have the same sort, so Z3 accepts either order.
"""

EXAMPLE = story_with("Teaches(jon, mira)", instead_of="Teaches(mira, jon)")

RULE = reading_rule("swapped-arguments", Category.PREDICATE, EXPLANATION, EXAMPLE)
