from z3 import *

Setter = DeclareSort('Setter')
priya, walt, x = Consts('priya walt x', Setter)
likes_anagrams, obscure_words, sets_saturday, sets_monday, hides_theme, fan_mail, complaints = [
    Function(n, Setter, BoolSort()) for n in
    ['likes_anagrams', 'obscure_words', 'sets_saturday', 'sets_monday', 'hides_theme', 'fan_mail', 'complaints']]

facts = [
    likes_anagrams(priya),
    Not(obscure_words(priya)),
    obscure_words(walt),
    Not(sets_monday(priya)),
    Not(sets_monday(walt)),
    complaints(walt),
]
rules = [
    Implies(sets_saturday(priya), Or(obscure_words(priya), hides_theme(priya))),
    Implies(sets_saturday(walt), Or(obscure_words(walt), hides_theme(walt))),
    ForAll([x], Implies(likes_anagrams(x), Or(sets_saturday(x), sets_monday(x)))),
    ForAll([x], Implies(hides_theme(x), fan_mail(x))),
    Xor(fan_mail(priya), complaints(priya)),
    Implies(complaints(walt), Not(likes_anagrams(walt))),
]


def decide(statement):
    s = Solver()
    s.add(facts + rules)
    if s.check(Not(statement)) == unsat:
        return 'A'
    if s.check(statement) == unsat:
        return 'B'
    return 'C'


print('(%s)' % decide(Not(complaints(priya))))
