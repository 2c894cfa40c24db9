"""Measures the checker and the fixers on problems with known answers."""
