from z3 import *

menu = {
    "hot": ["eggs", "kippers", "oatmeal"],
    "baked": ["brioche", "croissants", "muffins"],
    "fruit": ["figs", "grapefruit", "pears"],
}
served = {item: Bool(item) for items in menu.values() for item in items}
total = {kind: Sum([If(served[item], 1, 0) for item in items]) for kind, items in menu.items()}

chef = Solver()
chef.add(total["hot"] + total["baked"] + total["fruit"] == 6)
chef.add(Implies(total["hot"] == 3, total["fruit"] == 1))
chef.add(total["baked"] >= 2)
chef.add(Implies(served["kippers"], Not(served["grapefruit"])))
chef.add(Implies(served["croissants"], served["figs"]))
chef.add(Implies(And(served["oatmeal"], served["muffins"]), Not(served["eggs"])))
chef.add(Implies(served["pears"], served["oatmeal"]))

given = [served["eggs"], served["kippers"]]
for letter, item in zip("ABCDE", ["oatmeal", "muffins", "croissants", "figs", "pears"]):
    if chef.check(*given, served[item]) == unsat:
        print(f"{letter}) {item}")
