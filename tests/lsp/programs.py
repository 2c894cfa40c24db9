"""Small programs for the server's tests."""

CLEAN = """\
from z3 import Int, Solver, sat

guests = Int("guests")
s = Solver()
s.add(guests > 2)
if s.check() == sat:
    print("fits")
"""
STATIC_FAULT = CLEAN.replace("s.check() == sat", "s.check()")
RUN_FAULT = CLEAN + "print(1 // len([]))\n"
SAFE_FAULTS = CLEAN.replace(
    "s.add(guests > 2)", "s.add(And(guests > 2, guests < 9))\ns.add(Or(guests == 3, guests == 4))"
)
ENDLESS = CLEAN + "while True:\n    pass\n"
SLEEPING = CLEAN + "import time\ntime.sleep(600)\n"
