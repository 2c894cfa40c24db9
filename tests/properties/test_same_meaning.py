"""Changes that keep a program's meaning add no warning, and tracing changes nothing that it prints."""

import ast
import io
import os
import subprocess
import sys
import tokenize
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from prefrag_engine.source import Source
from tests.properties.common import PAIRS, examined, report_of_seed, seed_ids, seeded
from tests.properties.mutations import with_a_slip
from tests.support import checker

NAMINGS = {
    "numbered": lambda name, number: f"v{number}",
    "prefixed": lambda name, number: f"my_{name}",
    "suffixed": lambda name, number: f"{name}_var",
    "camel": lambda name, number: "the" + "".join(part[:1].upper() + part[1:] for part in name.split("_")),
}


def renamed(program, naming):
    """Every variable that is assigned, unless it is also a parameter, a function or an import."""
    tree = ast.parse(program)
    nodes = list(ast.walk(tree))
    kept = {getattr(node, field, None) for node in nodes for field in ("arg", "name", "asname", "attr")}
    kept |= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    assigned = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - kept - {"_"})
    new = {name: NAMINGS[naming](name, number) for number, name in enumerate(assigned)}
    if len(set(new.values())) < len(new):
        return renamed(program, "prefixed")
    for node in names:
        node.id = new.get(node.id, node.id)
    return ast.unparse(tree)


def with_tokens(program, change):
    source, pieces, done = Source(program), [], 0
    for token in tokenize.generate_tokens(io.StringIO(program).readline):
        if token.string and (new := change(token)) is not None:
            start = source.offset(token.start[0], token.start[1] + 1)
            pieces += [program[done:start], new]
            done = start + len(token.string)
    return "".join([*pieces, program[done:]])


def without_comments(program):
    return with_tokens(program, lambda token: "" if token.type == tokenize.COMMENT else None)


def one_argument_a_line(program):
    depth = 0

    def broken(token):
        nonlocal depth
        if token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
        is_in_a_string = 'f"' in token.line or "f'" in token.line
        return ",\n" if token.type == tokenize.OP and token.string == "," and depth and not is_in_a_string else None

    return with_tokens(program, broken)


LAYOUTS = {
    "without comments": without_comments,
    "as Python writes it": lambda program: ast.unparse(ast.parse(program)),
    "one argument a line": one_argument_a_line,
    "tabs": lambda program: ast.unparse(ast.parse(program)).replace("    ", "\t"),
}


def assert_no_new_warning(id, program):
    before, after = report_of_seed(id), examined(program, PAIRS[id][1])[1]
    assert after.stdout == before.stdout
    known = {finding.code for finding in before.alarms}
    assert [(one.code, one.message) for one in after.alarms if one.code not in known] == []


@seeded(12)
@given(seed_ids, st.sampled_from(sorted(NAMINGS)))
def test_renaming_variables_adds_no_warning(id, naming):
    assert_no_new_warning(id, renamed(PAIRS[id][0], naming))


@seeded(12)
@given(seed_ids, st.sampled_from(sorted(LAYOUTS)))
def test_reformatting_or_dropping_comments_adds_no_warning(id, layout):
    assert_no_new_warning(id, LAYOUTS[layout](PAIRS[id][0]))


@seeded(15)
@given(seed_ids, st.integers(0, 2**32).map(Random))
def test_a_traced_run_prints_what_a_plain_run_prints(id, random):
    """A slip in a comparison often leaves many solutions, so this also shows that Z3 picks the same one."""
    program = with_a_slip(PAIRS[id][0], random, [["==", "!=", "<", "<=", ">", ">="]])
    trace = checker().context(Source(program), None).trace
    if trace and trace.ending in ("finished", "crashed"):
        plain = subprocess.run(
            [sys.executable, "-X", "utf8", "-"],
            input=program,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONHASHSEED": "0"},
        )
        assert (trace.stdout, trace.finished) == (plain.stdout, plain.returncode == 0)
