"""Judges sentences and formulas by what the preference pairs have taught two small models."""
