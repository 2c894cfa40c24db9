from z3 import *

E = DeclareSort('E')
Presenter = Function('Presenter', E, BoolSort())
Listener = Function('Listener', E, BoolSort())
Trusts = Function('Trusts', E, E, BoolSort())
ReadsAds = Function('ReadsAds', E, BoolSort())
ReadsWeather = Function('ReadsWeather', E, BoolSort())
UpBeforeFive = Function('UpBeforeFive', E, BoolSort())
HostsMidnight = Function('HostsMidnight', E, BoolSort())
gudgeon, x, y = Consts('gudgeon x y', E)

s = Solver()
s.add(Exists([x], And(Presenter(x), ForAll([y], Implies(Listener(y), Trusts(y, x))))))
s.add(ForAll([x], Implies(And(Presenter(x), ReadsAds(x)), Not(Trusts(gudgeon, x)))))
s.add(Listener(gudgeon))
s.add(ForAll([x], Implies(Presenter(x), Or(ReadsAds(x), ReadsWeather(x)))))
s.add(ForAll([x], Implies(ReadsWeather(x), UpBeforeFive(x))))
s.add(ForAll([x], Implies(UpBeforeFive(x), Not(HostsMidnight(x)))))

conclusion = Not(ForAll([x], Implies(Presenter(x), HostsMidnight(x))))

verdict = 'C'
for letter, assumption in (('A', Not(conclusion)), ('B', conclusion)):
    trial = Solver()
    trial.add(s.assertions())
    trial.add(assumption)
    if trial.check() == unsat:
        verdict = letter
        break
print(verdict)
