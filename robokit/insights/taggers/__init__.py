"""Train a tagger of runs of words. Start at `tagging`."""
