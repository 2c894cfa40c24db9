from z3 import Int, Optimize, Sum, sat

stock = {"North": 14, "South": 12}
ordered = {"Larkfield": 9, "Moss End": 7, "Netherby": 8}
rate = {
    ("North", "Larkfield"): 11, ("North", "Moss End"): 16, ("North", "Netherby"): 19,
    ("South", "Larkfield"): 17, ("South", "Moss End"): 12, ("South", "Netherby"): 13,
}

pallets = {route: Int("%s_to_%s" % route) for route in rate}
sent = {depot: Sum([pallets[depot, centre] for centre in ordered]) for depot in stock}

model = Optimize()
model.add([n >= 0 for n in pallets.values()])
model.add([sent[depot] <= stock[depot] for depot in stock])
for centre, wanted in ordered.items():
    model.add(Sum([pallets[depot, centre] for depot in stock]) == wanted)
model.add(pallets["South", "Netherby"] <= 5)      # bridge
model.add(stock["South"] - sent["South"] >= 2)    # walk-in trade

bill = Sum([rate[route] * n for route, n in pallets.items()])
model.minimize(bill)
if model.check() == sat:
    print("Lowest haulage bill: EUR", model.model().eval(bill))
else:
    print("The orders cannot be met")
