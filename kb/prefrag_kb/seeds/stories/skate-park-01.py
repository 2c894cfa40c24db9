from z3 import *

Skater = DeclareSort('Skater')
jax, koa, sk = Consts('jax koa sk', Skater)
helmet, bowl, rails, waxes, candle, lends = (
    Function(n, Skater, BoolSort()) for n in 'helmet bowl rails waxes candle lends'.split())

s = Solver()
s.add(helmet(jax))                                  # clue 1
s.add(Not(helmet(koa)))                             # clue 2
s.add(ForAll(sk, Implies(bowl(sk), helmet(sk))))    # clue 3
s.add(Xor(bowl(jax), rails(jax)))                   # clue 4
s.add(Xor(bowl(koa), rails(koa)))                   # clue 5
s.add(Implies(rails(jax), waxes(jax)))              # clue 6
s.add(Implies(rails(koa), waxes(koa)))              # clue 7
s.add(ForAll(sk, Implies(waxes(sk), candle(sk))))   # clue 8
s.add(Implies(candle(koa), lends(koa)))             # clue 9

statement = Not(candle(jax))
counter = s.check(Not(statement))
example = s.check(statement)
print('(A) True' if counter == unsat else '(B) False' if example == unsat else '(C) Uncertain')
