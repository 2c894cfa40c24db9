"""Preference pairs, and finding those nearest to a program or to one mistake."""
