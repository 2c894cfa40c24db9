"""The speed benchmark: drives the real language server and command line from outside."""
