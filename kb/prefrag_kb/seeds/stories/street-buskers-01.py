from z3 import *

buskers = ['Ilka', 'Joss', 'Pim']
permit = {b: Bool(f'permit_{b}') for b in buskers}
accordion = {b: Bool(f'accordion_{b}') for b in buskers}
amplifier = {b: Bool(f'amplifier_{b}') for b in buskers}
fountain = {b: Bool(f'fountain_{b}') for b in buskers}
arcade = {b: Bool(f'arcade_{b}') for b in buskers}
dry = {b: Bool(f'dry_{b}') for b in buskers}

s = Solver()
s.add(permit['Ilka'], Not(permit['Joss']), accordion['Pim'])
# amplifiers need a permit
s.add([Implies(amplifier[b], permit[b]) for b in buskers])
s.add(Or(amplifier['Joss'], accordion['Joss']))
s.add(Or(amplifier['Ilka'], accordion['Ilka']))
s.add(Implies(accordion['Joss'], fountain['Joss']))
s.add(Implies(accordion['Pim'], fountain['Pim']))
s.add(Xor(fountain['Joss'], arcade['Joss']))
# only the arcade is dry
s.add([Implies(dry[b], arcade[b]) for b in buskers])

# Collect every value that the statement can take.
values = set()
while s.check() == sat:
    value = is_true(s.model().eval(dry['Joss'], model_completion=True))
    values.add(value)
    s.add(dry['Joss'] != value)

if values == {True}:
    print('A')
elif values == {False}:
    print('B')
else:
    print('C')
