import z3

Person, Stamp = z3.DeclareSort('Person'), z3.DeclareSort('Stamp')
Bool = z3.BoolSort()

signature = {
    'dealer': [Person], 'collector': [Person], 'reputable': [Person],
    'disappointed': [Person], 'deceived': [Person],
    'forgery': [Stamp], 'insured': [Stamp],
    'owns': [Person, Stamp], 'sells': [Person, Stamp, Person],
}
R = {name: z3.Function(name, *args, Bool) for name, args in signature.items()}
quill, annika, d, c = z3.Consts('quill annika d c', Person)
blue_heron, st = z3.Consts('blue_heron st', Stamp)

s = z3.Solver()
s.add(z3.ForAll([d, st, c], z3.Implies(z3.And(R['dealer'](d), R['collector'](c), R['sells'](d, st, c)),
                                       R['owns'](c, st))))
s.add(z3.ForAll([c, st], z3.Implies(z3.And(R['collector'](c), R['owns'](c, st), R['forgery'](st)),
                                    z3.Or(R['disappointed'](c), R['deceived'](c)))))
s.add(z3.ForAll([d, st, c], z3.Implies(z3.And(R['dealer'](d), R['reputable'](d), R['forgery'](st)),
                                       z3.Not(R['sells'](d, st, c)))))
s.add(R['dealer'](quill), R['sells'](quill, blue_heron, annika), R['collector'](annika))
s.add(z3.Not(R['disappointed'](annika)))
s.add(z3.Exists([d], z3.And(R['dealer'](d), z3.Not(R['reputable'](d)))))
s.add(z3.Implies(z3.Not(R['forgery'](blue_heron)), R['insured'](blue_heron)))

goal = R['deceived'](annika)
if s.check(z3.Not(goal)) == z3.unsat:
    print('(A)')
elif s.check(goal) == z3.unsat:
    print('(B)')
else:
    print('(C)')
