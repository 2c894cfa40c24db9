"""Damage of the kinds that typing, pasting and models do. Each function takes a text and a random generator."""

import re

TOKEN = re.compile(r"\w+|[<>=!]=|[^\w\s]")
CODE_GROUPS = [
    ["==", "!=", "<", "<=", ">", ">=", "in", "is", "=", "+", "-", "*", "/", "//", "%", "**", "&", "|", "and", "or"],
    ["And", "Or", "Not", "Xor", "Implies", "If", "Distinct", "Sum", "ForAll", "Exists", "AtMost", "PbEq", "Abs", "max"],
    ["Int", "Ints", "Bool", "Bools", "Real", "Reals", "Const", "Consts", "String", "Function", "BitVec", "EnumSort"],
    ["IntSort", "BoolSort", "RealSort", "StringSort"],
    ["sat", "unsat", "unknown", "True", "False", "None"],
    ["add", "check", "push", "pop", "model", "append", "minimize", "reset"],
    ["0", "1", "2", "3", "7", "-1", "0.5", "[]", "''"],
]
WORD_GROUPS = [
    ["before", "after", "immediately before", "next to", "between", "more than", "at least", "at most", "twice"],
    ["and", "or", "nor", "if", "only if", "unless", "then", "not", "but", "either", "neither", "who", "than"],
    ["all", "each", "every", "no", "some", "exactly", "the", "a", "both", "only", "same", "other", "they", "it"],
    [
        "one",
        "two",
        "first",
        "last",
        "half",
        "0",
        "1",
        "3",
        "1,000,000",
        "2.5",
        "1/0",
        "9:30",
        "25:99",
        "50%",
        "$4",
        "²",
    ],
]
STRAYS = [*"()[]{},:.'\"#\\\n\t\f\r ", '"""', "é", "🎻", "“", "\xa0", "\u2028", "\ufeff", "*", "lambda: ", "not ", "|"]


def truncated(text, random):
    return text[: random.randint(0, len(text))]


def with_a_stray(text, random):
    at = random.randint(0, len(text))
    return text[:at] + random.choice(STRAYS) + text[at:]


def with_lines_changed(text, random):
    lines = text.split("\n")
    line = lines.pop(random.randrange(len(lines)))
    for _ in range(random.choice([0, 0, 1, 2])):
        lines.insert(random.randint(0, len(lines)), line)
    return "\n".join(lines)


def with_a_token_changed(text, random):
    """Drops it, or puts another of the text's own in its place."""
    tokens = list(TOKEN.finditer(text))
    if not tokens:
        return text
    old = random.choice(tokens)
    alike = [token[0] for token in tokens if token[0].isalnum() == old[0].isalnum()]
    return text[: old.start()] + random.choice(["", *random.choices(alike, k=3)]) + text[old.end() :]


def with_a_slip(text, random, groups):
    found = [(token, group) for token in TOKEN.finditer(text) for group in groups if token[0] in group]
    if not found:
        return text
    old, group = random.choice(found)
    return f"{text[: old.start()]}{random.choice(group)}{text[old.end() :]}"


def damaged(text, random, groups):
    """Mostly slips, as they leave a program that runs and so reach the most rules."""
    for _ in range(random.choice([1, 1, 2, 3])):
        change = random.choice([truncated, with_a_stray, with_lines_changed, with_a_token_changed, None, None, None])
        text = change(text, random) if change else with_a_slip(text, random, groups)
    return text
