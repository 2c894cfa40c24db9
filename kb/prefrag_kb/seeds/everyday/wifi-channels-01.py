from z3 import Int, Or, Solver, sat

POINTS = ("lobby", "cafe", "studio", "office", "loft")
HEARS = [
    ("lobby", "cafe"), ("lobby", "studio"), ("cafe", "studio"),
    ("cafe", "office"), ("studio", "office"), ("office", "loft"),
]

channel = {ap: Int(f"ch_{ap}") for ap in POINTS}
s = Solver()
for ch in channel.values():
    s.add(Or([ch == allowed for allowed in (1, 6, 11)]))
for a, b in HEARS:
    s.add(channel[a] != channel[b])

s.add(channel["lobby"] == 1)   # landlord
s.add(channel["cafe"] != 11)   # microwave
s.add(channel["loft"] != 6)    # neighbours

print("today:", "valid plan exists" if s.check() == sat else "no valid plan")

s.push()
s.add(channel["loft"] != channel["studio"])
print("after the move:", "valid plan exists" if s.check() == sat else "no valid plan")
s.pop()
