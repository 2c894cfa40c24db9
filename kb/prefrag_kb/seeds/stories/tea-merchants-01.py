from z3 import *

Drink = DeclareSort('Drink')
silver_needle, iron_goddess, evening_meadow, d = Consts('silver_needle iron_goddess evening_meadow d', Drink)
is_ = {k: Function(k, Drink, BoolSort()) for k in
       ['white', 'oolong', 'true_tea', 'herbal', 'caffeinated', 'drunk_after_supper', 'top_shelf', 'liquorice']}


def All(a, b):
    return ForAll([d], Implies(is_[a](d), is_[b](d)))


def No(a, b):
    return ForAll([d], Implies(is_[a](d), Not(is_[b](d))))


def Some(a, b):
    return Exists([d], And(is_[a](d), is_[b](d)))


s = Solver()
s.add(is_['white'](silver_needle), is_['oolong'](iron_goddess))
s.add(All('white', 'true_tea'), All('oolong', 'true_tea'))
s.add(All('true_tea', 'caffeinated'), No('herbal', 'caffeinated'))
s.add(No('drunk_after_supper', 'caffeinated'))
s.add(is_['drunk_after_supper'](evening_meadow))
s.add(ForAll([d], Implies(is_['top_shelf'](d), Or(is_['true_tea'](d), is_['herbal'](d)))))
s.add(Some('herbal', 'liquorice'))

q = is_['herbal'](evening_meadow)
if s.check(Not(q)) == unsat:
    print('A) True')
elif s.check(q) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
