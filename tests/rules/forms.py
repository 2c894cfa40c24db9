"""Checks short snippets that all start from the same declarations."""

from textwrap import dedent

from tests.support import assert_fix_converges, check

PRELUDE = """\
from z3 import *

a, b, c = Ints("a b c")
p, q, r = Bools("p q r")
s = Solver()
"""


def program(snippet):
    return PRELUDE + dedent(snippet).strip("\n") + "\n"


def assert_mended(code, snippet, expected, problem=None):
    """The rule raises an alarm, and after its fixes the program holds the expected code and runs."""
    assert code in [finding.code for finding in check(program(snippet), problem).alarms]
    report = assert_fix_converges(code, program(snippet), problem)
    assert expected in report.source.text
    assert report.finished, report.source.text


def assert_quiet(rules, snippet, problem=None):
    codes = {rule.code for rule in rules}
    for run in (True, False):
        report = check(program(snippet), problem, run)
        assert [finding.message for finding in report.alarms if finding.code in codes] == []
        assert report.finished or not run
