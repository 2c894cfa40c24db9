"""Applies fixes, checking each result again."""
