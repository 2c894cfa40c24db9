"""Formulas as plain Python data, and Z3 as the judge of them."""
