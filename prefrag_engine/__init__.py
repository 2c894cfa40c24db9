"""Checks a Z3Py program against its problem: no protocol, no argument parsing, no printing."""
