from prefrag_engine.findings import Category
from prefrag_engine.rules.meaning.examples import story_with
from prefrag_engine.rules.meaning.reporting import reading_rule

EXPLANATION = """
A constraint joins its parts with the wrong one of and, or, and either-or.

A bare "either ... or" may be read either way; only "but not both" demands `Xor`.
"""

EXAMPLE = story_with("Or(Potter(mira)", instead_of="And(Potter(mira)")

RULE = reading_rule("wrong-connective", Category.INCONSISTENT, EXPLANATION, EXAMPLE)
