from z3 import *

novels_sort, (Cinder, Meridian, Thaw, Windfall) = EnumSort('novels', ['Cinder', 'Meridian', 'Thaw', 'Windfall'])
languages_sort, (Danish, Korean, Polish) = EnumSort('languages', ['Danish', 'Korean', 'Polish'])
novels = [Cinder, Meridian, Thaw, Windfall]
languages = [Danish, Korean, Polish]
translated = Function('translated', novels_sort, languages_sort, BoolSort())

pre_conditions = []
for n in novels:
    pre_conditions.append(Or([translated(n, l) for l in languages]))
pre_conditions.append(Sum([If(translated(n, l), 1, 0) for n in novels for l in languages]) == 7)
pre_conditions.append(Sum([If(translated(n, Korean), 1, 0) for n in novels]) > Sum([If(translated(n, Polish), 1, 0) for n in novels]))
lang = Const('lang', languages_sort)
pre_conditions.append(Not(Exists([lang], And(translated(Cinder, lang), translated(Windfall, lang)))))
pre_conditions.append(translated(Meridian, Polish))
pre_conditions.append(Implies(translated(Thaw, Danish), translated(Cinder, Danish)))

def is_valid(option_constraints):
    solver = Solver()
    solver.add(pre_conditions)
    solver.add(Not(option_constraints))
    return solver.check() == unsat

if is_valid(translated(Cinder, Danish)): print('(A)')
if is_valid(translated(Meridian, Korean)): print('(B)')
if is_valid(translated(Meridian, Danish)): print('(C)')
if is_valid(translated(Thaw, Polish)): print('(D)')
if is_valid(translated(Windfall, Korean)): print('(E)')
