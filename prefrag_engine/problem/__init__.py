"""The problem in English: where it is found and how it is split into sentences, question and options."""
