import z3

Cook = z3.DeclareSort('Cook')
vito, carmela, k = z3.Consts('vito carmela k', Cook)
HandStretches, ThinCrust, WoodOven, Stone, SplitsLogs, Smoky, Changes = [
    z3.Function(n, Cook, z3.BoolSort())
    for n in ('HandStretches', 'ThinCrust', 'WoodOven', 'Stone', 'SplitsLogs', 'Smoky', 'Changes')]

premises = [
    HandStretches(vito),
    z3.Not(HandStretches(carmela)),
    z3.Implies(HandStretches(vito), ThinCrust(vito)),
    z3.Implies(HandStretches(carmela), ThinCrust(carmela)),
    z3.ForAll([k], z3.Implies(ThinCrust(k), z3.Xor(WoodOven(k), Stone(k)))),
    z3.Not(Stone(vito)),
    Stone(carmela),
    z3.Implies(z3.And(WoodOven(vito), SplitsLogs(vito)), Smoky(vito)),
    z3.Implies(z3.And(WoodOven(carmela), SplitsLogs(carmela)), Smoky(carmela)),
    SplitsLogs(carmela),
    z3.ForAll([k], z3.Implies(Smoky(k), Changes(k))),
    z3.Not(Changes(carmela)),
]


def is_theorem(f):
    s = z3.Solver()
    s.add(z3.Not(z3.Implies(z3.And(premises), f)))
    return s.check() == z3.unsat


if is_theorem(Changes(vito)):
    print('(A)')
elif is_theorem(z3.Not(Changes(vito))):
    print('(B)')
else:
    print('(C)')
