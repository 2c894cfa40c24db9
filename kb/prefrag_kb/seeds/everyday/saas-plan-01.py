import z3

names = ["sso", "audit_log", "api", "webhooks", "offline", "live_sync", "guest_links"]
on = {name: z3.Bool(name) for name in names}

s = z3.Solver()


def requires(feature, needed):
    s.add(z3.Implies(on[feature], on[needed]))


def conflicts(a, b):
    s.add(z3.Or(z3.Not(on[a]), z3.Not(on[b])))


requires("webhooks", "api")
requires("sso", "audit_log")
s.add(z3.Xor(on["offline"], on["live_sync"]))
conflicts("audit_log", "offline")
conflicts("guest_links", "sso")
s.add(z3.Implies(on["live_sync"], z3.Or(on["webhooks"], on["guest_links"])))

# the customer's demands
s.add(on["audit_log"])
s.add(z3.Not(on["guest_links"]))

for name in ["sso", "api", "webhooks", "offline", "live_sync"]:
    may_be_on = s.check(on[name]) == z3.sat
    may_be_off = s.check(z3.Not(on[name])) == z3.sat
    if may_be_on and may_be_off:
        status = "up to them"
    else:
        status = "forced on" if may_be_on else "forced off"
    print(f"{name:12}{status}")
