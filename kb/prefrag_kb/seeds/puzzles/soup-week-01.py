from z3 import *

Soup, (barley, chowder, lentil, minestrone, pumpkin) = EnumSort(
    "Soup", ["barley", "chowder", "lentil", "minestrone", "pumpkin"])
Bread, (rye, sourdough) = EnumSort("Bread", ["rye", "sourdough"])
soups = [barley, chowder, lentil, minestrone, pumpkin]
MON, TUE, WED, THU, FRI = 1, 2, 3, 4, 5

day_of = Function("day_of", Soup, IntSort())
bread_on = Function("bread_on", IntSort(), Bread)

rules = [Distinct([day_of(x) for x in soups])]
rules.extend(And(MON <= day_of(x), day_of(x) <= FRI) for x in soups)
# Rye is never served on two days running.
rules.extend(Not(And(bread_on(d) == rye, bread_on(d + 1) == rye)) for d in range(MON, FRI))
# The chowder comes with sourdough, whereas the lentil soup comes with rye.
rules.append(And(bread_on(day_of(chowder)) == sourdough, bread_on(day_of(lentil)) == rye))
# The barley soup is served earlier in the week than the lentil soup.
rules.append(day_of(barley) < day_of(lentil))
# The pumpkin soup is served on the day after the chowder.
rules.append(day_of(pumpkin) == day_of(chowder) + 1)
# Thursday's bread is the same as Monday's.
rules.append(bread_on(THU) == bread_on(MON))
# The minestrone is not served on Friday unless it comes with rye.
rules.append(Implies(day_of(minestrone) == FRI, bread_on(day_of(minestrone)) == rye))


def must_be_true(statement):
    s = Solver()
    s.add(rules)
    s.add(Not(statement))
    return s.check() == unsat


if must_be_true(bread_on(FRI) == rye):
    print("A")
if must_be_true(bread_on(MON) == sourdough):
    print("B")
if must_be_true(bread_on(day_of(barley)) == sourdough):
    print("C")
if must_be_true(day_of(chowder) < day_of(lentil)):
    print("D")
if must_be_true(day_of(minestrone) <= WED):
    print("E")
