from z3 import *

Face, faces = EnumSort("Face", ["east", "north", "south", "west"])
east, north, south, west = faces
Farah = Function("Farah", Face, BoolSort())
Ivo = Function("Ivo", Face, BoolSort())
Owen = Function("Owen", Face, BoolSort())
f = Const("f", Face)

heads = lambda face: If(Farah(face), 1, 0) + If(Ivo(face), 1, 0) + If(Owen(face), 1, 0)

s = Solver()
s.add(ForAll([f], Or(heads(f) == 1, heads(f) == 2)))
for examines in (Farah, Ivo, Owen):
    s.add(PbEq([(examines(face), 1) for face in faces], 2))
    s.add(Implies(examines(north), Not(examines(south))))
s.add(ForAll([f], Implies(Owen(f), heads(f) > 1)))
s.add(Implies(Ivo(east), Farah(west)))
s.add(Not(Farah(north)))

s.add(Not(Owen(north)), Not(Owen(south)))

for letter, option in (("A", Ivo(east)), ("B", Ivo(south)), ("C", heads(west) == 1),
                       ("D", heads(north) == 2), ("E", And(Farah(east), Farah(west)))):
    s.push()
    s.add(option)
    if s.check() == sat:
        print(f"({letter})")
    s.pop()
