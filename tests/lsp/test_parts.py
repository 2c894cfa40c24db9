"""The server's pure parts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types
from markdown_it import MarkdownIt

from prefrag_engine.insight.examples import example_table
from prefrag_engine.insight.model import Table
from prefrag_engine.logic.build import TRUE
from prefrag_engine.source import Source
from prefrag_lsp.lsp.changes import line_edits
from prefrag_lsp.lsp.documents import Result
from prefrag_lsp.lsp.inputs import gather, static_report
from prefrag_lsp.lsp.page import Page, one_line
from prefrag_lsp.lsp.positions import CODECS, Positions
from prefrag_lsp.lsp.publisher import _has_no_news
from tests.lsp.programs import RUN_FAULT
from tests.support import checker, context_of

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
TEXTS = st.lists(st.sampled_from(["a", "é", "😀", "\n", "\r\n", "\f", "\u2028", "\t"])).map("".join)
PIECES = [*"\\`*_[]()<>&|~!#-+=.:\n ", "1", "a", "```", "<b>", "&amp;", "[a](b)", "![a](b)", "<http://a.invalid>"]
MARKED_UP = st.lists(st.sampled_from(PIECES), max_size=8).map("".join).filter(str.strip)


@seeded
@given(TEXTS, st.sampled_from(list(CODECS)))
def test_positions_lead_back_to_their_offsets(text, encoding):
    source, positions = Source(text), Positions(encoding)
    for offset in range(len(text) + 1):
        if text[max(offset - 1, 0) : offset + 1] != "\r\n":
            assert positions.offset(source, positions.position(source, offset)) == offset
    assert positions.offset(source, types.Position(len(text) + 1, 5)) == len(text)


@seeded
@given(TEXTS, TEXTS)
def test_line_edits_turn_one_text_into_the_other(old, new):
    old, new = Source(Source(old).python_text), Source(Source(new).python_text)
    assert old.edited(line_edits(old, new)) == new


@seeded
@given(MARKED_UP)
def test_text_in_a_hover_stays_text(text):
    page = Page(markdown=True)
    page.line("", text)
    page.quote(text)
    page.bullets([text])
    page.table(Table((text,), ((text,),)))
    page.code(text, "python")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(page.content().value)
    inline = [token.children for token in tokens if token.type == "inline"]
    assert [[(child.type, child.content) for child in each] for each in inline] == [[("text", one_line(text))]] * 5
    assert (tokens[-1].type, tokens[-1].content) == ("fence", text + "\n")


def result_of(text, run=False):
    inputs = gather(Source(text), {"retrieval": False}, {})
    return Result(inputs, static_report(inputs), inputs.examine(checker(), True)[1] if run else None)


@pytest.mark.parametrize(
    ("old", "new", "may_wait"),
    [
        ("guests > 2", "guests > 3", True),
        ("1 // len", "2 // len", False),  # on the finding's line
        ("s.check() == sat", "s.check()", False),  # a new static finding
    ],
)
def test_only_an_edit_with_no_news_waits_for_the_run(old, new, may_wait):
    assert _has_no_news(result_of(RUN_FAULT, run=True), result_of(RUN_FAULT.replace(old, new))) is may_wait


@pytest.mark.parametrize(
    ("code", "headings", "rows"),
    [
        (
            'a, b, c = Ints("a b c")\ns.add(a == 10, b == 9, c == 10)',
            ("Value", "Variables"),
            (("9", "b"), ("10", "a, c")),
        ),
        ('a, b = Int("a"), Bool("b")\ns.add(a == 1, b)', ("Name", "Value"), (("a", "1"), ("b", "true"))),
        (
            'P, (jo, al) = EnumSort("P", ["jo", "al"])\nage = Function("age", P, IntSort())\n'
            'likes = Function("likes", P, P, BoolSort())\nx, y = Consts("x y", P)\n'
            "s.add(age(jo) == 3, age(al) == 4, ForAll([x, y], likes(x, y) == (x == jo)))",
            ("P", "age", "likes"),
            (("jo", "3", "jo, al"), ("al", "4", "–")),
        ),
    ],
)
def test_an_example_is_laid_out_to_suit_the_encoding(code, headings, rows):
    context = context_of(f"from z3 import *\ns = Solver()\n{code}\ns.check()\n")
    given = [constraint.term for constraint in context.trace.constraints]
    assert example_table(context.prover, TRUE, given) == Table(headings, rows)
