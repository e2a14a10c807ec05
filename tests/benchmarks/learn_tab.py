"""Time each tool of the desk's Learn tab, and its command, on a usual log and on ten times that.

    python -m tests.benchmarks.learn_tab LABELLED.csv

A third of the log is the file's posts and the rest are orders. The tools run in the order shown, in
one server. "Server" is the CPU time that a tool takes from the robots' own process.
"""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle
from pathlib import Path

from robokit import load_kit
from robokit.insights.cases import examples_of
from robokit.insights.examples import read_examples
from robokit.insights.labelling import MARKED, Answer, Labelling
from robokit.language.models.tagger import Span
from robokit.session.turn import State
from robokit.workshop.log import Entry
from tests.web.serving import Browser, serve_class

GROUPS, POSTS, LABELS, CASES = 14, 600, 100, 20
DESK = "/api/desk/insights/1"


def show(name, job):
    def children():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, cpu, others = time.perf_counter(), time.process_time(), children()
    job()
    cost = f"{time.process_time() - cpu:.2f} s of the server"
    cost = f"{children() - others:.2f} s of CPU" if children() > others else cost
    print(f"  {name:32}{time.perf_counter() - began:6.2f} s; {cost}", flush=True)


def fill_log(room, examples, orders, scale):
    """Gives the id of one missed post."""
    kit, labelled, began = load_kit("english"), {}, time.time()
    chatter, wordings = iter(examples), cycle(case.text for case in orders)
    for number in range(POSTS * scale):
        example = None if number % 3 else next(chatter)
        text = example.text if example else f"{next(wordings)} #post{number}"
        steps, group = kit.understand(text).steps, 1 + number % GROUPS
        outcome = State.DONE if steps else State.NOTHING
        entry = Entry(group, text, began + number, group, steps=steps, outcome=outcome)
        post = room.log.keep(entry)
        if example and len(labelled) < LABELS * scale:
            labelled[post] = example.label
    answers = [Answer(post, label, False) for post, label in labelled.items()]
    marks = [Answer(post, MARKED, False, (Span(0, 1, "first"),)) for post in labelled]
    work = {
        "mood": Labelling(sorted(set(labelled.values())), answers),
        "names": Labelling(["first"], marks, is_tagger=True),
    }
    room.store.save("labels of the class", work)
    return room.log.keep(Entry(1, "florp over there", began, 1, outcome=State.NOTHING))


def time_the_tab(desk, missed, orders, scale):
    cases = orders[: CASES * scale]
    test = "\n".join(f"please {case.text} -> left()" for case in cases)
    reply = "\n".join(f"{number + 1}. left()" for number in range(len(cases)))
    entry = {"file": "gazetteers/left.txt", "entry": "larboard"}
    show("start the second process", partial(desk.see, f"{DESK}/next-word"))
    for path in (
        *("search?pattern=<left>", "suggestions", "suggestions", "report", "next-word?text=go"),
        *(f"guesses/{missed}", f"guesses/{missed}", "neighbours?text=left"),
        *("classifiers/mood/next", "classifiers/mood/next"),
    ):
        show(path, partial(desk.get, f"{DESK}/{path}", timeout=300))
    for name in ("mood", "names"):
        show(f"train {name}", partial(desk.do, f"{DESK}/classifiers/{name}/train"))
    show("contest", partial(desk.do, f"{DESK}/contest", test=test, reply=reply))
    show("add a word to every kit", partial(desk.do, f"{DESK}/suggestions", **entry))


def main(file):
    examples = read_examples(file, print)
    orders = [case for case in examples_of(load_kit("english")) if case.steps]
    for scale in (1, 10):
        print(f"{POSTS * scale:,} posts, {LABELS * scale:,} of them labelled")
        with tempfile.TemporaryDirectory() as folder:
            with serve_class(Path(folder), GROUPS, "english") as served:
                missed = fill_log(served.room, examples, orders, scale)
                with Browser(served.url, link=served.desk_url) as desk:
                    time_the_tab(desk, missed, orders, scale)
            command = [sys.executable, "-m", "robokit", "class", "report", served.folder]
            show("robokit class report", partial(subprocess.check_output, command))


if __name__ == "__main__":
    main(*sys.argv[1:])
