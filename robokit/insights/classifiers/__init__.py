"""Train a classifier of whole posts. Start at `learning`."""
