from z3 import *

t_long, t_rec, t_sight, t_gold, t_daily, t_call = Bools('t_long t_rec t_sight t_gold t_daily t_call')
u_long, u_rec, u_sight, u_gold, u_daily, u_call = Bools('u_long u_rec u_sight u_gold u_daily u_call')

clues = {
    1: t_long,
    2: Not(u_long),
    3: Xor(t_long, t_rec),
    4: Xor(u_long, u_rec),
    5: And(Implies(t_sight, t_rec), Implies(u_sight, u_rec)),
    6: Implies(t_gold, Or(t_sight, t_daily)),
    7: Implies(u_gold, Or(u_sight, u_daily)),
    8: t_gold,
    9: u_gold,
    10: And(Implies(t_daily, t_call), Implies(u_daily, u_call)),
}
s = Solver()
s.add(*clues.values())

q = And(t_call, u_call)
if s.check(Not(q)) == unsat:
    print('A')
elif s.check(q) == unsat:
    print('B')
else:
    print('C')
