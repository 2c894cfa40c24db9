from z3 import *

Host, (XENON, YARROW, ZEPHYR) = EnumSort("Host", ["Xenon", "Yarrow", "Zephyr"])
capacity = [(XENON, 8), (YARROW, 10), (ZEPHYR, 12)]
memory = {"auth": 2, "billing": 6, "cache": 4, "gateway": 2, "mail": 4, "search": 8}
host = {service: Const(service, Host) for service in memory}

s = Solver()
for machine, limit in capacity:
    s.add(Sum([If(host[service] == machine, gb, 0) for service, gb in memory.items()]) <= limit)
s.add(host["auth"] != host["gateway"])
s.add(host["cache"] != host["search"])
s.add(Implies(host["billing"] == XENON, host["mail"] == ZEPHYR))
s.add(host["gateway"] != ZEPHYR)

s.add(host["search"] == XENON)
assert s.check() == sat


def always(claim):
    s.push()
    s.add(Not(claim))
    result = s.check()
    s.pop()
    return result == unsat


print("A", always(host["billing"] == ZEPHYR))
print("B", always(host["cache"] == YARROW))
print("C", always(host["auth"] == ZEPHYR))
print("D", always(host["mail"] == YARROW))
print("E", always(host["cache"] != host["mail"]))
