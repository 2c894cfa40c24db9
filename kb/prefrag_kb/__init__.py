"""SemanticPref: seed programs, the operators that break them, and the preference pairs that result."""
