from z3 import *

# One bit a language.
DANISH, KOREAN, POLISH = 1, 2, 4
LANGUAGES = (DANISH, KOREAN, POLISH)
cinder, meridian, thaw, windfall = novels = BitVecs("cinder meridian thaw windfall", 3)


def into(novel, language):
    return novel & language != 0


def editions(which_novels, which_languages):
    return Sum([If(into(n, lang), 1, 0) for n in which_novels for lang in which_languages])


s = Solver()
s.add([n != 0 for n in novels])  # at least one language each
s.add(editions(novels, LANGUAGES) == 7)
s.add(editions(novels, [KOREAN]) > editions(novels, [POLISH]))
s.add(cinder & windfall == 0)  # nothing in common
s.add(into(meridian, POLISH))
s.add(Or(Not(into(thaw, DANISH)), into(cinder, DANISH)))
s.add(editions([cinder], LANGUAGES) == 2)  # the question's supposition

options = [into(thaw, POLISH), into(windfall, DANISH), into(thaw, DANISH), into(cinder, POLISH),
           editions([meridian], LANGUAGES) == 3]
for letter, option in zip("ABCDE", options):
    if s.check(option) == unsat:
        print(letter)
