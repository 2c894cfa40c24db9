"""Translating and fixing with a language model behind any OpenAI-compatible endpoint."""
