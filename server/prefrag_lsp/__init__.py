"""The command line and the language server: thin shells over the engine."""
