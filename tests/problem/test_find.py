import pytest

from prefrag_engine import limits
from prefrag_engine.problem.find import ProblemError, candidates, find_problem
from prefrag_engine.source import Source


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project" / ".git").mkdir(parents=True)
    (tmp_path / "project" / "src").mkdir()
    return tmp_path / "project" / "src"


def first_sentence(folder, text="import z3\n", **options):
    sidecar = find_problem(Source(text, folder / "model.py"), **options)
    return sidecar and sidecar.problem.sentences[0].text


def test_sidecars_are_taken_in_order(folder):
    assert first_sentence(folder) is None
    names = ["model.problem.md", "model.problem.txt", "model.problem.json", "model.md", "model.txt"]
    assert candidates(Source("", folder / "model.py")) == [folder / name for name in names]
    for number, name in reversed(list(enumerate(names))):
        text = f"Al is {number}."
        (folder / name).write_text(f'{{"context": "{text}"}}' if name.endswith("json") else text)
        assert first_sentence(folder) == text


def test_open_texts_win_even_if_never_saved(folder):
    (folder / "model.md").write_text("Al is saved.")
    assert first_sentence(folder, open_texts={folder / "model.md": "Al is open."}) == "Al is open."
    assert first_sentence(folder, open_texts={folder / "model.problem.md": "Al is new."}) == "Al is new."


def test_a_comment_beats_a_sidecar_and_an_override_beats_both(folder, tmp_path):
    (folder / "model.md").write_text("Al is beside.")
    (folder.parent / "día uno.txt").write_text("Al is named.")
    (tmp_path / "any.name").write_text("Al is given.")
    program = "import z3  # prefrag: problem = ../día uno.txt\r\n"
    assert first_sentence(folder, program) == "Al is named."
    assert candidates(Source(program, folder / "model.py")) == [folder.parent / "día uno.txt"]
    assert first_sentence(folder, program, override=tmp_path / "any.name") == "Al is given."
    assert first_sentence(folder, 'print("# prefrag: problem = x.md")') == "Al is beside."


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.md", "no such file"),
        ("notes.key", "not a problem file"),
        ("link.md", "not a problem file"),
        (".private/notes.json", "hidden"),
        ("../../outside.txt", "outside the program's project"),
        ("broken.json", "line 1, column 12"),
        ("large.md", "limit of 256 KB"),
        ("", "names no file"),
    ],
)
def test_a_comment_cannot_name_just_anything(folder, tmp_path, name, cause):
    (folder / ".private").mkdir()
    for path in (folder / "notes.key", folder / ".private" / "notes.json", tmp_path / "outside.txt"):
        path.write_text("Al is private.")
    (folder / "link.md").symlink_to(folder / "notes.key")
    (folder / "broken.json").write_text('{"context":')
    (folder / "large.md").write_text("x" * (limits.PROBLEM_BYTES + 1))
    with pytest.raises(ProblemError, match=cause) as raised:
        first_sentence(folder, f"\n# prefrag: problem = {name}\n")
    assert raised.value.span.start == 1


def test_a_sidecar_cannot_link_out_of_the_project(folder, tmp_path):
    (tmp_path / "outside.txt").write_text("Al is private.")
    (folder / "model.md").symlink_to(tmp_path / "outside.txt")
    with pytest.raises(ProblemError, match="outside"):
        first_sentence(folder)


def test_a_linked_program_finds_the_problem_beside_its_target(folder):
    (folder.parent / "real.py").write_text("")
    (folder.parent / "real.md").write_text("Al is linked.")
    (folder / "model.py").symlink_to(folder.parent / "real.py")
    assert first_sentence(folder) == "Al is linked."


def test_a_docstring_problem_has_the_programs_positions(folder):
    text = '#!/usr/bin/env python\n"""Al is before Bo.\nBo is not last. Solved with Z3.\n\nWho is first?\n"""\nx = (\n'
    problem = find_problem(Source(text, folder / "model.py")).problem
    assert [text[each.span.start : each.span.end] for each in problem.sentences] == [
        "Al is before Bo.",
        "Bo is not last.",
    ]
    assert problem.source.path == folder / "model.py"


@pytest.mark.parametrize(
    "docstring",
    [
        "Solve the seating puzzle.",
        "Seating helpers. Each function returns a list of constraints.",
        "This script encodes a rota in Z3. Usage: python rota.py --days 5. Find the cheapest rota.",
        "Is the rota feasible?",
    ],
)
def test_a_docstring_that_describes_the_script_is_no_problem(folder, docstring):
    assert first_sentence(folder, f'"""{docstring}"""\n') is None
