from z3 import And, Bools, Const, EnumSort, Implies, Not, Or, Solver, unsat

Role, (guest, member, moderator, admin) = EnumSort("Role", ["guest", "member", "moderator", "admin"])
role = Const("role", Role)
suspended, private, locked, is_author = Bools("suspended private locked is_author")
can_read, can_edit = Bools("can_read can_edit")

policy = Solver()
# 1. A suspended account can neither read nor edit anything.
policy.add(Implies(suspended, And(Not(can_read), Not(can_edit))))
# 2. Public pages are open to all; private ones to the author, moderators and admins.
policy.add(Implies(Not(suspended), can_read == Or(Not(private), is_author, role == moderator, role == admin)))
# 3. Editing
policy.add(can_edit == And(can_read, role != guest, Or(Not(locked), role == admin)))
# 4. Guests are never the author of a page.
policy.add(Implies(role == guest, Not(is_author)))

claims = {
    "a": Implies(And(role == guest, private), Not(can_read)),
    "b": Implies(And(is_author, Not(suspended)), can_edit),
    "c": Implies(And(role == member, private, can_edit), is_author),
}
for label, claim in claims.items():
    policy.push()
    policy.add(Not(claim))
    print(f"{label}: {'always holds' if policy.check() == unsat else 'can fail'}")
    policy.pop()
