"""Measure `suggest` beside plain word counts: can it find entries that were taken out of a kit?

    python tests/benchmarks/suggest.py POSTS... [--vectors] [--rounds 10] [--first-seed 0]

Each round removes a random fifth of the english kit's entries, and counts how many of them are
among the first 20 suggestions, in the right list. Word counts propose no list themselves, so they
are given the lists that `suggest` would propose for their words. The command also checks its
proposals against the whole english kit; that would give the answers away here, so it is left out.
"""

import argparse
import random
import time
from collections import Counter, defaultdict

from robokit import load_kit
from robokit.insights.missing_words.misses import Misses
from robokit.insights.missing_words.proposer import Proposer
from robokit.insights.missing_words.referee import Referee
from robokit.insights.missing_words.suggestions import suggest
from robokit.kits.kit import build_kit
from robokit.language.models.vectors import load_vectors
from robokit.language.tokens import tokenise
from robokit.sources.saved import read_posts

TOP = 20
NO_REFEREE = build_kit({})


def forms_of(text):
    return " ".join(token.form for token in tokenise(text))


def without_a_fifth(kit, seed):
    """The smaller kit, and the lists that each removed entry was in."""
    chance, files, removed = random.Random(seed), dict(kit.files), defaultdict(set)
    for word_list in kit.grammar.word_lists:
        gone = {entry.text for entry in word_list.entries if chance.random() < 0.2}
        kept = [entry for entry in word_list.entries if entry.text not in gone]
        files[word_list.file] = "".join(f"{entry.text} = {entry.value}\n" for entry in kept)
        for text in gone:
            removed[forms_of(text)].add(word_list.name)
    return build_kit(files), removed


def rankings(kit, texts, vectors):
    """Each method's first 20 entries, with a list for each."""
    misses = Misses(kit, texts)
    proposer = Proposer(misses, Referee(NO_REFEREE), vectors)
    counts = Counter(
        {
            term: sum(use.miss.copies for use in uses if use.is_unknown)
            for term, uses in misses.uses.items()
            if len(term) == 1
        }
    )

    def with_lists(terms):
        proposed = {" ".join(term): proposer.propose(term)[0] for term in list(terms)[:TOP]}
        return {entry: word_list and word_list.name for entry, word_list in proposed.items()}

    return {
        "counts of unknown words": with_lists(dict(counts.most_common())),
        "TF-IDF": with_lists(misses.by_tf_idf()),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", nargs="+")
    parser.add_argument("--vectors", action="store_true")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    texts = [post.text for file in options.posts for post in read_posts(file, print)]
    whole, vectors = load_kit("english"), load_vectors() if options.vectors else None
    placed, seconds = Counter(), 0.0
    for seed in range(options.first_seed, options.first_seed + options.rounds):
        kit, removed = without_a_fifth(whole, seed)
        began = time.process_time()
        advice = suggest(kit, texts, TOP, NO_REFEREE, vectors)
        seconds += time.process_time() - began
        methods = rankings(kit, texts, vectors)
        methods["suggest"] = {found.entry: found.list for found in advice.suggestions}
        for method, proposed in methods.items():
            placed[method] += sum(
                name in removed.get(entry, ()) for entry, name in proposed.items()
            )
    rounds = options.rounds
    print(f"{len(texts):,} posts. Means of {rounds} rounds; suggest took {seconds / rounds:.1f} s.")
    for method, count in placed.items():
        print(f"{method:26}{count / rounds:5.1f} of {TOP}")


if __name__ == "__main__":
    main()
