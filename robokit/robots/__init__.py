"""From steps to motion. Start with `robot`, which says what each verb does.

`run` gives a post's steps to the robot, and its procedures to the `sandbox`. The robot moves by its
`wheels`, or along `routes` by its `courier`. Both use a `driver`: the `simulator`, or one that is
`real`. A driver writes what happens to its `scene`, where pages look.
"""
