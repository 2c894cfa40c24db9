from z3 import *

Dish = DeclareSort('Dish')
Ingredient = DeclareSort('Ingredient')
Day, (MON, FRI) = EnumSort('Day', ['Monday', 'Friday'])

vegan = Function('vegan', Dish, BoolSort())
on_menu = Function('on_menu', Dish, BoolSort())
sells_out = Function('sells_out', Dish, BoolSort())
served_on = Function('served_on', Dish, Day, BoolSort())
contains = Function('contains', Dish, Ingredient, BoolSort())
animal_product = Function('animal_product', Ingredient, BoolSort())
flapjack, stew, d = Consts('flapjack stew d', Dish)
butter, honey, i = Consts('butter honey i', Ingredient)

s = Solver()
s.add(ForAll([d], vegan(d) == Not(Exists([i], And(contains(d, i), animal_product(i))))))
s.add(animal_product(butter), animal_product(honey))
s.add(ForAll([d], Implies(served_on(d, MON), vegan(d))))
s.add(Or(contains(flapjack, butter), contains(flapjack, honey)))
s.add(ForAll([d], Implies(on_menu(d), Or(served_on(d, MON), served_on(d, FRI)))))
s.add(on_menu(flapjack), on_menu(stew))
s.add(ForAll([d], Implies(served_on(d, FRI), sells_out(d))))


def rules_out(f):
    s.push()
    s.add(f)
    out = s.check() == unsat
    s.pop()
    return out


claim = Exists([d], And(on_menu(d), sells_out(d), Not(vegan(d))))
if rules_out(Not(claim)):
    print('(A) True')
elif rules_out(claim):
    print('(B) False')
else:
    print('(C) Uncertain')
