from z3 import *

Q, R, S, T, U, V, W = order = Ints("Quiroga Reyes Sato Tembo Ueda Vance Wolfe")

opt = Optimize()
opt.add([And(0 <= x, x < 7) for x in order])
opt.add(Distinct(order))
opt.add(R < T, S < T)
opt.add(Q < U, U < S)
opt.add(Or(V < U, T < V))
opt.add(Not(Or(W == 0, W == 6)))  # positions count from zero
opt.add(W < R)

between = U - Q - 1
opt.maximize(between)
assert opt.check() == sat
most = opt.model().eval(between).as_long()
print({4: "A", 3: "B", 2: "C", 1: "D", 0: "E"}[most])
