from z3 import Bool, Implies, Optimize, PbEq, PbLe, If, Sum, sat

BOARD_CM = 240
KERF_CM = 1
PRICE = 14
pieces = [110, 110, 110, 90, 90, 60, 60, 60]
boards = range(len(pieces))  # one board a piece is always enough

cut_from = [[Bool(f"piece{i}_board{b}") for b in boards] for i in range(len(pieces))]
bought = [Bool(f"bought{b}") for b in boards]

opt = Optimize()
for row in cut_from:
    opt.add(PbEq([(cell, 1) for cell in row], 1))
    for b in boards:
        opt.add(Implies(row[b], bought[b]))

for b in boards:
    opt.add(PbLe([(cut_from[i][b], cm + KERF_CM) for i, cm in enumerate(pieces)], BOARD_CM))
    # matching grain on the 90 cm pair
    opt.add(cut_from[3][b] == cut_from[4][b])

# boards are interchangeable, so use them in order
for b in boards[1:]:
    opt.add(Implies(bought[b], bought[b - 1]))

number = Sum([If(used, 1, 0) for used in bought])
opt.minimize(number)
if opt.check() == sat:
    n = opt.model().eval(number).as_long()
    print(f"{n} boards, {n * PRICE} pounds")
