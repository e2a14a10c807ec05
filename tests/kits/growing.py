"""Seeded kits whose short forms multiply or loop, each loaded under a cap on memory and time.

    python -m tests.kits.growing KIND ROUNDS

Prints how many loaded and how many were refused. A fault or a passed cap ends it with an error.
"""

import json
import random
import resource
import sys
from collections import Counter

from robokit import RobokitError
from robokit.kits.kit import build_kit

MOST_BYTES = 600_000_000
MOST_SECONDS_A_KIT = 10
POSTS = ["a b a", "a " * 300 + "b", "ab ba , 5 a b b"]


def choices(rng):
    def text(depth):
        if not depth:
            return rng.choice(["a", "b ", "", ":(", ")", "|", "é" * 30, f"w{rng.randrange(999)} "])
        if rng.random() < 0.5:
            return "".join(text(depth - 1) for _ in range(rng.choice([2, 3, 6])))
        return f"({'|'.join(text(depth - 1) for _ in range(rng.choice([2, 2, 9])))})"

    line = rng.choice(
        [text(rng.randint(1, 4)), "(a|b) " * rng.randint(1, 40), "(a|" * 800 + "b" + ")" * 800]
    )
    lines = (f"{line}{at}" for at in range(rng.choice([1, 1, 3, 300])))
    return {"gazetteers/word.txt": "\n".join(lines), "rules/1.yaml": _rule("<word>+")}


def named_patterns(rng):
    count, may_loop = rng.choice([2, 4, 8, 40, 400]), rng.random() < 0.4
    forms = ["<{}> <{}>", "(<{}> | <{}>)+", "(<{}>? <{}>*)*", "<not {}> <{}>", "<{}>{{0,200}} <{}>"]
    forms += ["<{}> ... <{}>?", "<after {}>? <before (<{}>+)> a", "<{}> <{}> " * 10]
    entries = ["- define: p0\n  as: a | b\n"]
    for at in range(1, count):
        names = range(count) if may_loop else range(max(at - 2, 0), at)
        pattern = rng.choice(forms).format(*(f"p{rng.choice(names)}" for _ in range(20)))
        entries.append(f"- define: p{at}\n  as: {pattern}\n")
    entries += [_rule(f"<p{rng.randrange(count)}> b")] * rng.choice([1, 1, 50])
    rng.shuffle(entries)
    return {f"rules/{at}.yaml": "".join(entries[at::2]) for at in range(2)}


def extensions(rng):
    """A kit's own definitions take the place of inherited ones, so rings can run through both."""
    base = rng.choice(["english", "english", "spanish", "Starter", "my-kit", ".", "../mine", "[a]"])
    names = ["pause", "break", "noise", "idle_clause", "mine"]
    rules = "".join(
        f"- define: {name}\n  as: <{rng.choice(names)}>{rng.choice('?*+')} <{rng.choice(names)}>\n"
        for name in rng.sample(names, rng.choice([0, 1, 1, 3]))
    )
    return {
        "kit.yaml": f"extends: {base}\n" * rng.choice([1, 1, 1, 2]),
        rng.choice(["kit.yml", "english/kit.yaml", "rules/english/kit.yaml"]): "extends: english",
        f"rules/{rng.choice(['00-patterns', '01-mine', '99-mine'])}.yaml": rules,
    }


def _rule(when):
    return f"- when: {when}\n  do: beep()\n"


def outcome(files):
    try:
        kit = build_kit(files)
    except RobokitError as error:
        assert error.problems and all(one.file and one.line for one in error.problems), error
        return "refused"
    for post in POSTS:
        explanation = kit.explain(post)
        assert explanation.steps or explanation.reason
    return "loaded"


def _cap(limit, most):
    resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))


KINDS = {kind.__name__: kind for kind in (choices, named_patterns, extensions)}

if __name__ == "__main__":
    _cap(resource.RLIMIT_AS, MOST_BYTES)
    outcomes = Counter()
    for seed in range(int(sys.argv[2])):
        print("seed", seed, file=sys.stderr)
        used = resource.getrusage(resource.RUSAGE_SELF)
        _cap(resource.RLIMIT_CPU, round(used.ru_utime + used.ru_stime) + MOST_SECONDS_A_KIT)
        outcomes[outcome(KINDS[sys.argv[1]](random.Random(seed)))] += 1
    print(json.dumps(outcomes))
