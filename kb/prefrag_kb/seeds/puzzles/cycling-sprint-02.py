from z3 import *

riders = abara, brandt, costa, duval, eklund, fujita = Ints("abara brandt costa duval eklund fujita")


def behind(x, y, places=1):
    return x == y + places


facts = [Distinct(riders)] + [And(r >= 1, r <= 6) for r in riders]
for x, y in [(abara, brandt), (costa, duval), (eklund, fujita)]:
    facts.append(Not(Or(behind(x, y), behind(y, x))))
facts.append(And(costa < fujita, duval < fujita))
facts.append(And(eklund != 1, fujita != 1))
facts.append(behind(brandt, costa, 3))
facts.append(abara < 6)


def has_one_result(extra):
    s = Solver()
    s.add(facts)
    s.add(extra)
    if s.check() != sat:
        return False
    m = s.model()
    s.add(Or([r != m[r] for r in riders]))
    return s.check() == unsat


extras = [
    eklund == 3,
    fujita == 6,
    Or(costa == 1, duval == 1),
    abara < brandt,
    Or(behind(duval, abara), behind(duval, brandt)),
]
for letter, extra in zip("ABCDE", extras):
    if has_one_result(extra):
        print(letter)
