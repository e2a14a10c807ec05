"""Learn from posts. Each folder is one tool, and the files beside them are shared.

`search` is a tool of one file. `labelling` and `teaching` are the page's way to the two trainers.
"""
