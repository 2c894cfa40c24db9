from z3 import *

Smith = DeclareSort('Smith')
dagny = Const('dagny', Smith)
ruaridh = Const('ruaridh', Smith)
x = Const('x', Smith)
pred = {name: Function(name, Smith, BoolSort()) for name in [
    'ShoesHorses', 'ForgesHinges', 'CastsBells', 'OwnsCrucible', 'HiresStriker',
    'WorksAlone', 'ShortHours', 'LeftHanded']}

premises = [
    Not(pred['ShoesHorses'](dagny)),
    Implies(Xor(pred['ForgesHinges'](dagny), pred['CastsBells'](dagny)), pred['ShoesHorses'](dagny)),
    pred['ForgesHinges'](ruaridh),
    pred['ForgesHinges'](dagny),
    Implies(Xor(pred['ForgesHinges'](ruaridh), pred['CastsBells'](ruaridh)), pred['ShoesHorses'](ruaridh)),
    ForAll([x], Implies(pred['CastsBells'](x), And(pred['OwnsCrucible'](x), pred['HiresStriker'](x)))),
    Not(pred['OwnsCrucible'](ruaridh)),
    Xor(pred['HiresStriker'](dagny), pred['WorksAlone'](dagny)),
    Implies(pred['ShortHours'](dagny), pred['WorksAlone'](dagny)),
    Implies(pred['ShortHours'](ruaridh), pred['WorksAlone'](ruaridh)),
    pred['LeftHanded'](ruaridh),
]


def proves(goal):
    s = Solver()
    s.add(premises)
    s.add(Not(goal))
    return s.check() == unsat


goal = pred['ShortHours'](dagny)
print('Answer: ' + ('A' if proves(goal) else 'B' if proves(Not(goal)) else 'C'))
