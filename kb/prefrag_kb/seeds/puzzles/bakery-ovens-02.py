from dataclasses import dataclass

from z3 import And, ArithRef, Bool, BoolRef, Int, Not, Or, PbEq, Solver, sat, unsat


@dataclass
class Batch:
    hour: ArithRef
    gas: BoolRef


def batch(name: str) -> Batch:
    return Batch(Int(f"{name}_hour"), Bool(f"{name}_gas"))


bagels = batch("bagels")
croissants = batch("croissants")
focaccia = batch("focaccia")
muffins = batch("muffins")
pretzels = batch("pretzels")
scones = batch("scones")
batches = [bagels, croissants, focaccia, muffins, pretzels, scones]

solver = Solver()
for b in batches:
    solver.add(4 <= b.hour, b.hour <= 6)
for hour in (4, 5, 6):
    for in_gas in (True, False):
        solver.add(PbEq([(And(b.hour == hour, b.gas == in_gas), 1) for b in batches], 1))
solver.add(Not(focaccia.gas))
solver.add(bagels.gas == pretzels.gas, bagels.hour < pretzels.hour)
solver.add(croissants.hour == muffins.hour)
solver.add(Or(scones.hour != 4, croissants.gas))
solver.add(muffins.hour > focaccia.hour)


def settles_everything(fact: BoolRef) -> bool:
    if solver.check(fact) != sat:
        return False
    model = solver.model()
    differs = Or([v != model.eval(v, model_completion=True) for b in batches for v in (b.hour, b.gas)])
    return solver.check(fact, differs) == unsat


facts = [scones.hour == 6, pretzels.hour == 5, focaccia.hour == 5, muffins.gas, croissants.gas]
for letter, fact in zip("ABCDE", facts):
    if settles_everything(fact):
        print(f"Answer: {letter}")
