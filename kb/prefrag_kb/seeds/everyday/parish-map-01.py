import z3

borders = {
    "Ashby": ["Birtle", "Coombe", "Denholt", "Elvey", "Foxcote"],
    "Birtle": ["Coombe", "Foxcote"],
    "Coombe": [],
    "Denholt": ["Coombe", "Elvey"],
    "Elvey": ["Foxcote"],
    "Foxcote": [],
    "Garth": ["Coombe", "Denholt"],
}
colour = {parish: z3.Int(parish) for parish in borders}
inks = z3.Int("inks")

s = z3.Solver()
for parish, neighbours in borders.items():
    s.add(colour[parish] >= 0, colour[parish] < inks)
    for other in neighbours:
        s.add(colour[parish] != colour[other])

fewest = next(n for n in range(1, 8) if s.check(inks == n) == z3.sat)
print("Fewest colours:", fewest)

s.add(inks == fewest)
can_match = s.check(colour["Garth"] == colour["Birtle"]) == z3.sat
print("Garth can match Birtle:", "yes" if can_match else "no")
