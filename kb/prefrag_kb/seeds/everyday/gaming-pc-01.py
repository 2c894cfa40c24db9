from dataclasses import dataclass

from z3 import And, Bool, If, Not, Optimize, PbEq, Sum, is_true, sat


@dataclass(frozen=True)
class Part:
    name: str
    price: int
    watts: int
    score: int = 0


cpus = [Part("Finch", 140, 65, 30), Part("Heron", 230, 105, 44), Part("Osprey", 360, 170, 57)]
gpus = [Part("G40", 280, 130, 50), Part("G60", 450, 220, 76), Part("G80", 620, 320, 98)]
supplies = [Part("450 W", 50, 450), Part("550 W", 75, 550), Part("750 W", 120, 750)]
parts = cpus + gpus + supplies
buy = {p.name: Bool(p.name) for p in parts}


def total(field, among):
    return Sum([If(buy[p.name], getattr(p, field), 0) for p in among])


opt = Optimize()
for kind in (cpus, gpus, supplies):
    opt.add(PbEq([(buy[p.name], 1) for p in kind], 1))
opt.add(total("price", parts) <= 900)
opt.add(total("watts", supplies) >= total("watts", cpus + gpus) + 150)
opt.add(Not(And(buy["G80"], buy["Finch"])))

opt.maximize(total("score", parts))
opt.minimize(total("price", parts))

if opt.check() == sat:
    m = opt.model()
    print(" + ".join(p.name for p in parts if is_true(m.eval(buy[p.name]))))
    print(f"score {m.eval(total('score', parts))}, ${m.eval(total('price', parts))}")
