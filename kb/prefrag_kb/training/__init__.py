"""Learns the pattern model from the shipped pairs."""
