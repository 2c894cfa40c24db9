from z3 import *

Face = DeclareSort("Face")
halden, halden_narrow, f = Consts("halden halden_narrow f", Face)
serif, sans, by_lind, tall_x, legible, condensed, courier_uses, licensed = [
    Function(name, Face, BoolSort())
    for name in ("serif", "sans", "by_lind", "tall_x", "legible", "condensed", "courier_uses", "licensed")
]


def for_all(body):
    return ForAll([f], body)


s = Solver()
s.add(for_all(Xor(serif(f), sans(f))))
s.add(for_all(Implies(by_lind(f), tall_x(f))))
s.add(for_all(Implies(tall_x(f), Implies(Not(condensed(f)), legible(f)))))
s.add(for_all(Implies(courier_uses(f), legible(f))))
s.add(by_lind(halden), by_lind(halden_narrow))
s.add(condensed(halden_narrow), sans(halden_narrow), Not(condensed(halden)))
s.add(for_all(Implies(And(legible(f), Not(sans(f))), licensed(f))))
s.add(serif(halden))

none_licensed = for_all(Implies(by_lind(f), Not(licensed(f))))

s.push()
s.add(none_licensed)
could_hold = s.check() == sat
s.pop()
s.add(Not(none_licensed))
could_fail = s.check() == sat

if could_hold and could_fail:
    print("C) Uncertain")
elif could_hold:
    print("A) True")
else:
    print("B) False")
