"""Programs, problems and pairs of any size. Faults grow with the size, as each has to be explained and fixed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from prefrag_engine.retrieval.pairs import USER, Pair
from prefrag_kb.library import shipped_pairs

ONE_FAULT_IN = 10
# These stay the same at any size; they are there so that the readers have the program to read.
PAIRS_PROBLEM = "Pick pairs of numbers from 0 to 9. Each pair adds up to at most 5.\nIs that possible?\n"
ROTA_PROBLEM = "The rota covers 21 days. Everyone works on every second day.\nIs there such a rota?\n"
SYLLABLES = ("ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru", "sa", "te", "vi", "zo")


def puzzle(sentences: int) -> tuple[str, str]:
    """A program and its problem. Some sentences have no constraint, and some a wrong one."""
    names = ["".join(parts) + "n" for parts in islice(product(SYLLABLES, repeat=3), max(12, sentences // 5))]
    people = [name.title() for name in names]
    rules, lines = [], []
    for number in range(sentences - 2):
        gap, first = divmod(number, len(names) // 2)
        second = first + 1 + gap
        rules.append(f"- {people[first]} speaks before {people[second]}.")
        if number % (2 * ONE_FAULT_IN) != 3:
            lines.append(f"s.add({names[first]} {'<=' if number % (2 * ONE_FAULT_IN) == 13 else '<'} {names[second]})")
    problem = [
        f"{len(names)} speakers, {', '.join(people[:-1])} and {people[-1]}, each give one talk.",
        f"The talks are given one at a time, in slots 1 to {len(names)}.\n",
        *rules,
        "\nWhich one of the following could be true?\n",
        f"A) {people[1]} speaks first.\nB) {people[0]} speaks first.",
    ]
    program = [
        "from z3 import *\n",
        f'{", ".join(names)} = slots = Ints("{" ".join(names)}")',
        "s = Solver()",
        f"s.add([And(slot >= 1, slot <= {len(names)}) for slot in slots])",
        "s.add(Distinct(slots))",
        *lines,
        f'for letter, claim in {{"A": {names[1]} == 1, "B": {names[0]} == 1}}.items():',
        "    if s.check(claim) == sat:\n        print(letter)",
    ]
    return "\n".join(program) + "\n", "\n".join(problem) + "\n"


def long_program(lines: int) -> str:
    text = ["from z3 import *", "s = Solver()"]
    for n in range((lines - 3) // 5):
        last = f"x{n} == 1 or y{n} == 2" if n % (ONE_FAULT_IN // 5) else f"Or(x{n} == 1, y{n} == 2)"
        text += [
            f'x{n}, y{n} = Ints("x{n} y{n}")',
            f"s.add(And(x{n} >= 0, x{n} <= 9))",
            f"s.add(And(y{n} >= 0, y{n} <= 9))",
            f"s.add(x{n} + y{n} <= {5 + n % 7})",
            f"s.add({last})",
        ]
    return "\n".join([*text, "print(s.check())\n"])


def many_constraints(count: int) -> str:
    return f"""from z3 import *

works = [[Bool(f"works_{{person}}_{{day}}") for day in range(21)] for person in range({max(1, count // 20)})]
s = Solver()
for days in works:
    for today, tomorrow in zip(days, days[1:]):
        s.add(today != tomorrow)
print(s.check())
"""


def many_pairs(count: int) -> Iterator[Pair]:
    """Our pairs over and over, each time with the sentences of others, so that their vectors differ."""
    pairs = [pair for pair in shipped_pairs() if pair.flaws]
    sentences = sorted({flaw.sentence for pair in pairs for flaw in pair.flaws if flaw.sentence})
    seeds = {pair.seed.id: replace(pair.seed, id=f"copy-{pair.seed.id}", base=USER) for pair in pairs}
    for number in range(count):
        turn, row = divmod(number, len(pairs))
        flaw = replace(pairs[row].flaws[0], sentence=sentences[(row + turn) % len(sentences)])
        yield replace(pairs[row], id=f"copy-{number}", seed=seeds[pairs[row].seed.id], flaws=(flaw,))
