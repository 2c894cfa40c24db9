from z3 import *

Frame, (steel, alloy, carbon) = EnumSort('Frame', ['steel', 'alloy', 'carbon'])
Brakes, (rim, disc) = EnumSort('Brakes', ['rim', 'disc'])
Gears, (single, hub, derailleur) = EnumSort('Gears', ['single', 'hub', 'derailleur'])

frame = Const('frame', Frame)
brakes = Const('brakes', Brakes)
gears = Const('gears', Gears)
tyres = Int('tyres')
rack = Bool('rack')

solver = Solver()
solver.add(Or(tyres == 28, tyres == 35, tyres == 45))
# Carbon frames only come with disc brakes.
solver.add(Implies(frame == carbon, brakes == disc))
# Rim brakes don't clear the 45 mm tyres.
solver.add(Implies(brakes == rim, tyres != 45))
# A rack can't be fitted to a carbon frame.
solver.add(Not(And(rack, frame == carbon)))
# Hub gears are offered on the steel frame only.
solver.add(Implies(gears == hub, frame == steel))
# Single-speed bikes always ship with 28 mm tyres unless the frame is steel.
solver.add(Implies(And(gears == single, frame != steel), tyres == 28))

choices = [frame, brakes, gears, tyres, rack]
count = 0
while solver.check() == sat:
    model = solver.model()
    solver.add(Not(And([c == model.eval(c, model_completion=True) for c in choices])))
    count += 1

print('combinations:', count)
print('flyer is honest:', count > 50)
