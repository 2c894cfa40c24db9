from z3 import *

Idris = Int("Idris")
Jun = Int("Jun")
Kofi = Int("Kofi")
Lena = Int("Lena")
Mina = Int("Mina")
Nico = Int("Nico")
Orla = Int("Orla")
pupils = [Idris, Jun, Kofi, Lena, Mina, Nico, Orla]

s = Solver()

# Places run from 1 (the winner) to 7, with no ties
s.add([And(p >= 1, p <= 7) for p in pupils])
s.add(Distinct(pupils))

# Lena placed third
s.add(Lena == 3)

# Nico finished below Kofi
s.add(Nico > Kofi)

# Jun finished second-to-last
s.add(Jun == 6)

# Orla finished above Lena
s.add(Orla < Lena)

# Idris finished below Jun
s.add(Idris > Jun)

# Mina finished above Orla
s.add(Mina < Orla)

if s.check() == sat:
    model = s.model()
    for letter, pupil in zip("ABCDEFG", pupils):
        if model[pupil].as_long() == 1:
            print(f"{letter}) {pupil} finished first.")
