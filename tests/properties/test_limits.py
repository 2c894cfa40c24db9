"""Input at and over the limits gets an answer, from a command whose memory and processor time are capped."""

import json
import subprocess
import sys

import pytest

from prefrag_engine import limits
from tests.lsp.editor import environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from prefrag_lsp.cli.main import main
sys.exit(main())
"""
HEAD = "from z3 import *\nx = Int('x')\np = Bool('p')\ns = Solver()\n"
SMALL = HEAD + "s.add(x > 1)\nprint(s.check())\n"
# A program, its problem, and the codes of the alarms.
CASES = {
    "huge_program": (SMALL + "#" * limits.PROGRAM_BYTES, None, ["unreadable-file"]),
    "huge_problem": (SMALL, "x" * (limits.PROBLEM_BYTES + 1), ["unreadable-problem"]),
    "many_sentences": (SMALL, "It is red. " * (limits.PROBLEM_SENTENCES + 1), ["unreadable-problem"]),
    "deep_record": (SMALL, '{"context": ' + "[" * 50_000 + "]" * 50_000 + "}", ["unreadable-problem"]),
    "deep_brackets": (HEAD + f"s.add({'Not(' * 5000}p{')' * 5000})\n", None, ["syntax-error"]),
    "deepest_brackets": (HEAD + f"s.add({'Not(' * 190}p{')' * 190})\nprint(s.check())\n", "P holds. Can it?", []),
    "long_sum": (HEAD + f"s.add({' + '.join(['x'] * 900)} > 1)\nprint(s.check())\n", "X is over 1. Find x.", []),
    "deep_term": (
        HEAD + "for n in range(3000):\n    p = Or(x == n, p)\ns.add(p)\nprint(s.check())\n",
        "P or x. Is it?",
        [],
    ),
    "shared_term": (
        HEAD + "for n in range(60):\n    p = Xor(p, And(p, x > n))\ns.add(p)\nprint(s.check())\n",
        "P or x. Is it?",
        [],
    ),
    "long_sentence": (SMALL, "If x is over 1 and " * 5000 + "p holds. Find x.", []),
    "long_word": (SMALL, "x" * 100_000 + " is " + "9" * 100_000 + ". Find x.", []),
    "only_marks": (SMALL, "*_(" * 30_000 + " " * 50_000 + "." * 50_000, []),
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_or_checked(tmp_path, name):
    program, problem, expected = CASES[name]
    (tmp_path / "model.py").write_text(program)
    if problem:
        (tmp_path / f"model.problem.{'json' if problem[0] == '{' else 'md'}").write_text(problem)
    command = [sys.executable, "-c", CAPPED, "check", "--no-retrieval", "--format=json", "model.py"]
    done = subprocess.run(command, env=environment(tmp_path), cwd=tmp_path, capture_output=True, check=False)
    assert done.stderr == b""
    (file,) = json.loads(done.stdout)["files"]
    assert [one["code"] for one in file["findings"] if one["severity"] != "hint"] == expected
