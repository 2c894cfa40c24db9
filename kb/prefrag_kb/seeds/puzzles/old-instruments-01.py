from z3 import *

Instrument, (bassoon, cello, dulcimer, flute, harp, lute, oboe) = EnumSort(
    "Instrument", ["bassoon", "cello", "dulcimer", "flute", "harp", "lute", "oboe"])
instruments = [bassoon, cello, dulcimer, flute, harp, lute, oboe]

# Order of making: the oldest is 1 and the newest is 7.
made = Function("made", Instrument, IntSort())

facts = [Distinct([made(i) for i in instruments])]
facts += [And(made(i) >= 1, made(i) <= 7) for i in instruments]
facts.append(made(harp) == 3)               # The harp is the third-oldest.
facts.append(made(oboe) > made(cello))      # The oboe is newer than the cello.
facts.append(made(lute) < made(dulcimer))   # The lute is older than the dulcimer.
facts.append(made(flute) == 6)              # The flute is the second-newest.
facts.append(made(dulcimer) < made(harp))   # The dulcimer is older than the harp.
facts.append(made(bassoon) > made(flute))   # The bassoon is newer than the flute.


def follows(claim):
    s = Solver()
    s.add(facts)
    s.add(Not(claim))
    return s.check() == unsat


for letter, instrument in zip("ABCDEFG", instruments):
    if follows(made(instrument) == 4):
        print(f"({letter})")
