"""Score `robokit learn` on parts of public data sets that played no part in its design.

    python tests/benchmarks/learn.py FOLDER [TASK...]

The folder holds emotion.csv, sentiment.csv, abstracts.csv, irony-train.csv, irony-check.csv and
entities.conll. Settings were chosen on the first 1,200 rows of the first two, on three abstracts
in four, and on the first 1,900 tagged tweets. The rest is what is scored here.
"""

import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from robokit.insights.labelling import MARKED, Answer, Labelling
from robokit.insights.teaching import train
from robokit.kits.kit import build_kit
from robokit.language.models.kit_models import load_models
from robokit.language.models.tagger import Span

DRAWS = 5


def read_sheet(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".conll":
            file.write("\n\n".join(rows))
        else:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
    return str(path)


def tasks(folder):
    """Each task's name, measure, training sets and test set."""
    for name in ("emotion", "sentiment"):
        rows = read_sheet(folder / f"{name}.csv")
        for size in (40, 200):
            draws = [random.Random(seed).sample(rows[:1200], size) for seed in range(DRAWS)]
            yield f"{name}-{size}", "macro_f1", draws, rows[1200:]
    irony = [read_sheet(folder / f"irony-{part}.csv") for part in ("train", "check")]
    yield "irony", "macro_f1", irony[:1], irony[1]
    rows = read_sheet(folder / "abstracts.csv")
    held = set(sorted({row["thread"] for row in rows}, key=lambda name: int(name[6:]))[3::4])
    shown, test = (
        [row for row in rows if (row["thread"] in held) == side] for side in (False, True)
    )
    yield "abstracts-alone", "accuracy", [[row | {"thread": ""} for row in shown]], test
    yield "abstracts", "accuracy", [shown], test
    tweets = (folder / "entities.conll").read_text("utf-8").strip().split("\n\n")
    yield "entities", "f1", [tweets[:1900]], tweets[1900:]


def learn(shown, test, *options):
    ending = ".conll" if isinstance(shown[0], str) else ".csv"
    with tempfile.TemporaryDirectory() as folder:
        files = write(Path(folder, f"a{ending}"), shown), write(Path(folder, f"b{ending}"), test)
        command = [sys.executable, "-m", "robokit", "learn", files[0], "--test", files[1], "--json"]
        return json.loads(
            subprocess.run([*command, *options], stdout=subprocess.PIPE, check=True).stdout
        )


def time_the_page(folder):
    """CPU time in the page's second process, once its libraries are loaded; and for each post."""
    rows = read_sheet(folder / "emotion.csv")
    posts, later = dict(enumerate(row["text"] for row in rows[:100])), rows[100:400]
    labels = sorted({row["label"] for row in rows})
    classifier = Labelling(labels, [Answer(at, rows[at]["label"], False) for at in posts])
    marks = [Answer(at, MARKED, False, (Span(0, 1, "first"),)) for at in posts]
    train(classifier, {at: f"{text} warm" for at, text in posts.items()}, build_kit({}), 1_000_000)
    for name, work in ("classifier", classifier), ("tagger", Labelling(["first"], marks, True)):
        began = time.process_time()
        summary, text = train(work, posts, build_kit({}), 1_000_000)
        trained = time.process_time()
        [model] = load_models({"models/m.json": text}, [])
        loaded = time.process_time()
        for row in later:
            list(model.find(row["text"]))
        each = 1000 * (time.process_time() - loaded) / len(later)
        print(
            f"A {name} ({summary['uses']}): {trained - began:.1f} s to train, {each:.1f} ms a tweet"
        )


def main(folder, *wanted):
    if "page" in wanted or not wanted:
        time_the_page(Path(folder))
    for name, measure, draws, test in tasks(Path(folder)):
        for options in ((), ("--vectors",)) if name in wanted or not wanted else ():
            began = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            runs = [learn(shown, test, *options) for shown in draws]
            seconds = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - began) / len(runs)
            scores, uses = [run[measure] for run in runs], " ".join(run["uses"] for run in runs)
            spread = f"({min(scores):.3f} to {max(scores):.3f})" if runs[1:] else ""
            print(
                f"{name:16}{''.join(options):10}{measure} {fmean(scores):.3f} {spread}",
                f"{seconds:.1f} s of CPU; {uses}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
